"""Voiding what an entry did to conditions and consequences."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.campaign import events as ev
from tracker.campaign.history import History
from tracker.campaign.state import Effect
from tracker.commands import effects
from tracker.commands.draft import Draft


def require_unchanged(now: object, then: object) -> None:
    if now != then:
        raise Refusal("what it set has been changed since. Set it as you want it instead.")


def voided_entry(history: History, entry_id: str) -> ev.Entry | None:
    entry = history.find(entry_id)
    return entry if entry and history.status(entry) == "voided" else None


def _changes(*entries: ev.Entry) -> Iterator[ev.EffectChanged]:
    return (it for entry in entries for it in entry.events if isinstance(it, ev.EffectChanged))


class EffectReversal:
    """Takes the effect events of one entry, the last first."""

    def __init__(self, draft: Draft, later: Sequence[ev.Entry]) -> None:
        self._draft = draft
        self._later = later
        # Whether the effect last looked at was still there, so that the one it replaced returns.
        self._took_back = False

    def reverse(self, event: ev.EffectChanged) -> None:
        before, after = event.before, event.after
        now = self._draft.state.effects.get(event.effect.id)
        if after and not before:
            self._end(after, now)
        elif before and event.why == "used":
            self._give_back(before, after, now)
        elif before and after:
            require_unchanged(now, after)
            effects.change(self._draft, "set", now, before)
            self._took_back = True
        elif before and (event.why != "replaced" or self._took_back):
            self._bring_back(before)

    def _end(self, started: Effect, now: Effect | None) -> None:
        self._took_back = now is not None
        if now:
            require_unchanged(now.level, started.level)
            effects.change(self._draft, "cleared", now, None)
            return
        for entry in self._later:
            changes = list(_changes(entry))
            is_replaced = any(it.why == "replaced" and it.effect.id == started.id for it in changes)
            if is_replaced and any(it.after and it.after.level > 1 for it in changes):
                raise Refusal(f"{entry.id} added a level to it. Void that, or use `recover`.")

    def _give_back(self, before: Effect, after: Effect | None, now: Effect | None) -> None:
        """A `check` span returns to whoever used it in this entry, and to nobody else."""
        everyone = self._draft.state.characters
        users = {
            it for it in everyone if before.falls_on(it) and not (after and after.falls_on(it))
        }
        if now:
            used_by = tuple(it for it in now.used_by if it not in users)
            effects.change(self._draft, "used", now, replace(now, used_by=used_by))
            return
        ends = (it for it in _changes(*self._later) if it.effect.id == before.id and not it.after)
        if after is None:
            self._bring_back(before)
        elif users and any(it.why == "used" for it in ends):
            others = tuple(it for it in before.who or everyone if it not in users)
            self._bring_back(replace(before, used_by=others))

    def _bring_back(self, ended: Effect) -> None:
        effect = self._standing(ended)
        if effect is None or effect.id in self._draft.state.effects:
            return
        new_scene = any(isinstance(it.events[0], ev.SceneStarted) for it in self._later)
        who = tuple(it for it in effect.who if it in self._draft.state.characters)
        if (who or not effect.who) and not (effect.lasts == "scene" and new_scene):
            effects.bring_back(self._draft, replace(effect, who=who))

    def _standing(self, effect: Effect) -> Effect | None:
        """The effect or, if the entry that started it is void too, what that had replaced."""
        origin = voided_entry(self._draft.history, effect.id.rpartition(".")[0])
        if origin is None:
            return effect
        replaced = None
        for change in _changes(origin):
            if change.effect.id == effect.id:
                break
            replaced = change.before if change.why == "replaced" else None
        return replaced and self._standing(replaced)
