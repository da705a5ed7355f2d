"""How entries read in the log. It needs only their events, so old entries always read the same."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from tracker.base.lines import Line, joined, plain, toned
from tracker.base.text import counted, listed, title
from tracker.campaign import events as ev
from tracker.campaign.check_lines import check_line, opposed_lines
from tracker.campaign.kinds import is_advancement
from tracker.campaign.ratings import skill_text
from tracker.campaign.state import Character, Clock, Hits, Place, Who


def narrate(events: Sequence[ev.Event]) -> list[Line]:
    """A line for each event worth telling. A run of like events shares one."""
    lines: list[Line] = []
    for (secret, _), alike in groupby(_worth_telling(events), key=_likeness):
        run = list(alike)
        mark: Line = [("[secret] ", "secret")] * (secret and not isinstance(run[0], ev.Retracted))
        lines += [mark + line for line in _run_lines(run) if line]
    return lines


def retell(*events: ev.Event) -> list[Line]:
    """As in the log, without the arithmetic."""

    def bare(check: ev.Check) -> ev.Check:
        return replace(check, arithmetic=None, warnings=(), choices=())

    def retold(event: ev.Event) -> ev.Event:
        match event:
            case ev.Checked():
                return replace(event, check=bare(event.check))
            case ev.Opposed():
                return replace(event, first=bare(event.first), second=bare(event.second))
        return event

    return narrate([retold(event) for event in events])


def _worth_telling(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """A newcomer's sheet is paperwork: they are told of once, with the hit points it gives them."""
    newcomers = {event.character.id for event in events if isinstance(event, ev.Joined)}
    hits = {
        it.who.id: it.after for it in events if isinstance(it, ev.HitsChanged) and it.cause == "set"
    }
    for event in events:
        if isinstance(event, ev.Joined) and (it := event.character).id in hits:
            yield replace(event, character=replace(it, hits=hits[it.id]))
        elif isinstance(event, ev.SkillLinked):
            if not newcomers:
                yield event
        elif not (_is_paperwork(event) and ev.involved(event)[0].id in newcomers):
            yield event


def _is_paperwork(event: ev.Event) -> bool:
    if isinstance(event, ev.HitsChanged):
        return event.cause == "set"
    return isinstance(event, ev.SkillSet | ev.NumberSet | ev.SpecialtySet | ev.Edited)


def _likeness(event: ev.Event) -> tuple[bool, object]:
    match event:
        case ev.Joined(character=it):
            return event.secret, ("joined", it.npc)
        case ev.InitiativeSet(after=Place()):
            return event.secret, "initiative"
        case ev.Checked(check=check):
            return event.secret, ("check", check.stakes)
    return event.secret, id(event)


def _run_lines(run: list[ev.Event]) -> list[Line]:
    first = run[0]
    if isinstance(first, ev.Opposed):
        return opposed_lines(first)
    if checks := [check for event in run for check in ev.checks_in(event)]:
        # The stakes are the group's, so they are told once.
        return [check_line(checks[0]), *(check_line(replace(it, stakes="")) for it in checks[1:])]
    if joining := [event.character for event in run if isinstance(event, ev.Joined)]:
        return [_arrivals(joining)]
    places = [(it.who, it.after) for it in run if isinstance(it, ev.InitiativeSet) and it.after]
    if len(places) > 1:
        places.sort(key=lambda it: it[1].rank)
        order = (_named(who, f" {place.initiative}") for who, place in places)
        return [[("Initiative: ", ""), *joined(order, ", ")]]
    return [_line(event) for event in run]


def _arrivals(characters: list[Character]) -> Line:
    def arrival(it: Character) -> Line:
        return _named(it, f" ({hits_text(it.hits)})" if it.hits and not it.hits.veiled else "")

    ending = "s" * (len(characters) == 1)
    verb = f" appear{ending}" if characters[0].npc else f" join{ending} the party"
    return [*joined(map(arrival, characters), ", "), (verb, "")]


def entry_text(events: Sequence[ev.Event]) -> str:
    return "\n".join(plain(line) for line in narrate(events))


def unquoted(command: str) -> str:
    """For reading only: without the quotes that dialogs put around single words."""
    return re.sub(r'(?<= )"([\w+-]+)"(?= |$)', r"\1", command)


