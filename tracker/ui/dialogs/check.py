"""The check dialog, for one character or several."""

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.base.text import listed
from tracker.campaign.ratings import linked_attribute
from tracker.language.words import quote
from tracker.table import Reply
from tracker.topics.checks.attempts import Attempt, choice_label
from tracker.topics.checks.check_words import UNTHROWN
from tracker.topics.checks.events import Checked
from tracker.topics.checks.records import Check
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.dialogs import cost, roll_form
from tracker.ui.dialogs.attempt_fields import AttemptFields
from tracker.ui.dialogs.roll_form import RollForm
from tracker.ui.forms.command_form import command, option
from tracker.ui.forms.fields import Field, Switch
from tracker.ui.forms.form import Rows
from tracker.ui.panels.roster import total_text

_RULINGS = ("auto", "impossible")


def open_check(desk: Desk) -> None:
    desk.stage.open(CheckForm(desk, desk.targets()))


def open_party_check(desk: Desk, *, secret: bool = False) -> None:
    party = [it.id for it in desk.roster() if not it.npc and not it.away]
    if not party:
        raise Refusal("There is nobody in the party. Press a to add a character.")
    desk.stage.open(CheckForm(desk, party, secret=secret))


def open_passive_check(desk: Desk) -> None:
    open_party_check(desk, secret=True)


class CheckForm(RollForm):
    def __init__(self, desk: Desk, who: list[str], *, secret: bool = False) -> None:
        super().__init__(desk, "Check")
        self._who = who
        usual = roll_form.usual_skill(desk, desk.characters(who)[0], Checked)
        self._side = AttemptFields(desk.pack, usual, _last_target(desk))
        self.sides = [self._side]
        self.log_as.offer(
            [
                Switch("secret", "Secret", secret, tone="secret"),
                Switch("auto", "Success, no roll", excludes=_RULINGS[1:]),
                Switch("impossible", "Impossible"),
            ]
        )

    def settle(self) -> None:
        self.title = f"Check · {self.desk.names(self._who)}"
        self._side.settle(self.desk.table.draft(), self.desk.characters(self._who))

    def rows(self) -> Rows:
        side = self._side
        switches = [it for it in (side.applied, side.also) if it.switches]
        fields: list[Field | None] = [side.skill, side.level, *side.steppers, *switches, side.other]
        return [[it] for it in (*fields, self.stakes, self.log_as, self.roll) if it]

    def _ruling(self) -> str | None:
        return next((it for it in _RULINGS if self.log_as.is_on(it)), None)

    def _typed_faces(self) -> list[list[str]]:
        return self.faces([attempt.plan.dice.size for attempt in self._side.attempts])

    def commands(self) -> list[str]:
        self.refresh()
        self.require_settled()
        side, secret = self._side, "secret" * self.log_as.is_on("secret")
        if ruling := self._ruling():
            text = self.stakes.value and quote(self.stakes.value)
            return [*side.setup, command("ruling", side.subject, ruling, text, secret, "untrained")]
        faces = ",".join(face for share in self._typed_faces() for face in share)
        roll = option("roll", faces) if self.roll.value else ""
        check = command("check", side.words, roll, option("stakes", self.stakes.value), secret)
        return [*side.setup, check]

    def preview(self, width: int) -> list[Line]:
        self.require_settled()
        if self._ruling():
            return super().preview(width)
        attempts = self._side.attempts
        results, problem = self._results()
        if len(attempts) > 1:
            lines = [_member_line(it, attempts, results, width) for it in attempts]
            return lines + problem
        attempt = attempts[0]
        result = [("  ", ""), *roll_form.result_text(results[0])] if results else []
        odds = roll_form.odds_text(attempt.plan)
        bar = roll_form.plan_bar(attempt.plan, min(20, max(width - drawing.width_of(odds) - 1, 0)))
        lines = [[*bar, (" ", ""), *odds], [*roll_form.needs_text(attempt.plan), *result]]
        return lines + self._cautions(attempt) + problem

    def _results(self) -> tuple[list[Check], list[Line]]:
        """Of those whose dice were typed; the odds stay in view while the faces are wrong."""
        try:
            events = self.desk.table.preview(*self.commands()).events
        except Refusal as refusal:
            return [], [[(str(refusal), "warn")]]
        checks = [event.check for event in events if isinstance(event, Checked)]
        shares = zip(checks, self._typed_faces(), strict=True)
        return [check for check, faces in shares if UNTHROWN not in faces], []

    def _cautions(self, attempt: Attempt) -> list[Line]:
        cautions = [
            f"The {name} becomes {choice_label(self.desk.pack, name, chosen).lower()}"
            for name, chosen in attempt.choices
            if chosen != self._side.choices[name].value
        ]
        pack = self.desk.pack
        adds_stat = pack.skills.attribute_percent == 100 and pack.attributes.names
        if (
            adds_stat
            and attempt.rating.untrained
            and not linked_attribute(self.desk.state, pack, attempt.skill)
        ):
            stat = pack.words.attribute.lower()
            cautions.append(
                f"No {stat} adds to it. To roll one, type that: {listed(pack.attributes.names)}"
            )
        return [[(f"{caution}.", "warn")] for caution in (*cautions, *attempt.warnings)]

    def logged(self, reply: Reply) -> None:
        self.desk.marked.clear()
        cost.follow_up(self.desk, reply)


def _last_target(desk: Desk) -> int | None:
    """Where the GM names the target, the next check is often against the same one."""
    facts = next((it.check.arithmetic for it in roll_form.recent(desk, Checked)), None)
    return facts.target if facts and not facts.under else None


def _member_line(
    attempt: Attempt, everyone: list[Attempt], results: list[Check], width: int
) -> Line:
    names = min(max(drawing.cells(it.character.name) for it in everyone), width // 4)
    result = next((it for it in results if it.who.id == attempt.character.id), None)
    line = [
        *drawing.fit([(attempt.character.name, "name")], names),
        *drawing.fit([(f" {attempt.rating.label}", "dim")], 12),
        *drawing.fit([(f"{total_text(attempt.modifiers)} ", "bold")], 7, right=True),
        *roll_form.plan_bar(attempt.plan, 10),
        (" ", ""),
        *(
            roll_form.result_text(result)
            if result
            else roll_form.odds_text(attempt.plan, brief=True)
        ),
    ]
    return drawing.crop(line, width)
