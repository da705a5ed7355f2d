"""The characters in a file, to narrow by typing and to tick."""

from collections.abc import Callable, Sequence

from tracker.base.lines import Line
from tracker.base.text import fold, printable
from tracker.importing.imported import ImportedCharacter
from tracker.ui import drawing
from tracker.ui.forms.fields import Field, TextField

# A party comes whole; from a bestiary the GM wants a few.
_TICKED_AT_FIRST = 30


class CharacterList(Field):
    label = "Find"

    def __init__(self, characters: Sequence[ImportedCharacter]) -> None:
        self._names = [printable(imported.name) or "(no name)" for imported in characters]
        self._folded = [fold(name) for name in self._names]
        self._filter = TextField(self.label, hint="type to narrow the list")
        self._shown = list(range(len(characters)))
        self._cursor = 0
        self._is_typing = False
        self.ticked = set(self._shown) if len(characters) <= _TICKED_AT_FIRST else set()

    def chosen(self) -> list[int]:
        """Those ticked, or else the one under the cursor."""
        return sorted(self.ticked) or self._shown[self._cursor : self._cursor + 1]

    def ticked_out_of_sight(self) -> list[str]:
        """The names of all who are ticked, if the search hides any of them."""
        is_hiding = not self.ticked.issubset(self._shown)
        return [self._names[at] for at in sorted(self.ticked)] if is_hiding else []

    def press(self, key: str) -> bool:
        if (cursor := drawing.moved(self._cursor, key, len(self._shown))) is not None:
            self._cursor, self._is_typing = cursor, False
        # While a name is being typed, a space is part of it.
        elif key == "right" or (key == " " and not self._is_typing):
            self._flip(self._shown[self._cursor : self._cursor + 1])
        elif key == "*":
            self._flip(self._shown)
        elif self._filter.press(key):
            self._narrow()
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self._filter.paste(text)
        self._narrow()

    def click(self, place: int) -> None:
        self._cursor = place
        self._flip(self._shown[place : place + 1])

    def _flip(self, some: list[int]) -> None:
        if self.ticked.issuperset(some):
            self.ticked.difference_update(some)
        else:
            self.ticked.update(some)
        # Prefilled text gives way to the next letter, which starts the next search.
        self._filter = TextField(self.label, self._filter.text, hint=self._filter.hint)
        self._is_typing = False

    def _narrow(self) -> None:
        typed = fold(self._filter.value)
        found = [at for at, it in enumerate(self._folded) if all(w in it for w in typed.split())]
        self._shown = sorted(
            found,
            key=lambda at: (self._folded[at] != typed, not self._folded[at].startswith(typed)),
        )
        self._cursor, self._is_typing = 0, bool(typed)

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        return self._filter.draw(width, focused=focused)

    def rows(self, width: int, height: int, detail: Callable[[int], Line]) -> list[Line]:
        visible = drawing.window(self._shown, self._cursor, height)
        widest = max((drawing.cells(self._names[at]) for at in visible), default=0)

        def line_of(at: int) -> Line:
            tick = ("[x] ", "accent") if at in self.ticked else ("[ ] ", "dim")
            name = drawing.fit([(self._names[at], "name")], min(widest, width // 2))
            return [tick, *name, ("  ", ""), *detail(at)]

        rows = drawing.list_rows(
            self._shown, line_of, width, height, cursor=self._cursor, target="recruit"
        )
        return rows or [[("Nothing matches.", "dim")]]