def hits_text(hits: Hits) -> str:
    return f"{hits.current}/{hits.maximum}" + (f"+{hits.temp}" if hits.temp else "")


def rolled_text(rolled: ev.Rolled) -> str:
    return f"{rolled.expression} [{' '.join(str(face) for face in rolled.faces)}]"


def _named(who: Who | Character, text: str) -> Line:
    return [(who.name, "name"), (text, "")]


def _line(event: ev.Event) -> Line:
    match event:
        case ev.HitsChanged():
            return _hits(event)
        case ev.EffectChanged():
            return _effect(event)
        case ev.CostSettled():
            return _cost(event)
        case ev.Noted():
            return [(event.text, "note")]
        case ev.Ruled():
            verdict = ("SUCCEEDS", "good") if event.ruling == "auto" else ("IMPOSSIBLE", "bad")
            ruling = [*_named(event.who, f", {event.skill}: "), verdict, (" (a ruling)", "dim")]
            return joined([ruling, [(event.text, "note")] if event.text else []])
        case ev.DiceRolled(rolled=rolled):
            return [(f"Rolled {rolled_text(rolled)} = ", ""), (str(rolled.total), "bold")]
        case ev.ClockChanged():
            return _clock(event.name, event.before, event.after)
        case ev.Retracted():
            return [(f"{event.how.capitalize()} {event.target}: {event.about}", "dim")]
        case ev.SessionEnded():
            named = f": {event.title}" if event.title else ""
            return [(f"Session {event.session} ends{named}", "heading")]
        case ev.Imported():
            return [(f"Imported from {event.source}", "")]
    line = _scene_line(event) or _character_line(event)
    return [*line, (" (advancement)", "good")] if is_advancement(event) else line


def _scene_line(event: ev.Event) -> Line:
    match event:
        case ev.SceneStarted(scene=scene):
            tags = f" ({', '.join(scene.tags)})" if scene.tags else ""
            return [(f"Scene: {scene.name}{tags}", "heading")]
        case ev.TagsSet(after=scene):
            return [(f"{scene.name} is now {', '.join(scene.tags) or 'without tags'}", "")]
        case ev.Prepared(started=False) if len(event.after) > len(event.before):
            return [(f"Prepared for {event.scene}: {unquoted(event.after[-1])}", "")]
        case ev.Prepared(started=False):
            gone = counted(len(event.before) - len(event.after), "command")
            return [(f"Dropped {gone} prepared for {event.scene}", "")]
        case ev.TimePassed():
            return [(f"Time passes: {event.span}", "")]
        case ev.InitiativeSet(after=None):
            return _named(event.who, " leaves the initiative order")
        case ev.InitiativeSet(after=place) if place:
            rolled = f" ({rolled_text(event.rolled)})" if event.rolled else ""
            return _named(event.who, f" has initiative {place.initiative}{rolled}")
        case ev.TurnTaken(who=who):
            turn = [(": ", "dim"), *_named(who, "'s turn")] if who else []
            return [(f"Round {event.round}", "dim"), *turn]
        case ev.InitiativeEnded():
            return [("Initiative ends", "")]
    return []


def _character_line(event: ev.Event) -> Line:
    match event:
        case ev.Left(character=it):
            return _named(it, " is removed")
        case ev.Edited():
            return _edited(event)
        case ev.SkillSet(before=before, after=after):
            change = _change(before and skill_text(before), after and skill_text(after))
            return _named(event.who, f": {event.name} {change}")
        case ev.NumberSet():
            return _named(event.who, f": {event.name} {_change(event.before, event.after)}")
        case ev.SpecialtySet(after=None):
            return _named(event.who, f": specialty {event.name} dropped")
        case ev.SpecialtySet(after=it) if it:
            tags = ", ".join(f"{tag} {value:+}" for tag, value in it.tags.items())
            return _named(event.who, f": specialty {event.name} for {it.skill} ({tags})")
        case ev.SkillLinked(after=link):
            parts = [link.category, link.attribute] if link else []
            return [(f"{event.name} goes with {listed(filter(None, parts)) or 'nothing'}", "dim")]
    return []


def _change(before: object, after: object) -> str:
    if after is None:
        return "dropped"
    return f"{after}" if before is None else f"{before} → {after}"


