"""A session as a GM would post it: scenes, turning points, costs and the state at the end."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tracker.base.lines import Line, joined
from tracker.base.refusal import Refusal
from tracker.base.text import counted, listed
from tracker.campaign.event import Event
from tracker.campaign.overview import sections
from tracker.review.archive import Archive, Logged, Story, session_heading
from tracker.review.document import Document, Item, Section, audience, version_name
from tracker.review.ledger import bites_after, outcome_words
from tracker.review.log import by_scene, with_scenes
from tracker.rules.outcomes import OUTCOMES
from tracker.rules.pack import Pack
from tracker.storage.later_notes import LaterNote
from tracker.topics.characters.events import Edited, Joined, Left, arrival_verb
from tracker.topics.checks.events import Checked, Opposed, Ruled, checks_in
from tracker.topics.checks.records import Check
from tracker.topics.clocks.events import ClockChanged
from tracker.topics.costs.events import CostSettled
from tracker.topics.effects.events import EffectChanged
from tracker.topics.entries import retell
from tracker.topics.health.events import HitsChanged
from tracker.topics.journal.events import Noted
from tracker.topics.turns.events import TimePassed

_CHOSEN_AT_THE_TABLE = ("difficulty", "situation", "gm")


def story_to_recap(archive: Archive, session: int | None, *, players: bool) -> Story:
    """The session named, else the last with something to tell."""
    story = next(archive.stories(reversed(archive.chosen(session)), players=players), None)
    if story is None:
        where = "No session has anything" if session is None else f"Session {session} has nothing"
        whom = " for the players" if players else ""
        raise Refusal(f"{where} to recap{whom}. Play first, or name another.")
    return story


def recap_document(archive: Archive, pack: Pack, story: Story, *, players: bool) -> Document:
    notes = {} if players else archive.notes
    scenes = [_scene(group, notes) for group in by_scene(list(with_scenes(story)))]
    scenes = [scene for scene in scenes if scene.heading or scene.items]
    ending = [
        Section(3, name, [Item([[line]]) for line in lines])
        for name, lines in sections(pack, story.closing).items()
        if name != "Prepared"
    ]
    turning_points, costs = list(_turning_points(story)), list(_costs(story))
    opening = scenes.pop(0).items if scenes and not scenes[0].heading else []
    parts = [
        *([Section(2, "What happened", opening), *scenes] if opening or scenes else []),
        *([Section(2, "Turning points", turning_points)] if turning_points else []),
        *([Section(2, "Costs", costs)] if costs else []),
        *([Section(2, "At the end"), *ending] if ending else []),
    ]
    return Document(
        session_heading(story.number, story.title),
        f"{archive.name} · {pack.name} · {story.day} · {version_name(players)}",
        {
            "campaign": archive.name,
            "type": "recap",
            "audience": audience(players),
            "session": story.number,
            "date": story.day,
            "rules": pack.name,
        },
        parts,
    )


def _scene(group: list[Logged], notes: Mapping[str, tuple[LaterNote, ...]]) -> Section:
    items: list[Item] = []
    arrived: list[Joined] = []
    for entry in (logged.entry for logged in group):
        noted = notes.get(entry.id, ())
        told = [event for event in entry.events if noted or _is_story(event)]
        arrived += [event for event in entry.events if isinstance(event, Joined) and not noted]
        if retold := retell(*told):
            items += [*_arrivals(arrived), Item(retold, notes=noted)]
            arrived = []
    items += _arrivals(arrived)
    if tally := _tally([event for logged in group for event in logged.entry.events]):
        items.append(Item([[tally]]))
    return Section(3, group[0].scene, items)


def _is_story(event: Event) -> bool:
    match event:
        case Checked(check=check):
            return bool(check.stakes) or check.outcome == "partial"
        case EffectChanged():
            is_routine = event.why in ("expired", "used", "hidden")
            return not is_routine and (event.effect.type == "condition" or bool(event.after))
        case CostSettled():
            return event.is_news
        case Edited():
            return event.detail == "name" or (event.detail == "hidden" and not event.after)
        case Left():
            return not event.character.npc
    return isinstance(event, Noted | Ruled | Opposed | TimePassed)


def _arrivals(arrived: list[Joined]) -> Iterator[Item]:
    """Those who came with nothing told in between share a line."""
    groups: dict[tuple[bool, bool], list[str]] = {}
    for event in arrived:
        groups.setdefault((event.secret, event.character.npc), []).append(event.character.name)
    for (secret, npc), names in groups.items():
        verb = arrival_verb(len(names), npc=npc)
        mark: Line = [("[secret] ", "secret")] if secret else []
        line = [*mark, (listed(names), "name"), (verb, "")]
        yield Item([[line]])


def _tally(events: list[Event]) -> Line:
    checks = [event.check for event in events if isinstance(event, Checked)]
    checks.sort(key=lambda check: OUTCOMES.index(check.outcome))
    outcomes = Counter(check.outcome_name.lower() for check in checks)
    damage: Counter[str] = Counter()
    for event in events:
        if isinstance(event, HitsChanged) and event.cause == "damage" and not event.who.npc:
            damage[event.who.name] += event.amount - event.absorbed
    parts = []
    if checks:
        counts = ", ".join(f"{name} {number}" for name, number in outcomes.items())
        parts.append(f"{counted(len(checks), 'check')} ({counts})")
    if taken := +damage:
        parts.append(f"Damage taken: {listed(f'{name} {n}' for name, n in taken.items())}")
    return joined([(part, "dim")] for part in parts)


def _turning_points(story: Story) -> Iterator[Item]:
    for logged in with_scenes(story):
        where: Line = [(f" ({logged.scene})", "dim")] if logged.scene else []
        for event in logged.entry.events:
            turns = _turns(event)
            if (turns or _is_turning_point(event)) and (retold := retell(event)):
                first_line = retold[0][0]
                yield Item([[joined([first_line, *turns]) + where]])


def _is_turning_point(event: Event) -> bool:
    match event:
        case Checked(check=check):
            return check.outcome.startswith("critical")
        case HitsChanged(before=before, after=after) if before and after:
            return (before.current == 0) != (after.current == 0) and bool(event.now)
        case ClockChanged(before=before, after=after) if before and after:
            return before.filled < after.filled == after.size
    return event.is_advancement


def _turns(event: Event) -> list[Line]:
    """Where a wound, a condition or a consequence decided a check."""
    lines: list[Line] = []
    for check in checks_in([event]):
        for modifier in check.arithmetic.modifiers if check.arithmetic else ():
            if modifier.otherwise and modifier.source not in _CHOSEN_AT_THE_TABLE:
                without = _without(check, modifier.label, modifier.secret, event)
                lines.append([(f"{without}: {outcome_words(modifier.otherwise)}", "accent")])
    return lines


def _without(check: Check, label: str, secret: bool, event: Event) -> str:
    whose = f"{check.who.name} " if isinstance(event, Opposed) else ""
    mark = " [secret]" if secret else ""
    return f"{whose}without {label}{mark}"


def _costs(story: Story) -> Iterator[Item]:
    for entry in story.entries:
        for at, event in enumerate(entry.events):
            if isinstance(event, CostSettled) and event.is_news:
                yield Item(retell(event, *bites_after(entry.events, at)))
