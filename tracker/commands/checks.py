"""Checks, and rulings without dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base.matching import pick, value_of
from tracker.base.text import valid_text
from tracker.campaign import events as ev
from tracker.campaign.modifiers import applying
from tracker.campaign.state import Debt
from tracker.commands import effects
from tracker.commands.answers import check_answer, one_or_several
from tracker.commands.attempts import Attempt, left_out_labels, read_request
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named, skill_named
from tracker.commands.sheets import change_resource, most_of
from tracker.commands.verbs import Answer, verb
from tracker.commands.words import Words
from tracker.rules.modifiers import Modifier
from tracker.rules.outcomes import Outcome
from tracker.rules.planned_check import plan_check

TOPIC = "Checks"
CHECK_WORDS = (
    "WHO SKILL [DIFFICULTY] [SITUATION…] [±N[:LABEL]…] [roll=N,N…] [stakes=TEXT] "
    "[without=LABEL] [tags=a,b] [secret] [untrained]"
)


@verb(
    TOPIC,
    f"check {CHECK_WORDS}",
    "Makes a check with every modifier applied. roll= gives the faces of real dice (? for one "
    "that the tracker is to roll). A game adds words, such as target=15 and advantage.",
)
def check(draft: Draft, words: Words) -> Answer:
    request = read_request(draft, words)
    made = []
    for attempt, faces in zip(request.attempts, request.faces_by_attempt(), strict=True):
        made.append(make(draft, attempt, faces, request.stakes))
        draft.emit(ev.Checked(made[-1]), secret=request.secret)
    for attempt, result in zip(request.attempts, made, strict=True):
        secret = request.secret or result.who.hidden
        if result.outcome == "partial":
            debt = Debt(draft.entry_id, result.who.id, result.skill, result.stakes, secret)
            draft.emit(ev.CostOwed(result.who, debt), secret=secret)
        settle(draft, attempt, result.outcome, secret=secret)
    answers = [check_answer(result) for result in made]
    return one_or_several(answers, is_group=request.is_group)


def throw(draft: Draft, attempt: Attempt, given: Sequence[int | None]) -> tuple[int, ...]:
    draft.threw_dice |= None in given
    die = attempt.plan.dice.die
    return tuple(die.roll(draft.random) if face is None else face for face in given)


def make(draft: Draft, attempt: Attempt, given: Sequence[int | None], stakes: str) -> ev.Check:
    pack, plan = draft.pack, attempt.plan
    faces = throw(draft, attempt, given)
    reading = plan.dice.read(faces)
    result = plan.result_of(faces)
    named = attempt.terms.difficulty
    arithmetic = ev.Arithmetic(
        die=plan.dice.die.name,
        dice=faces,
        natural=reading.natural,
        total=result.total,
        target=plan.target,
        margin=None if plan.target is None else result.score,
        bonus=pack.mechanic.bonus(attempt.rating.value),
        modifiers=tuple(
            replace(it, otherwise=_otherwise(attempt, it, faces, result.outcome))
            for it in attempt.modifiers
        ),
        left_out=left_out_labels(attempt),
        kept=plan.dice.kept,
        rating=attempt.rating.label,
        untrained=attempt.rating.untrained,
        difficulty=None if named == pack.difficulty.default else named,
        under=pack.mechanic.wants_low_rolls,
        real_dice=None not in given,
        odds={outcome: str(chance) for outcome, chance in plan.odds().items() if chance},
    )
    return ev.Check(
        attempt.character.who,
        attempt.skill,
        result.outcome,
        pack.outcome_name(result.outcome),
        arithmetic,
        stakes,
        attempt.choices,
        attempt.warnings,
    )


def _otherwise(
    attempt: Attempt, modifier: Modifier, faces: tuple[int, ...], outcome: Outcome
) -> Outcome | None:
    """The outcome of the same dice without one modifier. Unknown if that takes more dice."""
    others = [it for it in attempt.modifiers if it is not modifier]
    plan = plan_check(attempt.plan.pack, attempt.rating.value, attempt.base_target, others)
    if plan.dice.size > len(faces):
        return None
    other = plan.result_of(faces[: plan.dice.size]).outcome
    return None if other == outcome else other


def settle(draft: Draft, attempt: Attempt, outcome: Outcome, *, secret: bool) -> None:
    """What a check uses up, costs and earns."""
    character, pack = attempt.character, draft.pack
    applied = applying(attempt.automatic, attempt.terms.without)
    effects.use_up(draft, character, [it.modifier.source for it in applied])
    for situation in attempt.terms.situations:
        for name, amount in pack.situations[situation].resources.items():
            change_resource(draft, character, name, amount, secret=secret)
    for name, amount in ({} if character.npc else pack.outcomes.gains.get(outcome, {})).items():
        # The dice have fallen, so a full or empty resource must not refuse the check.
        held = value_of(name, draft.current(character).resources) or 0
        room = max(most_of(pack, name) - held, 0)
        if gained := max(-held, min(amount, room)):
            change_resource(draft, character, name, gained, secret=secret)


@verb(
    TOPIC,
    "ruling WHO SKILL auto|impossible [TEXT] [secret] [untrained]",
    "Logs a result without dice.",
)
def ruling(draft: Draft, words: Words) -> None:
    who, typed = characters_named(draft.state, words.next("WHO")), words.next("SKILL")
    is_auto = pick(words.next("auto or impossible"), ["auto", "impossible"], "ruling") == "auto"
    flags = words.flags_after_text("secret", "untrained")
    skill = skill_named(draft.state, draft.pack, who, typed, insist="untrained" in flags)
    secret, text = "secret" in flags, valid_text(words.text())
    for character in who:
        event = ev.Ruled(character.who, skill, "auto" if is_auto else "impossible", text)
        draft.emit(event, secret=secret)
