"""The opposed check: both sides in one dialog. An opponent can be made up on the spot."""

import re

from tracker.base.lines import Line
from tracker.base.matching import exact, find, typo_of
from tracker.base.refusal import Refusal
from tracker.base.text import key, percent
from tracker.campaign.draft import Draft
from tracker.campaign.modifiers import is_down
from tracker.campaign.state import Character
from tracker.language.verbs import perform, read_command
from tracker.language.words import quote
from tracker.table import Reply
from tracker.topics.checks.actions import Oppose
from tracker.topics.checks.events import Opposed
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.dialogs import roll_form
from tracker.ui.dialogs.attempt_fields import AttemptFields
from tracker.ui.dialogs.roll_form import RollForm
from tracker.ui.forms.command_form import command, option
from tracker.ui.forms.fields import GAP, Field, Switch, TextField
from tracker.ui.forms.form import Rows
from tracker.ui.panels.roster import total_text

_NEWCOMER_HITS = "10"


def open_opposed(desk: Desk) -> None:
    if desk.pack.opposed.by == "none":
        raise Refusal(f"{desk.pack.name} has no opposed checks. Press c for a check.")
    desk.stage.open(OpposedForm(desk, desk.someone()))


class OpposedForm(RollForm):
    def __init__(self, desk: Desk, first: Character) -> None:
        super().__init__(desk, "Opposed")
        self._first = first.id
        rival = _likely_opponent(desk, first)
        self._ours = AttemptFields(desk.pack, roll_form.usual_skill(desk, first, Opposed))
        self._theirs = AttemptFields(desk.pack, "")
        self._theirs.skill.label = "With"
        self._theirs.skill.required = False
        self._ours.is_narrow = self._theirs.is_narrow = True
        self.sides = [self._ours, self._theirs]
        self._against = TextField(
            "Against", rival.name if rival else "", required=True, suggest=self._other_names
        )
        self._against.hint = "a name, or a new one"
        self._hits = TextField(desk.pack.words.hits, _NEWCOMER_HITS)
        self._adding: list[str] = []
        self._draft = desk.table.draft()
        by_ratio = any(it.ratio for it in _contests_of(desk, first)[:1])
        ratio = [Switch("ratio", "Ratio of the scores", by_ratio)] * desk.pack.opposed.ratio
        self.log_as.offer([Switch("secret", "Secret", tone="secret"), *ratio])

    def _other_names(self) -> list[str]:
        return [it.name for it in self.desk.roster() if it.id != self._first]

    def settle(self) -> None:
        desk, graded = self.desk, not self.log_as.is_on("ratio")
        dice = "both sides' dice, as 12 17" if graded else "one d100"
        self.roll.hint = f"{dice}; empty: the tracker rolls"
        draft = self._draft = desk.table.draft()
        (first,) = desk.characters([self._first])
        self.title, self._adding, self._against.aside = f"Opposed · {first.name}", [], []
        self._ours.settle(draft, [first], graded=graded)
        second = self._opponent(draft)
        self.title += f" against {second.name}"
        usual = roll_form.usual_skill(desk, second, Opposed)
        self._theirs.usual_skill = usual or self._ours.attempts[0].skill
        self._theirs.settle(draft, [second], graded=graded)

    def _opponent(self, draft: Draft) -> Character:
        typed = self._against.value
        if not typed:
            raise Refusal("Name an opponent.")
        name = self._meant(typed)
        if name is None:
            self._require_new_name(typed)
            hits = option("hp", self._hits.value) if draft.pack.health.hit_points else ""
            self._adding = [command("add", quote(typed), hits, "npc")]
            name = perform(draft, self._adding[0])["added"][0]
            self._against.aside = [("new NPC", "warn")]
        elif key(name) != key(typed):
            self._against.aside = [(name, "accent bold")]
        return next(it for it in draft.state.characters.values() if it.name == name)

    def _meant(self, typed: str) -> str | None:
        """Also by the digit in the roster, or as `g2` for Guard 2."""
        names = self._other_names()
        if holder := self.desk.holder_of(typed):
            return holder.name
        if (short := re.fullmatch(r"(\D+?) ?(\d+)", typed)) and not exact(typed, names):
            return find(short[1], [it for it in names if it.endswith(f" {short[2]}")])
        return find(typed, names)

    def _names_someone(self, typed: str) -> bool:
        try:
            return bool(typed and self._meant(typed))
        except Refusal:
            return False

    def _require_new_name(self, typed: str) -> None:
        if not re.search(r"[^\W\d]", typed):
            raise Refusal(f"Nobody has the digit {typed}. Type the opponent's name.")
        if meant := typo_of(typed, (it.rstrip(" 0123456789") for it in self._other_names())):
            raise Refusal(
                f'"{typed}" looks like a slip for {meant}. Correct it, or add them with a.'
            )

    def type_key(self, key: str) -> None:
        """Once Against names someone, digits that could not go on with the name are dice."""
        field = self._against
        is_named = (
            self.focus is field and not field.is_prefilled and self._names_someone(field.value)
        )
        if is_named and key.isdigit() and not self._names_someone(field.text + key):
            self.focus = self.roll
        super().type_key(key)

    def rows(self) -> Rows:
        ours, theirs = self._ours, self._theirs
        is_new = bool(self._adding) and self.desk.pack.health.hit_points
        pairs: list[tuple[Field | None, Field | None]] = [
            (ours.skill, self._against),
            (ours.level, theirs.skill),
            (None, theirs.level),
            (None, self._hits if is_new else None),
        ]
        if not self.log_as.is_on("ratio"):
            pairs += zip(ours.steppers, theirs.steppers, strict=True)
        for both in (ours.applied, theirs.applied), (ours.also, theirs.also):
            left, right = (field if field.switches else None for field in both)
            pairs.append((left, right))
        pairs.append((ours.other, theirs.other))
        rows = [[left or GAP, right or GAP] for left, right in pairs if left or right]
        return [*rows, [self.stakes], [self.log_as], [self.roll]]

    def fields(self) -> list[Field]:
        """Who rolls what comes before all else."""
        first: list[Field] = [self._ours.skill, self._against, self._theirs.skill]
        later = [field for field in super().fields() if field not in first]
        return first + sorted(later, key=lambda field: field is not self._theirs.level)

    def _words(self, *, with_dice: bool) -> str:
        ours, theirs, by_ratio = self._ours, self._theirs, self.log_as.is_on("ratio")
        sizes = [1] if by_ratio else [it.attempts[0].plan.dice.size for it in self.sides]
        shares = self.faces(sizes) if with_dice and self.roll.value else []
        rolls = [option("roll", ",".join(faces)) for faces in shares] + ["", ""]
        stakes = option("stakes", self.stakes.value)
        return command(
            ours.words, rolls[0], stakes, "vs", theirs.words, rolls[1], *self.log_as.on()
        )

    def commands(self) -> list[str]:
        self.refresh()
        self.require_settled()
        setup = [*self._ours.setup, *self._adding, *self._theirs.setup]
        return [*setup, f"oppose {self._words(with_dice=True)}"]

    def preview(self, width: int) -> list[Line]:
        self.require_settled()
        action = read_command(self._draft, f"oppose {self._words(with_dice=False)}")
        assert isinstance(action, Oppose)
        contest = action.contest(self._draft)
        odds = contest.odds()
        first, second = (
            f"{it.character.name} ({total_text(it.modifiers)})" for it in contest.attempts
        )
        neither = f" · neither {percent(odds['neither'])}" * bool(odds["neither"])
        text: Line = [(f" {first} wins {percent(odds['first'])}", "good"), (neither, "dim")]
        text += [(" · ", "dim"), (f"{second} wins {percent(odds['second'])}", "bad")]
        shares = [(odds["first"], "good"), (odds["neither"], "warn"), (odds["second"], "bad")]
        bar = roll_form.odds_bar(shares, min(20, max(width - drawing.width_of(text), 0)))
        cautions: list[Line] = [
            [(f"{warning}.", "warn")] for it in contest.attempts for warning in it.warnings
        ]
        return [[*bar, *text], *cautions, self._result()]

    def _result(self) -> Line:
        try:
            draft = self.desk.table.preview(*self.commands())
        except Refusal as refusal:
            return [(str(refusal), "warn")]
        event = next(it for it in draft.events if isinstance(it, Opposed))
        if draft.threw_dice:
            return []
        sides = [it.arithmetic for it in (event.first, event.second) if it.arithmetic]
        totals = [f"{it.total} vs {it.target}" for it in sides[: 1 if event.ratio else 2]]
        return [(f"{' and '.join(totals)}: ", ""), *event.verdict_line()]

    def logged(self, reply: Reply) -> None:
        self.desk.marked.clear()


def _contests_of(desk: Desk, character: Character) -> list[Opposed]:
    contests = roll_form.recent(desk, Opposed)
    return [it for it in contests if character.id in (it.first.who.id, it.second.who.id)]


def _likely_opponent(desk: Desk, first: Character) -> Character | None:
    """Whoever is marked; else their last opponent, or the first of the other side, if still up."""
    earlier = [side.who.id for it in _contests_of(desk, first) for side in (it.first, it.second)]
    others = [it.id for it in desk.roster() if it.npc != first.npc and not (it.away or it.hidden)]
    for who in (*desk.marked, *earlier, *others):
        character = desk.state.characters.get(who)
        if character and who != first.id and not is_down(desk.state, desk.pack, character):
            return character
    return None
