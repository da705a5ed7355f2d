"""Hiding things from the players, and revealing them."""

from msgspec.structs import replace

from tracker.base.matching import exact, pick
from tracker.base.refusal import Refusal
from tracker.base.text import listed
from tracker.campaign.state import Character, Clock, Effect, State
from tracker.commands import effects
from tracker.commands.characters import edit
from tracker.commands.clocks import set_clock
from tracker.commands.draft import Draft
from tracker.commands.names import GROUPS, characters_named
from tracker.commands.verbs import verb
from tracker.commands.words import Words

TOPIC = "Secrets"
KINDS = ("character", "condition", "consequence", "clock")

Thing = Character | Effect | Clock


@verb(
    TOPIC,
    "reveal NAME [who=WHO] [kind=KIND]",
    "Shows the players a character, condition, consequence or clock from now on.",
)
def reveal(draft: Draft, words: Words) -> None:
    _set_secret(draft, words, secret=False)


@verb(TOPIC, "hide NAME [who=WHO] [kind=KIND]", "Keeps it from the players from now on.")
def hide(draft: Draft, words: Words) -> None:
    _set_secret(draft, words, secret=True)


def things(state: State) -> list[Thing]:
    return [*state.characters.values(), *state.effects.values(), *state.clocks.values()]


def is_secret(thing: Thing) -> bool:
    return thing.hidden if isinstance(thing, Character) else thing.secret


def kind_of(thing: Thing) -> str:
    if isinstance(thing, Effect):
        return thing.type
    return "clock" if isinstance(thing, Clock) else "character"


def _names(thing: Thing) -> list[str]:
    if isinstance(thing, Effect):
        return [thing.label, thing.alias or thing.name, thing.name]
    return [thing.name]


def _set_secret(draft: Draft, words: Words, *, secret: bool) -> None:
    found = _named(draft, words, secret)
    changing = [thing for thing in found if is_secret(thing) != secret]
    if not changing:
        raise Refusal(f"{found[0].name} is {'secret' if secret else 'public'} already.")
    # A wrong guess here cannot be taken back once the players have seen it.
    if len(kinds := {kind_of(thing) for thing in changing}) > 1:
        raise Refusal(f"That name is a {' and a '.join(sorted(kinds))}. Say which with kind=.")
    owners = {thing.who[0] for thing in changing if isinstance(thing, Effect) and thing.who}
    if kinds == {"condition"} and len(owners) > 1 and "who=" not in words.typed.lower():
        names = listed(draft.state.who(owner).name for owner in sorted(owners))
        raise Refusal(f"{names} have that condition. Say whose with who=.")
    for thing in changing:
        if isinstance(thing, Character):
            edit(draft, thing, "hidden", secret)
        elif isinstance(thing, Clock):
            set_clock(draft, thing, replace(thing, secret=secret))
        else:
            changed = replace(thing, secret=secret, cover=None)
            effects.change(draft, "hidden" if secret else "revealed", thing, changed)


def _named(draft: Draft, words: Words, secret: bool) -> list[Thing]:
    typed, who, kind = words.text(), words.option("who"), words.option("kind")
    if not typed:
        raise words.refusal("NAME is missing.")
    candidates = things(draft.state)
    if kind:
        kind = pick(kind, KINDS, "kind")
        candidates = [thing for thing in candidates if kind_of(thing) == kind]
    if who:
        ids = {character.id for character in characters_named(draft.state, who)}
        candidates = [it for it in candidates if isinstance(it, Effect) and ids & set(it.who)]
    names = [name for thing in candidates for name in _names(thing)]
    if not exact(typed, names) and ("," in typed or exact(typed, GROUPS)):
        return list(characters_named(draft.state, typed))
    changeable = [name for it in candidates if is_secret(it) != secret for name in _names(it)]
    what = f"{'public' if secret else 'secret'} character, condition, consequence or clock"
    name = exact(typed, names) or pick(typed, changeable, what)
    return [thing for thing in candidates if exact(name, _names(thing))]
