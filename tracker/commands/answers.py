"""The JSON that commands answer with. Every key here is a public interface."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from tracker.campaign.events import Check
from tracker.campaign.modifiers import effect_modifier, is_down, modifiers_for, wound_modifier
from tracker.campaign.spans import span_left
from tracker.campaign.state import Character, Debt, Effect, Skill, State
from tracker.commands.attempts import Attempt
from tracker.commands.verbs import Answer
from tracker.rules.contests import ContestOdds, RatioCheck
from tracker.rules.loading import Rules
from tracker.rules.modifiers import Modifier, total
from tracker.rules.pack import Pack


def percent(chance: Fraction | float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    whole = int(chance * 100 + Fraction(1, 2))
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def _modifiers(modifiers: Sequence[Modifier]) -> Answer:
    return {
        "modifiers": [
            {"label": it.label, "value": it.value, "kind": it.kind, "secret": it.secret}
            for it in modifiers
        ],
        "modifier": total(modifiers, "flat", "dice"),
    }


def check_answer(check: Check) -> Answer:
    answer: Answer = {
        "who": check.who.name,
        "skill": check.skill,
        "outcome": check.outcome,
        "stakes": check.stakes or None,
        "choices": dict(check.choices),
    }
    facts = check.arithmetic
    if facts is None:
        return answer
    return answer | {
        "dice": list(facts.dice),
        **_modifiers(facts.modifiers),
        "bonus": facts.bonus,
        "total": facts.total,
        "target": facts.target,
        "margin": facts.margin,
        "untrained": facts.untrained,
        "warnings": list(check.warnings),
    }


def one_or_several(answers: list[Answer], *, is_group: bool) -> Answer:
    """A party of one answers both ways, so that a script need not count it."""
    return (answers[0] if len(answers) == 1 else {}) | ({"checks": answers} if is_group else {})


def _attempt_answer(attempt: Attempt) -> Answer:
    return {
        "who": attempt.character.name,
        "skill": attempt.skill,
        "target": attempt.plan.target,
        **_modifiers(attempt.modifiers),
        "bonus": attempt.plan.pack.mechanic.bonus(attempt.rating.value),
        "untrained": attempt.rating.untrained,
        "choices": dict(attempt.choices),
    }


def _attempt_text(attempt: Attempt) -> str:
    facts = [attempt.rating.label, *map(str, attempt.modifiers)]
    facts += [] if attempt.plan.target is None else [f"target {attempt.plan.target}"]
    return f"{attempt.character.name}, {attempt.skill} ({', '.join(facts)})"


def _fractions(odds: Iterable[tuple[str, Fraction]]) -> Mapping[str, str]:
    return {name: str(chance) for name, chance in odds}


def odds_answer(attempt: Attempt) -> Answer:
    pack, odds = attempt.plan.pack, attempt.plan.odds()
    chances = [f"{pack.outcome_name(it).lower()} {percent(odds[it])}" for it in odds if odds[it]]
    text = f"{_attempt_text(attempt)}: {', '.join(chances)}"
    return _attempt_answer(attempt) | {"odds": _fractions(odds.items()), "text": text}


def contest_odds_answer(
    attempts: tuple[Attempt, Attempt], odds: ContestOdds, ratio: RatioCheck | None
) -> Answer:
    lines = [
        f"{_attempt_text(attempt)} wins {percent(chance)}"
        for attempt, chance in zip(attempts, odds.values(), strict=False)
    ]
    return {
        "odds": _fractions(odds.items()),
        "sides": [_attempt_answer(attempt) for attempt in attempts],
        "target": ratio and ratio.target,
        "text": "\n".join([*lines, f"Neither wins {percent(odds['neither'])}"]),
    }


def state_answer(campaign: str, rules: Rules, session: int, state: State) -> Answer:
    pack = rules.pack
    return {
        "name": campaign,
        "rules": rules.id,
        "session": session,
        "scene": state.scene and state.scene.name,
        "tags": list(state.scene.tags) if state.scene else [],
        "seconds": state.seconds,
        "round": state.round,
        "turn": state.turn and state.who(state.turn.who).name,
        "order": [state.who(character).name for character in state.in_order()],
        "characters": [_character(state, pack, it) for it in state.characters.values()],
        "consequences": [_effect(state, pack, effect) for effect in state.consequences()],
        "clocks": [
            {"name": it.name, "filled": it.filled, "size": it.size, "secret": it.secret}
            for it in state.clocks.values()
        ],
        "prepared": {scene: list(commands) for scene, commands in state.prepared.items()},
        "costs_owed": len(state.debts),
        "owed": [_debt(state, debt) for debt in state.debts],
        "costs": [
            _debt(state, cost.debt) | {"kind": cost.kind, "text": cost.text}
            for cost in state.costs
            if cost.session == session
        ],
    }


def _debt(state: State, debt: Debt) -> Answer:
    return {"who": state.who(debt.who).name, "skill": debt.skill, "check": debt.check or None}


def _character(state: State, pack: Pack, character: Character) -> Answer:
    hits = character.hits if character.hits and not character.hits.veiled else None
    wound = wound_modifier(pack, hits)
    conditions = state.conditions(character.id)
    return {
        "name": character.name,
        "npc": character.npc,
        "hidden": character.hidden,
        "away": character.away,
        "hp": hits and hits.current,
        "max_hp": hits and hits.maximum,
        "temp_hp": hits and hits.temp,
        "wound_penalty": wound.value if wound else hits and 0,
        "down": is_down(state, pack, character),
        "modifier": total(modifiers_for(state, pack, character, None), "flat", "dice"),
        "conditions": [effect.name for effect in conditions if not effect.onset],
        "effects": [_effect(state, pack, effect) for effect in conditions],
        "resources": character.resources,
        "skills": {name: _skill(skill) for name, skill in character.skills.items()},
        "attributes": character.attributes,
        "specialties": [
            {"name": name, "skill": specialty.skill, "tags": specialty.tags}
            for name, specialty in character.specialties.items()
        ],
        "armour": character.armour,
        "level": character.level,
        "notes": character.notes,
    }


def _skill(skill: Skill) -> object:
    if skill.targets:
        return list(skill.targets.values())
    return skill.points if skill.level is None else skill.level


def _effect(state: State, pack: Pack, effect: Effect) -> Answer:
    modifier = effect_modifier(pack, effect)
    return {
        "name": effect.name,
        "as": effect.alias,
        "level": effect.level,
        "modifier": modifier.value,
        "kind": modifier.kind,
        "who": [state.who(character).name for character in effect.who] or None,
        "skill": effect.skill,
        "lasts": effect.lasts,
        "left": span_left(state, pack, effect) or None,
        "started": effect.onset is None,
        "secret": effect.secret,
    }
