"""What one player sees of their own character, from public modifiers alone."""

from dataclasses import dataclass

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.campaign.gear import item_line
from tracker.campaign.modifiers import Terms, modifiers_for
from tracker.campaign.needs import needs
from tracker.campaign.ratings import own_names, save_name, skill_text
from tracker.campaign.standing import saves_owed
from tracker.campaign.state import Character
from tracker.rules.modifiers import Modifier, total_text
from tracker.topics.saves.events import owed_text
from tracker.web.table_view import Member, TableView


@dataclass(frozen=True)
class SkillRow:
    name: str
    rating: str
    needs: str
    # Those that apply to this skill and not to every check.
    own_modifiers: list[Modifier]


@dataclass(frozen=True)
class PlayerView:
    member: Member
    total: str
    modifiers: list[Modifier]
    skills: list[SkillRow]
    gear: list[Line]
    owed: list[str]


def player_view(table: TableView, name: str) -> PlayerView | None:
    state, pack = table.state, table.pack
    party = (who for who in state.characters.values() if not who.npc)
    character = next((who for who in party if who.name == name), None)
    if character is None:
        return None
    general = modifiers_for(state, pack, character, None)
    owed = [f"a cost for {debt.skill}" for debt in state.debts if debt.who == character.id]
    owed += [owed_text(save) for save in saves_owed(state) if save.who == character.id]
    names = own_names(pack, character)
    if pack.saves:
        names += [save_name(pack, ability) for ability in pack.attributes.names]
    return PlayerView(
        table.member(character),
        total_text(general),
        general,
        [_skill_row(table, character, skill, general) for skill in dict.fromkeys(names)],
        [item_line(character, item) for item in character.resources],
        owed,
    )


def _skill_row(table: TableView, who: Character, name: str, general: list[Modifier]) -> SkillRow:
    state, pack, skill = table.state, table.pack, who.skills.get(name)
    rating = str(who.attributes.get(name, "")) if skill is None else skill_text(skill)
    try:
        target = needs(state, pack, who, name, Terms(pack.difficulty.default))
    except Refusal:
        target = "?"
    own = [
        modifier for modifier in modifiers_for(state, pack, who, name) if modifier not in general
    ]
    return SkillRow(name, "" if skill and skill.targets else rating, target, own)
