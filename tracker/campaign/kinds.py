"""The kind of an entry, for filters and exports: what its first event is about."""

from collections.abc import Sequence

from tracker.campaign import events as ev

KINDS = (
    "check", "opposed", "cost", "ruling", "roll", "damage", "heal", "condition", "consequence",
    "scene", "clock", "resource", "time", "turn", "note", "character", "advancement", "import",
    "prepare", "session", "undo", "redo", "void",
)  # fmt: skip

_KIND_OF_TYPE: dict[type[ev.Event], str] = {
    ev.Checked: "check",
    ev.Opposed: "opposed",
    ev.CostOwed: "cost",
    ev.CostSettled: "cost",
    ev.Ruled: "ruling",
    ev.DiceRolled: "roll",
    ev.SceneStarted: "scene",
    ev.TagsSet: "scene",
    ev.ClockChanged: "clock",
    ev.TimePassed: "time",
    ev.InitiativeSet: "turn",
    ev.TurnTaken: "turn",
    ev.InitiativeEnded: "turn",
    ev.Noted: "note",
    ev.Imported: "import",
    ev.Prepared: "prepare",
    ev.SessionEnded: "session",
}


def kind_of(events: Sequence[ev.Event]) -> str:
    # The dialogs can add an opponent or a skill in the entry of the check that needs it.
    is_paperwork = isinstance(events[0], ev.Joined | ev.SkillSet | ev.NumberSet)
    rolls = (it for it in events if isinstance(it, ev.Checked | ev.Opposed | ev.Ruled))
    match first := next(rolls, events[0]) if is_paperwork else events[0]:
        case ev.Retracted():
            return first.how
        case ev.EffectChanged():
            return first.effect.type
        case ev.HitsChanged(cause="damage" | "heal"):
            return first.cause
        case ev.NumberSet(section="resources"):
            return "resource"
    if is_advancement(first):
        return "advancement"
    return _KIND_OF_TYPE.get(type(first), "character")


def is_advancement(event: ev.Event) -> bool:
    match event:
        case ev.SkillSet():
            return event.advancement
        case ev.NumberSet(section="attributes", before=int(before), after=int(after)):
            return after > before
        case ev.Edited(detail="level", before=int(before), after=int(after)):
            return after > before
    return False
