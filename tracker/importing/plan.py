"""An import, tried out: the commands that it would run, and every fault that stops it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tracker.base import limits
from tracker.base.matching import exact, pick, value_of
from tracker.base.refusal import Refusal
from tracker.base.text import key, listed, printable
from tracker.campaign.ratings import skill_text
from tracker.campaign.state import Character, Effect, SkillLink, State
from tracker.commands.health import require_hit_points
from tracker.commands.language import perform
from tracker.commands.words import quote
from tracker.importing.afflictions import identity_of
from tracker.importing.choices import Choices, InUse
from tracker.importing.recruits import Fault, Recruit, Source, Step
from tracker.table import Reply, Table

# A row whose name is refused is tried under this one, so that its other faults show too.
_STAND_IN = "This character"


@dataclass
class Arrival:
    recruit: Recruit
    character_id: str
    # "new", "updated", "replaced" or "unchanged".
    how: str
    rolled: str = ""
    faults: int = 0


@dataclass
class Plan:
    source: str
    seen: str
    # As it would be afterwards.
    state: State
    commands: list[str] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    has_name_clash: bool = False
    lacks_hit_points: bool = False

    @property
    def count(self) -> int:
        return sum(arrival.how != "unchanged" for arrival in self.arrivals)

    def run(self, table: Table) -> Reply:
        """One entry and one undo."""
        if self.faults:
            raise Refusal(f"Nothing was imported. {self.faults[0]}")
        if not self.commands:
            raise Refusal("There is nothing to import: the campaign has all of it already.")
        return table.run(*self.commands, seen=self.seen, source=self.source)


def named(source: Source, typed: Iterable[str]) -> list[Recruit]:
    """In the file's order."""
    names = [recruit.name for recruit in source.recruits]
    wanted = {key(pick(name, names, f"character in {source.name} called")) for name in typed}
    return [recruit for recruit in source.recruits if key(recruit.name) in wanted]


def plan_import(table: Table, source: Source, chosen: Sequence[Recruit], choices: Choices) -> Plan:
    if len(chosen) > limits.CHARACTERS:
        raise Refusal(
            f"That is {len(chosen):,} characters, and a campaign holds {limits.CHARACTERS}. "
            "Choose some of them (in a shell, with --only NAME)."
        )
    if choices.hit_points:
        require_hit_points(table.pack)
    planner = _Planner(table, source, choices)
    for recruit in chosen:
        planner.bring(recruit)
    for skill, link in source.links.items():
        planner.link(skill, link)
    return planner.finished(chosen)


