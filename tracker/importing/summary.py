"""How an import reads, before or after it runs."""

from tracker.campaign.ratings import skill_text
from tracker.campaign.state import Character, State
from tracker.campaign.wording import hits_text
from tracker.importing.plan import Arrival


def arrival_text(state: State, arrival: Arrival) -> tuple[str, str]:
    """The name, and what the character has."""
    character = state.characters[arrival.character_id]
    hits = hits_text(character.hits) if character.hits else ""
    flags = {"NPC": character.npc, "hidden": character.hidden, "away": character.away}
    standing = [
        "" if arrival.how == "new" else arrival.how,
        f"{arrival.rolled} hit points" if arrival.rolled else hits,
        *(flag for flag, holds in flags.items() if holds),
        *(
            f"{effect.label} (secret)" if effect.secret else effect.label
            for effect in state.conditions(character.id)
        ),
    ]
    parts = (", ".join(filter(None, part)) for part in (standing, _sheet(character)))
    return character.name, "; ".join(filter(None, parts))


def _sheet(character: Character) -> list[str]:
    return [
        "" if character.level is None else f"level {character.level}",
        f"armour {character.armour}" if character.armour else "",
        *(f"{name} {value}" for name, value in character.attributes.items()),
        *(f"{name} {skill_text(skill)}" for name, skill in character.skills.items()),
        *character.specialties,
        *(f"{name} {value}" for name, value in character.resources.items()),
        "notes" if character.notes else "",
    ]
