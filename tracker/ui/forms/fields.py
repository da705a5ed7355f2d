"""The fields of a form: text, one choice of several, and switches."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tracker.base import limits
from tracker.base.lines import Line, toned
from tracker.base.matching import starting_with
from tracker.base.text import fold, title
from tracker.ui.drawing import cells, clickable, crop, flow, width_of


class Field:
    label = ""

    @property
    def is_missing(self) -> bool:
        """Enter goes to such a field instead of sending the form."""
        return False

    def press(self, key: str) -> bool:
        """Whether the field took the key."""
        raise NotImplementedError

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass


class _Gap(Field):
    def draw(self, width: int, *, focused: bool) -> list[Line]:
        return [[]]


# Holds an empty place in a row of fields.
GAP: Field = _Gap()


class TextField(Field):
    """Text given at the start is replaced by the first letter typed, or kept by an arrow key."""

    def __init__(
        self,
        label: str,
        text: str = "",
        *,
        hint: str = "",
        example: str = "",
        required: bool = False,
        suggest: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        self.label = label
        # What leaving it empty means. An example shows only in focus, lest it pass for a value.
        self.hint = hint
        self.example = example
        # Shown after the text, in place of any suggestions.
        self.aside: Line = []
        self.required = required
        self._suggest = suggest
        self.set(text)
        self.is_prefilled = bool(text)

    @property
    def value(self) -> str:
        return self.text.strip()

    @property
    def is_missing(self) -> bool:
        return self.required and not self.value

    def set(self, text: str) -> None:
        self.text = self._typed = text
        self._cursor = len(text)
        self.is_prefilled = False

    def paste(self, text: str) -> None:
        if self.is_prefilled:
            self.set("")
        # One past the limit, so that too much is refused and not cut short in silence.
        room = limits.COMMAND_LENGTH + 1 - len(self.text)
        self._splice(self._cursor, self._cursor, text[:room])

    def press(self, key: str) -> bool:
        at, end = self._cursor, len(self.text)
        places = {
            "left": at - 1,
            "right": at + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": end,
            "ctrl+e": end,
        }
        if len(key) == 1:
            self.paste(key)
        elif key == "right" and at == end and (choices := self._suggestions()):
            following = choices.index(self.text) + 1 if self.text in choices else 0
            self.text = choices[following % len(choices)]
            self._cursor = len(self.text)
        elif key in places:
            self._cursor, self.is_prefilled = max(0, min(places[key], end)), False
        elif key == "backspace":
            self._splice(0 if self.is_prefilled else max(at - 1, 0), at)
        elif key == "delete":
            self._splice(at, at + 1)
        elif key == "ctrl+u":
            self._splice(0, at)
        elif key == "ctrl+w":
            self._splice(len(re.sub(r"\S*\s*\Z", "", self.text[:at], count=1)), at)
        else:
            return False
        return True

    def _splice(self, start: int, end: int, text: str = "") -> None:
        self.set(self.text[:start] + text + self.text[end:])
        self._cursor = start + len(text)

    def _suggestions(self) -> list[str]:
        typed = "" if self.is_prefilled else self._typed.strip()
        return starting_with(typed, self._suggest()) if typed else list(self._suggest())

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        line = self._with_cursor(width) if focused else crop([(self.text, "bold")], width)
        others = [it for it in self._suggestions() if it != self.text][:12] if focused else []
        aside = self.aside
        if not aside and others:
            aside = [("→ ", "accent"), (" · ".join(others), "dim")]
        elif not aside and not self.text:
            example = f"e.g. {self.example}" if focused and self.example else ""
            hint = self.hint or "needed" * (self.required and not focused)
            aside = [("; ".join(filter(None, (hint, example))), "dim")]
        gap = " " if self.text or focused else ""
        room = width - width_of(line) - len(gap)
        return [[*line, (gap, ""), *crop(aside, room)] if room > 1 else line]

    def _with_cursor(self, width: int) -> Line:
        before, after = self.text[: self._cursor][-width:], self.text[self._cursor :][:width]
        while before and cells(before) + cells(after[:1] or " ") > width:
            before = before[1:]
        tone = "bold selected" if self.is_prefilled else "bold"
        return crop([(before, tone), (after[:1] or " ", "cursor"), (after[1:], tone)], width)


class ChoiceField(Field):
    """← and → step through the options; a letter jumps to the next that starts with it."""

    def __init__(
        self,
        label: str,
        options: Sequence[str],
        chosen: str | None = None,
        *,
        shown: Callable[[str], str] = title,
    ) -> None:
        self.label = label
        self.options = list(options)
        self.value = chosen if chosen is not None and chosen in options else self.options[0]
        self._shown = shown

    def offer(self, options: Sequence[str]) -> None:
        """New options, as when another terminal changed something. The choice stays if it can."""
        self.options = list(options)
        if self.value not in self.options:
            self.value = self.options[0]

    def press(self, key: str) -> bool:
        at = self.options.index(self.value)
        if key in ("left", "right"):
            at += 1 if key == "right" else -1
            self.value = self.options[max(0, min(at, len(self.options) - 1))]
            return True
        onward = self.options[at + 1 :] + self.options[: at + 1]
        if len(key) == 1:
            found = (it for it in onward if key == " " or fold(self._shown(it))[:1] == fold(key))
            self.value = next(found, self.value)
        return len(key) == 1

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        at = self.options.index(self.value)
        chosen: Line = [(self._shown(self.value), "bold cursor" if focused else "bold")]
        left, right = (
            "accent" if more else "border" for more in (at > 0, at < len(self.options) - 1)
        )
        line = [("◂ ", left), *crop(chosen, width - 4), (" ▸", right)]
        later = " · ".join(self._shown(it) for it in self.options[at + 1 : at + 9])
        room = width - width_of(line) - 1
        return [[*line, (" ", ""), *crop([(later, "dim")], room)] if focused and room > 1 else line]


@dataclass(frozen=True)
class Switch:
    id: str
    label: str
    on_at_first: bool = False
    # Switching this one on switches those off.
    excludes: tuple[str, ...] = ()
    tone: str = ""


class Switches(Field):
    """Space flips the one under the cursor; its underlined letter flips any."""

    def __init__(self, label: str, switches: Iterable[Switch] = ()) -> None:
        self.label = label
        self._set: dict[str, bool] = {}
        self._cursor = 0
        self.offer(switches)

    def offer(self, switches: Iterable[Switch]) -> None:
        """What was flipped stays so, should that switch be offered again."""
        self.switches = list(switches)
        self.letters = assign_letters({it.id: it.label for it in self.switches})

    def is_on(self, switch_id: str) -> bool:
        switch = next((it for it in self.switches if it.id == switch_id), None)
        return switch is not None and self._set.get(switch_id, switch.on_at_first)

    def on(self) -> list[str]:
        return [switch.id for switch in self.switches if self.is_on(switch.id)]

    def switched_off(self) -> list[str]:
        return [switch_id for switch_id, is_on in self._set.items() if not is_on]

    def flip(self, switch: Switch) -> None:
        self._set[switch.id] = not self.is_on(switch.id)
        for other in self.switches:
            if other.id in switch.excludes or switch.id in other.excludes:
                self._set[other.id] = False

    def flip_by_letter(self, key: str) -> bool:
        found = next((it for it in self.switches if self.letters.get(it.id) == key), None)
        if found:
            self.flip(found)
        return found is not None

    def press(self, key: str) -> bool:
        self._cursor = min(self._cursor, max(len(self.switches) - 1, 0))
        if key in ("left", "right") and self.switches:
            self._cursor = (self._cursor + (1 if key == "right" else -1)) % len(self.switches)
        elif key == " " and self.switches:
            self.flip(self.switches[self._cursor])
        else:
            return self.flip_by_letter(key)
        return True

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        items = []
        for at, switch in enumerate(self.switches):
            is_on = self.is_on(switch.id)
            mark = "[x]" if is_on else "[ ]"
            has_cursor = focused and at == min(self._cursor, len(self.switches) - 1)
            label = underlined(switch.label, self.letters.get(switch.id))
            item = [(mark, "cursor" if has_cursor else "accent" if is_on else "dim"), (" ", "")]
            item += toned(label, switch.tone if is_on else "dim")
            items.append(clickable(item, f"switch={id(self)}:{at}"))
        return flow(items, width) or [[("none", "dim")]]


def secret_switch() -> Switches:
    return Switches("Keep", [Switch("secret", "Secret", tone="secret")])


def assign_letters(labels: dict[str, str], taken: Iterable[str] = ()) -> dict[str, str]:
    """A letter of each label as its key: an initial if one is free."""
    letters: dict[str, str] = {}
    for name, label in labels.items():
        label = label.lower().partition(" (")[0]
        candidates = [word[0] for word in label.split()] + list(label)
        used = {*taken, *letters.values()}
        if letter := next((it for it in candidates if "a" <= it <= "z" and it not in used), None):
            letters[name] = letter
    return letters


def underlined(label: str, letter: str | None) -> Line:
    pattern = re.escape(letter or "")
    found = letter and (re.search(rf"(?i)\b{pattern}", label) or re.search(f"(?i){pattern}", label))
    if not found:
        return [(label, "")]
    return [(label[: found.start()], ""), (found[0], "underline"), (label[found.end() :], "")]
