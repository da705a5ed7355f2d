"""The facts that an entry records. Replay and the log need nothing else: no pack, no dice."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from tracker.campaign.state import (
    Character,
    Clock,
    Cost,
    Debt,
    Effect,
    Hits,
    Place,
    Record,
    Scene,
    Skill,
    SkillLink,
    Specialty,
    Turn,
    Who,
)
from tracker.rules.contests import Verdict
from tracker.rules.modifiers import Modifier
from tracker.rules.outcomes import Outcome


class Rolled(Record, frozen=True):
    expression: str
    faces: tuple[int, ...]
    total: int


class Arithmetic(Record, frozen=True):
    die: str
    dice: tuple[int, ...]
    natural: int
    total: int
    target: int | None = None
    margin: int | None = None
    bonus: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    left_out: tuple[str, ...] = ()
    # Which of several dice or sums counted, such as "lower".
    kept: str = ""
    rating: str = ""
    untrained: bool = False
    difficulty: str | None = None
    under: bool = False
    real_dice: bool = False
    # Fractions; an outcome that could not happen is absent.
    odds: dict[Outcome, Annotated[str, Meta(pattern=r"^\d+(/[1-9]\d*)?$")]] = {}  # noqa: RUF012


class Check(Record, frozen=True):
    who: Who
    skill: str
    outcome: Outcome
    outcome_name: str
    # None only in the players' projection.
    arithmetic: Arithmetic | None
    stakes: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    warnings: tuple[str, ...] = ()


class Base(Record, frozen=True, kw_only=True, tag_field="event"):
    secret: bool = False


class Joined(Base, frozen=True, tag="joined"):
    character: Character


class Left(Base, frozen=True, tag="left"):
    character: Character


Detail = Literal["name", "npc", "hidden", "away", "armour", "level", "notes"]


class Edited(Base, frozen=True, tag="edited"):
    who: Who
    detail: Detail
    before: bool | int | str | None
    after: bool | int | str | None


class HitsChanged(Base, frozen=True, tag="hits"):
    who: Who
    cause: Literal["damage", "heal", "set"]
    before: Hits | None
    after: Hits | None
    amount: int = 0
    absorbed: int = 0
    rolled: Rolled | None = None
    # The new standing, such as "Wounded -2", where it changed.
    now: str = ""


class SkillSet(Base, frozen=True, tag="skill"):
    who: Who
    name: str
    before: Skill | None
    after: Skill | None
    advancement: bool = False


class SkillLinked(Base, frozen=True, tag="skill_link"):
    name: str
    before: SkillLink | None
    after: SkillLink | None


class SpecialtySet(Base, frozen=True, tag="specialty"):
    who: Who
    name: str
    before: Specialty | None
    after: Specialty | None


class NumberSet(Base, frozen=True, tag="number"):
    who: Who
    section: Literal["attributes", "resources"]
    name: str
    before: int | None
    after: int | None


Why = Literal[
    "set", "replaced", "cleared", "expired", "used", "onset", "course", "worse", "better",
    "revealed", "hidden", "left",
]  # fmt: skip


class EffectChanged(Base, frozen=True, tag="effect"):
    why: Why
    before: Effect | None
    after: Effect | None
    who: tuple[Who, ...] = ()
    # Such as "-3" and "for 2d", as they stood under the rules of the day.
    amount: str = ""
    span: str = ""

    @property
    def effect(self) -> Effect:
        effect = self.after or self.before
        assert effect is not None, "checked when the event was made or loaded"
        return effect

    def __post_init__(self) -> None:
        if self.before is None and self.after is None:
            raise ValueError("an effect event needs `before` or `after`")


class SceneStarted(Base, frozen=True, tag="scene"):
    scene: Scene


class TagsSet(Base, frozen=True, tag="tags"):
    before: Scene
    after: Scene


class Prepared(Base, frozen=True, tag="prepared"):
    scene: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    started: bool = False


class ClockChanged(Base, frozen=True, tag="clock"):
    name: str
    before: Clock | None
    after: Clock | None


class TimePassed(Base, frozen=True, tag="time"):
    seconds: int
    span: str


class InitiativeSet(Base, frozen=True, tag="initiative"):
    who: Who
    before: Place | None
    after: Place | None
    rolled: Rolled | None = None


class TurnTaken(Base, frozen=True, tag="turn"):
    """A turn begins; without an initiative order, only a round."""

    round: int
    seconds: int = 0
    who: Who | None = None
    turn: Turn | None = None


class InitiativeEnded(Base, frozen=True, tag="initiative_end"):
    pass


class Checked(Base, frozen=True, tag="check"):
    check: Check


class Ratio(Record, frozen=True):
    scores: tuple[int, int]
    target: int
    face: int
    total: int


class Opposed(Base, frozen=True, tag="opposed"):
    first: Check
    second: Check
    verdict: Verdict
    ratio: Ratio | None = None

    @property
    def winner(self) -> Who | None:
        return {"first": self.first.who, "second": self.second.who}.get(self.verdict)

    @property
    def loser(self) -> Who | None:
        return {"first": self.second.who, "second": self.first.who}.get(self.verdict)


class CostOwed(Base, frozen=True, tag="cost_owed"):
    who: Who
    debt: Debt


class CostSettled(Base, frozen=True, tag="cost"):
    """Paid, declined (the attempt then `stands` as said), or dropped with its check."""

    who: Who
    debt: Debt
    how: Literal["paid", "declined", "dropped"]
    cost: Cost | None = None
    stands: Literal["failure", "partial"] | None = None


class Ruled(Base, frozen=True, tag="ruling"):
    who: Who
    skill: str
    ruling: Literal["auto", "impossible"]
    text: str = ""


class DiceRolled(Base, frozen=True, tag="roll"):
    rolled: Rolled


class Noted(Base, frozen=True, tag="note"):
    text: str


class Imported(Base, frozen=True, tag="import"):
    source: str


class Retracted(Base, frozen=True, tag="retraction"):
    """An undo, a redo or a void of the entry `target`, which read as `about`."""

    how: Literal["undo", "redo", "void"]
    target: str
    about: str


class SessionEnded(Base, frozen=True, tag="session_end"):
    session: int
    title: str = ""


Event = (
    Joined | Left | Edited | HitsChanged | SkillSet | SkillLinked | SpecialtySet | NumberSet
    | EffectChanged | SceneStarted | TagsSet | Prepared | ClockChanged | TimePassed
    | InitiativeSet | TurnTaken | InitiativeEnded | Checked | Opposed | CostOwed | CostSettled
    | Ruled | DiceRolled | Noted | Imported | Retracted | SessionEnded
)  # fmt: skip


class Entry(Record, frozen=True):
    """One GM action: one undo step, saved whole or not at all."""

    id: str
    at: Annotated[datetime, Meta(tz=True)]
    kind: str
    # How it read in the log, kept so that a search need not replay anything.
    text: str
    command: str
    events: Annotated[tuple[Event, ...], Meta(min_length=1)]

    @property
    def secret(self) -> bool:
        return all(event.secret for event in self.events)

    def checks(self) -> list[Check]:
        return [check for event in self.events for check in checks_in(event)]


def checks_in(event: Event) -> tuple[Check, ...]:
    if isinstance(event, Opposed):
        return event.first, event.second
    return (event.check,) if isinstance(event, Checked) else ()


def involved(event: Event) -> tuple[Who, ...]:
    """The characters whom an event is about."""
    if isinstance(event, Joined | Left):
        return (event.character.who,)
    if checks := checks_in(event):
        return tuple(check.who for check in checks)
    who: Who | tuple[Who, ...] | None = getattr(event, "who", None)
    return (who,) if isinstance(who, Who) else who or ()
