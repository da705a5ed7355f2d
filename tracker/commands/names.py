"""What WHO and SKILL mean."""

from collections.abc import Sequence

from tracker.base.matching import exact, find, pick, typo_of, value_of
from tracker.base.refusal import Refusal
from tracker.base.text import key, valid_name
from tracker.campaign.ratings import checkable_names, own_names
from tracker.campaign.state import Character, State
from tracker.commands.words import SIGNED
from tracker.rules.pack import Pack

GROUPS = ("party", "npcs")
RESERVED = (*GROUPS, "everyone", "vs")


class DoubtfulSkill(Refusal):
    def __init__(self, doubt: str) -> None:
        super().__init__(f"{doubt} If it is another skill's name, add the word `untrained`.")
        self.doubt = doubt


def characters_named(state: State, typed: str) -> list[Character]:
    by_name = {character.name: character for character in state.characters.values()}
    if not by_name:
        raise Refusal(f'There is no character "{typed}": the campaign has none yet. Use `add`.')
    found: list[Character] = []
    for name in _comma_separated(typed, list(by_name)):
        if group := exact(name, GROUPS):
            members = state.party() if group == "party" else state.npcs()
            if not members:
                raise Refusal(f"`{group}` is nobody just now.")
            found += members
        else:
            found.append(by_name[pick(name, by_name, "character")])
    return list({character.id: character for character in found}.values())


def character_named(state: State, typed: str) -> Character:
    found = characters_named(state, typed)
    if len(found) > 1:
        raise Refusal(f'"{typed}" is {len(found)} characters. Name one.')
    return found[0]


def _comma_separated(typed: str, names: list[str]) -> list[str]:
    """A comma separates names, except inside a name such as `Werewolf, Hybrid Form`."""
    pieces = typed.split(",")
    longest = 1 + max(name.count(",") for name in names)
    found = []
    while pieces:
        runs = range(min(longest, len(pieces)), 1, -1)
        size = next((size for size in runs if exact(",".join(pieces[:size]), names)), 1)
        found.append(",".join(pieces[:size]).strip())
        del pieces[:size]
    return [name for name in found if name] or [typed]


def free_name(state: State, typed: str, owner: Character | None = None) -> str:
    name = valid_name(typed)
    if exact(name, RESERVED):
        raise Refusal(f'"{name}" is a word of the command language. Choose another name.')
    taken = [character.name for character in state.characters.values()]
    if "," in name and all(exact(part, taken) for part in name.split(",")):
        raise Refusal(f'"{name}" already means those characters together. Choose another name.')
    for character in state.characters.values():
        if key(character.name) == key(name) and character is not owner:
            raise Refusal(f"The name {character.name} is in use. Choose another.")
    return name


def skill_named(
    state: State, pack: Pack, who: Sequence[Character], typed: str, *, insist: bool = False
) -> str:
    """An exact name, else a prefix (their own skills first), else a new name that is no typo."""
    typed = valid_name(typed, "skill's name")
    own = [name for character in who for name in own_names(pack, character)]
    every = checkable_names(state, pack)
    if found := exact(typed, (*own, *every)):
        return found
    if insist:
        return typed
    if attribute := value_of(typed, pack.attributes.also):
        return attribute
    if found := find(typed, own) or find(typed, every):
        return found
    is_check_word = exact(typed, (*pack.difficulty.steps, *pack.situations, "secret"))
    if is_check_word or SIGNED.fullmatch(typed) or typed.isdecimal():
        raise DoubtfulSkill(f'A skill belongs where "{typed}" stands.')
    if meant := typo_of(typed, (*own, *pack.skills.known, *pack.attributes.also)):
        raise DoubtfulSkill(f'"{typed}" looks like a slip for {meant}.')
    return typed
