"""What a campaign still uses that its rules no longer define."""

from tracker.base.matching import exact
from tracker.base.text import listed, title
from tracker.campaign.state import State
from tracker.rules.pack import Pack


def leftovers(state: State, pack: Pack) -> list[str]:
    problems = []
    for effect in state.effects.values():
        who = listed(state.who(character).name for character in effect.who)
        if effect.rule and not effect.own_value and effect.rule not in pack.conditions:
            problems.append(
                f"rules.toml no longer has {effect.name}, but {who} does. It no longer "
                "modifies checks. Clear it, or put the condition back."
            )
        if effect.then and effect.then not in pack.conditions:
            problems.append(
                f"rules.toml no longer has {effect.then}, which {who}'s {effect.label} was to "
                "become. It will simply end, unless you put the condition back."
            )
    for character in state.characters.values():
        for name, skill in character.skills.items():
            if skill.level is not None and not exact(skill.level, pack.skills.levels):
                problems.append(
                    f"rules.toml no longer has the level {title(skill.level)}, but "
                    f"{character.name} has {name} at it. Set the skill again, or put it back."
                )
    return problems