class _Planner:
    def __init__(self, table: Table, source: Source, choices: Choices) -> None:
        self._draft, self._source, self._choices = table.draft(), source, choices
        self._plan = Plan(source.name, table.history.next_id, table.state)
        self._plan.faults += source.faults
        self._plan.remarks += source.remarks
        self._first_at: dict[str, str] = {}
        self._skipped: list[str] = []

    def finished(self, chosen: Sequence[Recruit]) -> Plan:
        plan = self._plan
        plan.state = self._draft.state
        if self._skipped:
            plan.remarks.append(f"Skipped, as the name is in use: {listed(self._skipped)}.")
        if left_out := dict.fromkeys(it for recruit in chosen for it in recruit.left_out):
            parts = ("; " if self._source.forgiving else ", ").join(left_out)
            plan.remarks.append(f"Not taken into {self._draft.pack.name}: {parts}.")
        return plan

    def bring(self, recruit: Recruit) -> None:
        name, in_use = " ".join(printable(recruit.name).split()), self._choices.in_use
        holder = self._character(name)
        twin = self._first_at.get(key(name))
        self._first_at.setdefault(key(name), recruit.where)
        if holder and in_use == InUse.SKIP:
            self._skipped.append(name)
            return
        faults_before = len(self._plan.faults)
        self._plan.faults += recruit.faults
        if not holder:
            self._add(recruit, name)
        elif in_use == InUse.NUMBER:
            self._add(recruit, self._numbered(name))
        elif twin or in_use == InUse.REFUSE:
            also = f"is also at {twin[0].lower()}{twin[1:]}" if twin else "is in use"
            self._fault(recruit.where, f"The name {holder.name} {also}.")
            self._plan.has_name_clash = True
            self._add(recruit, self._numbered(_STAND_IN))
        elif in_use == InUse.UPDATE:
            self._update(recruit, holder)
        else:
            self._try(recruit.where, f"remove {quote(holder.name)}")
            self._add(recruit, name, replaces=holder)
        if self._plan.arrivals and self._plan.arrivals[-1].recruit is recruit:
            self._plan.arrivals[-1].faults = len(self._plan.faults) - faults_before

    def _character(self, name: str) -> Character | None:
        wanted = key(name)
        return next(
            (it for it in self._draft.state.characters.values() if key(it.name) == wanted), None
        )

    def _numbered(self, name: str) -> str:
        return f"{name} {max(self._draft.state.numbers.get(key(name), 0), 1) + 1}"

    def _add(self, recruit: Recruit, name: str, replaces: Character | None = None) -> None:
        # Hidden from the start, so that nothing about them is logged in public.
        is_hidden = recruit.hidden or bool(replaces and replaces.hidden)
        words = " npc" if recruit.npc or self._choices.npc else ""
        words += " hidden" if is_hidden else ""
        if amount := self._hit_points(recruit):
            words += f" hp={quote(amount)}"
        if not self._try(recruit.where, f"add {quote(name)}{words}"):
            name = self._numbered(_STAND_IN)
            if not self._try(None, f"add {quote(name)}{words}"):
                return
        if recruit.current is not None and recruit.maximum not in (None, recruit.current):
            self._try(recruit.hits_where, f"hp {quote(name)} {recruit.current}")
        if recruit.away:
            self._try(recruit.where, f"away {quote(name)}")
        character = self._character(name)
        assert character is not None
        for step in recruit.steps:
            self._take(step, character)
        how, rolled = "replaced" if replaces else "new", "" if amount.isdigit() else amount
        self._plan.arrivals.append(Arrival(recruit, character.id, how, rolled))

    def _hit_points(self, recruit: Recruit) -> str:
        """The AMOUNT for `add`. After a fault it is 1, so that the trial can go on."""
        if not self._draft.pack.health.hit_points:
            return ""
        where = recruit.hits_where or recruit.where_hits_belong
        if given := recruit.maximum or recruit.current:
            return str(given)
        if recruit.current == 0:
            self._fault(where, "0 hit points need a maximum. Give it as 0/20, or under Max HP.")
        elif amount := recruit.hit_dice or ("" if recruit.hits_where else self._choices.hit_points):
            try:
                value, rolled = self._draft.scratch().amount(amount)
            except Refusal as refusal:
                self._fault(where, str(refusal))
            else:
                if value or rolled:
                    return amount
                self._fault(where, "Hit points must be at least 1.")
        if recruit.name and not recruit.hits_where:
            self._plan.lacks_hit_points = True
            if not self._choices.hit_points:
                self._fault(where, f"{recruit.name} has no hit points.")
        return "1"

    def _update(self, recruit: Recruit, holder: Character) -> None:
        """Sets what the file gives. It takes nothing away and reveals nothing."""
        who, count = quote(holder.name), len(self._plan.commands)
        if recruit.hidden and not holder.hidden:
            self._try(recruit.where, f"hide {who} kind=character")
        npc = self._choices.npc or recruit.npc
        if npc not in (None, holder.npc):
            self._try(recruit.where, f"role {who} {'npc' if npc else 'player'}")
        if recruit.away not in (None, holder.away):
            self._try(recruit.where, f"{'away' if recruit.away else 'back'} {who}")
        if recruit.maximum or recruit.current is not None:
            top = recruit.maximum or max(
                holder.hits.maximum if holder.hits else 1, recruit.current or 0
            )
            current = "" if recruit.current is None else recruit.current
            self._try(recruit.hits_where, f"hp {who} {current} max={top}")
        elif recruit.hit_dice:
            self._plan.remarks.append(
                f"{recruit.hits_where} is not taken: an update rolls no dice."
            )
        held = [identity_of(it) for it in self._conditions(holder)]
        held += [identity_of(it.cover) for it in self._conditions(holder) if it.cover]
        for step in recruit.steps:
            if step.identity in held and not step.level:
                held.remove(step.identity)
            else:
                self._take(step, holder)
        how = "updated" if len(self._plan.commands) > count else "unchanged"
        self._plan.arrivals.append(Arrival(recruit, holder.id, how))

    def _conditions(self, character: Character) -> list[Effect]:
        return self._draft.state.conditions(character.id)

    def _take(self, step: Step, character: Character) -> None:
        times = 1
        if step.level:
            held = [it for it in self._conditions(character) if not it.onset]
            levels = [it.level for it in held if identity_of(it) == step.identity]
            times = step.level - max(levels, default=0)
        command = f"{step.verb} {quote(character.name)} {step.words}"
        for _ in range(times):
            if not self._try(step.where, command, optional=self._source.forgiving):
                break

    def link(self, skill: str, link: SkillLink) -> None:
        """Last, since its attribute may come with anyone. It holds for the whole campaign."""
        state = self._draft.state
        arrived = (state.characters[it.character_id] for it in self._plan.arrivals)
        owner = next((it for it in arrived if exact(skill, it.skills)), None)
        rating = value_of(skill, owner.skills) if owner else None
        ours = value_of(skill, state.links)
        if owner is None or rating is None or ours == link:
            return
        if ours:
            self._plan.remarks.append(f"{skill} keeps the category and attribute that it has here.")
            return
        command = f"skill {quote(owner.name)} {quote(skill)} {quote(skill_text(rating))}"
        for option, value in ("category", link.category), ("attribute", link.attribute):
            if value:
                where = f"The {option} of {skill}"
                self._try(where, f"{command} {option}={quote(value)}", optional=True)

    def _try(self, where: str | None, command: str, *, optional: bool = False) -> bool:
        draft = self._draft
        before = draft.state
        try:
            perform(draft, command)
        except Refusal as refusal:
            draft.state = before
            if optional:
                self._plan.remarks.append(f"{where} is not taken: {refusal}")
            elif where:
                self._fault(where, str(refusal))
            return False
        if draft.state != before:
            self._plan.commands.append(command)
        return True

    def _fault(self, where: str, problem: str) -> None:
        self._plan.faults.append(Fault(where, re.sub(rf"{_STAND_IN} \d+", _STAND_IN, problem)))