def _edited(event: ev.Edited) -> Line:
    match event.detail:
        case "name":
            return [(f"{event.before} is now ", ""), (str(event.after), "name")]
        case "away":
            text = " is away" if event.after else " is back"
        case "hidden":
            text = " is hidden" if event.after else " is revealed"
        case "npc":
            text = " is now an NPC" if event.after else " is now a player character"
        case "notes":
            text = f"'s notes: {event.after}" if event.after else ": notes cleared"
        case _:
            text = f": {event.detail} {_change(event.before, event.after)}"
    return _named(event.who, text)


def _hits(event: ev.HitsChanged) -> Line:
    before, after = event.before, event.after
    asides = [rolled_text(event.rolled)] if event.rolled else []
    asides += [f"{event.amount} less armour {event.absorbed}"] if event.absorbed else []
    aside = f" ({'; '.join(asides)})" if asides else ""
    verbs = {
        "damage": f" takes {event.amount - event.absorbed}",
        "heal": f" heals {event.amount}",
        "set": "",
    }
    if after and after.veiled:
        verbs["heal"], numbers = " is healed", ""
    elif event.cause == "set" or not (before and after):
        numbers = f": {_change(before and hits_text(before), after and hits_text(after))}"
    else:
        temp = f", temporary {before.temp} → {after.temp}" if before.temp != after.temp else ""
        numbers = f": {before.current} → {after.current}{temp}"
    line = _named(event.who, f"{verbs[event.cause]}{aside}{numbers}")
    worse = before is None or after is None or after.current < before.current
    return [*line, (", now ", ""), (event.now, "bad" if worse else "good")] if event.now else line


_ENDINGS = {"replaced": "is replaced", "used": "is used up", "better": "is over"}
_TURNS = {"course": "becomes", "worse": "worsens to", "better": "eases to"}


def _effect(event: ev.EffectChanged) -> Line:
    effect, before = event.effect, event.before
    # What replaces a secret effect may not say so by itself.
    is_quiet = event.why == "left" or (event.why == "replaced" and not effect.secret)
    if is_quiet or (event.why == "used" and event.after):
        return []
    who: Line = [(listed(it.name for it in event.who), "name")] if event.who else [("Everyone", "")]
    if event.after is None:
        ran_out = event.why == "expired" and effect.lasts == "time"
        ending = "runs out" if ran_out else _ENDINGS.get(event.why, "ends")
        return [*who, (f": {effect.label} {ending}", "")]
    helps = event.amount.startswith(("+", "advantage"))
    amount = f"({event.amount})" if event.amount.isalpha() else event.amount
    what: Line = [(f"{effect.label} {amount}".strip(), "good" if helps else "warn")]
    what += [(f" on {effect.skill}", "")] if effect.skill else []
    if before and event.why in _TURNS:
        return [*who, (f": {before.label} {_TURNS[event.why]} ", ""), *what]
    endings = {"onset": " sets in", "revealed": " is revealed", "hidden": " is now secret"}
    span = f", {event.span}" if event.span else ""
    return [*who, (": ", ""), *what, (endings.get(event.why, ""), ""), (span, "dim")]


def _cost(event: ev.CostSettled) -> Line:
    if event.cost:
        paid = _named(event.who, f" pays for {event.debt.skill} (")
        paid += [(title(event.cost.kind).lower(), "warn"), (")", "")]
        return joined([paid, [(event.cost.text, "note")] * bool(event.cost.text)], ": ")
    if event.how == "declined":
        result = "it fails" if event.stands == "failure" else "it stays a partial"
        return _named(event.who, f" declines the cost for {event.debt.skill}: {result}")
    return toned(_named(event.who, f" no longer owes for {event.debt.skill}"), "dim")


def _clock(name: str, before: Clock | None, after: Clock | None) -> Line:
    if after is None:
        return [(f"Clock {name} is dropped", "")]
    line: Line = [(f"{'Clock ' * (before is None)}{name} {after.filled}/{after.size}", "")]
    if before and before.secret != after.secret:
        return [*line, (" is now secret" if after.secret else " is revealed", "")]
    return [*line, (" is FULL", "bad bold")] if after.filled == after.size else line
