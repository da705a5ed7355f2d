"""How entries read in the log. It needs only their events, so old entries always read the same."""

from collections.abc import Sequence

from tracker.base.lines import Line, joined, plain, toned
from tracker.base.text import counted, listed, title
from tracker.campaign import events as ev
from tracker.campaign.check_lines import check_line, opposed_lines
from tracker.campaign.kinds import is_advancement
from tracker.campaign.ratings import skill_text
from tracker.campaign.state import Character, Clock, Hits, Who

_SHEET_EVENTS = (ev.SkillSet, ev.NumberSet, ev.SpecialtySet, ev.Edited, ev.HitsChanged)


def narrate(events: Sequence[ev.Event]) -> list[Line]:
    """A line for each event worth telling."""
    newcomers = {event.character.id for event in events if isinstance(event, ev.Joined)}
    lines: list[Line] = []
    for event in events:
        if isinstance(event, _SHEET_EVENTS) and event.who.id in newcomers:
            continue
        told = opposed_lines(event) if isinstance(event, ev.Opposed) else [_line(event)]
        for line in filter(None, told):
            is_secret = event.secret and not isinstance(event, ev.Retracted)
            lines.append([("[secret] ", "secret"), *line] if is_secret else line)
    return lines


def entry_text(events: Sequence[ev.Event]) -> str:
    return "\n".join(plain(line) for line in narrate(events))


def hits_text(hits: Hits) -> str:
    return f"{hits.current}/{hits.maximum}" + (f"+{hits.temp}" if hits.temp else "")


def rolled_text(rolled: ev.Rolled) -> str:
    return f"{rolled.expression}: {' '.join(str(face) for face in rolled.faces)}"


def _named(who: Who | Character, text: str) -> Line:
    return [(who.name, "name"), (text, "")]


def _line(event: ev.Event) -> Line:
    match event:
        case ev.Checked():
            return check_line(event.check)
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
            ruling = [*_named(event.who, f", {event.skill}: "), verdict, (" without a roll", "")]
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
            return [(f"Prepared for {event.scene}: {event.after[-1]}", "")]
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
        case ev.Joined(character=it):
            hits = f" ({hits_text(it.hits)})" if it.hits and not it.hits.veiled else ""
            return _named(it, f" {'appears' if it.npc else 'joins the party'}{hits}")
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
            text = f": notes: {event.after}" if event.after else ": notes cleared"
        case _:
            text = f": {event.detail} {_change(event.before, event.after)}"
    return _named(event.who, text)


def _hits(event: ev.HitsChanged) -> Line:
    before, after = event.before, event.after
    asides = [rolled_text(event.rolled)] if event.rolled else []
    asides += [f"armour stops {event.absorbed}"] if event.absorbed else []
    aside = f" ({'; '.join(asides)})" if asides else ""
    verbs = {"damage": f" takes {event.amount}", "heal": f" heals {event.amount}", "set": ""}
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


_ENDINGS = {"cleared": "ends", "expired": "runs out", "used": "is used up", "better": "is over"}
_TURNS = {"course": "becomes", "worse": "worsens to", "better": "eases to"}


def _effect(event: ev.EffectChanged) -> Line:
    effect, before = event.effect, event.before
    if event.why in ("replaced", "left") or (event.why == "used" and event.after):
        return []
    who: Line = [(listed(it.name for it in event.who), "name")] if event.who else [("Everyone", "")]
    if event.after is None:
        return [*who, (f": {effect.label} {_ENDINGS.get(event.why, 'ends')}", "")]
    helps = event.amount.startswith(("+", "advantage"))
    what: Line = [(f"{effect.label} {event.amount}".strip(), "good" if helps else "warn")]
    what += [(f" on {effect.skill}", "")] if effect.skill else []
    if before and event.why in _TURNS:
        return [*who, (f": {before.label} {_TURNS[event.why]} ", ""), *what]
    endings = {"onset": " sets in", "revealed": " is revealed", "hidden": " is now secret"}
    span = f", {event.span}" if event.span else ""
    return [*who, (": ", ""), *what, (endings.get(event.why, ""), ""), (span, "dim")]


def _cost(event: ev.CostSettled) -> Line:
    if event.cost:
        paid = _named(event.who, f" pays for {event.debt.skill}: ")
        text = [(event.cost.text, "note")] if event.cost.text else []
        return joined([[*paid, (title(event.cost.kind).lower(), "warn")], text], ": ")
    if event.how == "declined":
        result = "it fails" if event.stands == "failure" else "it stays a partial"
        return _named(event.who, f" pays no cost for {event.debt.skill}: {result}")
    return toned(_named(event.who, f" no longer owes for {event.debt.skill}"), "dim")


def _clock(name: str, before: Clock | None, after: Clock | None) -> Line:
    if after is None:
        return [(f"Clock {name} is dropped", "")]
    line: Line = [(f"{'Clock ' * (before is None)}{name} {after.filled}/{after.size}", "")]
    if before and before.secret != after.secret:
        return [*line, (" is now secret" if after.secret else " is revealed", "")]
    return [*line, (" is FULL", "bad bold")] if after.filled == after.size else line
