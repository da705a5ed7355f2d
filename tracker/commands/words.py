"""A command line, split into words that a verb takes one by one."""

import re
from collections.abc import Iterable

from msgspec import Struct

from tracker.base import limits
from tracker.base.matching import exact, hint
from tracker.base.refusal import Refusal
from tracker.base.text import key, shorten

_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')
_OPTION = re.compile(r"""([^\W\d][\w'-]*)=""")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
SIGNED = re.compile(r"([+\-−]\d+)(?::(.*))?", re.ASCII)


class Word(Struct, frozen=True):
    text: str
    option: str | None = None
    quoted: bool = False


def quote(text: str) -> str:
    """The text as one word that no verb takes for a flag, an option or a modifier."""
    return '"' + text.replace('"', '""') + '"'


def split(line: str) -> list[Word]:
    if '"' not in line:
        # Phones and word processors curl quotes by themselves.
        line = re.sub("(?:^|(?<=[ =:,]))“([^“”]*)”", r'"\1"', line)
    if line.count('"') % 2:
        raise Refusal('A double quote is not closed. Inside quotes, type "" for one.')
    return [_word(raw) for raw in _WORD.findall(line)]


def first_word(line: str) -> tuple[str, str]:
    """The first word, and the rest of the line as typed."""
    match = _WORD.match(line := line.strip())
    return (_word(match[0]).text, line[match.end() :].strip()) if match else ("", line)


def _word(raw: str) -> Word:
    option = _OPTION.match(raw)
    rest = raw[option.end() :] if option else raw
    text = _QUOTED.sub(lambda match: match[1].replace('""', '"'), rest)
    return Word(text, option[1] if option else None, rest.startswith('"'))


def whole_number(text: str, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?\d+", digits, re.ASCII):
        raise Refusal(f'{what} must be a whole number, not "{shorten(text)}".')
    if len(digits) > 20 or not low <= int(digits) <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {shorten(text)}.")
    return int(digits)


def is_signed(text: str) -> bool:
    return text.startswith(("+", "-", "−"))


class Words:
    """What follows a verb. Each method takes words away; `finish` refuses any that are left."""

    def __init__(self, typed: str, usage: str, known: Iterable[str] = ()) -> None:
        self.typed = typed
        self._usage = usage
        self._known = list(known)
        self._split: list[Word] | None = None

    @property
    def _words(self) -> list[Word]:
        # Split only when asked: a note is taken as typed, whatever its quotes.
        if self._split is None:
            self._split = split(self.typed)
        return self._split

    def as_typed(self) -> str:
        self._split = []
        return self.typed

    def refusal(self, problem: str) -> Refusal:
        return Refusal(f"{problem} Usage: {self._usage}")

    def maybe(self) -> str | None:
        word = next((word for word in self._words if word.option is None), None)
        if word is None:
            return None
        self._words.remove(word)
        return word.text

    def next(self, what: str) -> str:
        text = self.maybe()
        if text is None:
            self._refuse_unknown_options()
            raise self.refusal(f"{what} is missing.")
        return text

    def name(self, what: str) -> str:
        """The next word, unless it is a modifier that stands where the name belongs."""
        word = next((word for word in self._words if word.option is None), None)
        if word and not word.quoted and SIGNED.fullmatch(word.text):
            raise self.refusal(f"{what} is missing before {shorten(word.text)}.")
        return self.next(what)

    def text(self) -> str:
        """One quoted word, or all the plain words that are left."""
        words = [word for word in self._words if word.option is None]
        words = words[:1] if any(word.quoted for word in words) else words
        for word in words:
            self._words.remove(word)
        return " ".join(word.text for word in words)

    def keywords(self, known: Iterable[str]) -> list[str]:
        known = list(known)
        found = []
        for word in list(self._words):
            # A keyword of several words has to be quoted; any other quoted word is text.
            is_keyword = word.option is None and (not word.quoted or " " in word.text)
            if is_keyword and (name := exact(word.text, known)):
                self._words.remove(word)
                found.append(name)
        self._known += known
        return list(dict.fromkeys(found))

    def flag(self, name: str) -> bool:
        return bool(self.keywords([name]))

    def flags_after_text(self, *names: str) -> list[str]:
        """Inside unquoted text a flag is only a word, as in `finds the secret door`."""
        plain = [word for word in self._words if word.option is None]
        if any(word.quoted for word in plain):
            return self.keywords(names)
        self._known += names
        found = []
        for at in reversed(range(len(self._words))):
            if self._words[at].option is None:
                name = exact(self._words[at].text, names)
                if name is None:
                    break
                del self._words[at]
                found.append(name)
        return found

    def modifiers(self) -> list[tuple[int, str]]:
        """Each `+2` or `-1:label`."""
        found = []
        for word in list(self._words):
            match = word.option is None and not word.quoted and SIGNED.fullmatch(word.text)
            if match:
                self._words.remove(word)
                found.append((whole_number(match[1], "A modifier"), match[2] or ""))
        return found

    def modifier(self) -> int | None:
        found = self.modifiers()
        if len(found) > 1 or (found and found[0][1]):
            raise self.refusal("Give one modifier, such as -2.")
        return found[0][0] if found else None

    def options(self, name: str) -> list[str]:
        found = [word for word in self._words if word.option and key(word.option) == key(name)]
        for word in found:
            self._words.remove(word)
            if not word.text.strip():
                raise self.refusal(f"{name}= needs a value.")
        self._known.append(f"{name}=")
        return [word.text for word in found]

    def option(self, name: str) -> str | None:
        found = self.options(name)
        if len(found) > 1:
            raise Refusal(f"{name}= is given twice. Keep one.")
        return found[0] if found else None

    def all_options(self) -> list[tuple[str, str]]:
        found = [(word.option, word.text) for word in self._words if word.option]
        self._split = [word for word in self._words if not word.option]
        return found

    def sides(self, divider: str) -> "list[Words]":
        """The words before and after each plain `divider`."""
        sides: list[list[Word]] = [[]]
        for word in self._words:
            if not word.option and not word.quoted and key(word.text) == divider:
                sides.append([])
            else:
                sides[-1].append(word)
        self._split = []
        return [self._part(words) for words in sides]

    def _part(self, words: list[Word]) -> "Words":
        part = Words("", self._usage, self._known)
        part._split = words
        return part

    def finish(self) -> None:
        self._refuse_unknown_options()
        for word in self._words:
            shown = f"{word.option}=" if word.option else word.text
            flags = [name for name in self._known if not name.endswith("=") and name != shown]
            advice = hint(shown, flags) if flags and not word.option else ""
            raise self.refusal(
                f'"{shorten(shown)}" does not fit here. '
                + (advice or "Put double quotes around a name of several words.")
            )

    def _refuse_unknown_options(self) -> None:
        options = [name for name in self._known if name.endswith("=")]
        for word in self._words:
            if word.option and not exact(f"{word.option}=", options):
                advice = hint(f"{word.option}=", options) or "Put text with an = in double quotes."
                raise Refusal(f'There is no option "{shorten(word.option)}=" here. {advice}')
