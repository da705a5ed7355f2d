"""Opposed checks, and the odds of any check."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.base.refusal import Refusal
from tracker.campaign import events as ev
from tracker.commands import checks, effects
from tracker.commands.answers import check_answer, contest_odds_answer, odds_answer, one_or_several
from tracker.commands.attempts import Attempt, Request, left_out_labels, read_request
from tracker.commands.draft import Draft
from tracker.commands.scenes import new_consequence
from tracker.commands.verbs import Answer, verb
from tracker.commands.words import Words
from tracker.rules import contests
from tracker.rules.contests import ContestOdds, RatioCheck
from tracker.rules.modifiers import edge, total
from tracker.rules.outcomes import Outcome
from tracker.rules.planned_check import Result

TOPIC = "Checks"


class Contest(Struct, frozen=True):
    requests: tuple[Request, Request]
    ratio: RatioCheck | None

    @property
    def attempts(self) -> tuple[Attempt, Attempt]:
        return self.requests[0].attempts[0], self.requests[1].attempts[0]

    def odds(self) -> ContestOdds:
        first, second = self.attempts
        return self.ratio.odds() if self.ratio else contests.contest_odds(first.plan, second.plan)


def read_contest(draft: Draft, sides: list[Words]) -> Contest:
    pack = draft.pack
    if pack.opposed.by == "none":
        raise Refusal(f"{pack.name} has no opposed checks. Make a check for one side.")
    if len(sides) != 2:
        raise sides[0].refusal("Put one `vs` between the two sides.")
    by_ratio = [side for side in sides if side.flag("ratio")]
    requests = read_request(draft, sides[0]), read_request(draft, sides[1])
    if any(len(request.attempts) > 1 for request in requests):
        raise Refusal("Each side of an opposed check is one character.")
    first, second = Contest(requests, None).attempts
    if first.character.id == second.character.id:
        raise Refusal(f"{first.character.name} is on both sides. Name an opponent.")
    if not by_ratio:
        return Contest(requests, None)
    if not pack.opposed.ratio:
        raise Refusal(f"{pack.name} has no opposed checks by ratio.")
    if any(it.terms.difficulty != pack.difficulty.default for it in (first, second)):
        raise Refusal(f"A check by ratio has no {pack.words.difficulty.lower()}. Use ±N instead.")
    if edge(first.modifiers) or edge(second.modifiers):
        raise Refusal("A check by ratio has one die, so no advantage. Use without= or ±N.")
    modifier = total(first.modifiers, "flat") - total(second.modifiers, "flat")
    return Contest(requests, RatioCheck.between(first.rating.value, second.rating.value, modifier))


@verb(
    TOPIC,
    "oppose WHO SKILL … vs WHO SKILL … [ratio]",
    "Makes an opposed check. Each side takes the words of a check; by ratio there is one roll=.",
)
def oppose(draft: Draft, words: Words) -> Answer:
    contest = read_contest(draft, words.sides("vs"))
    event = _by_ratio(draft, contest, contest.ratio) if contest.ratio else _by_rolls(draft, contest)
    sides = event.first, event.second
    secret = any(it.secret for it in contest.requests) or any(it.who.hidden for it in sides)
    draft.emit(event, secret=secret)
    for attempt, side in zip(contest.attempts, sides, strict=True):
        checks.settle(draft, attempt, side.outcome, secret=secret)
    _momentum(draft, event, secret)
    answer: Answer = {
        "winner": event.winner and event.winner.name,
        "loser": event.loser and event.loser.name,
        "tie": event.verdict == "tie",
        "sides": [check_answer(side) for side in sides],
    }
    if ratio := event.ratio:
        answer |= {"target": ratio.target, "total": ratio.total, "dice": [ratio.face]}
    return answer


def _by_rolls(draft: Draft, contest: Contest) -> ev.Opposed:
    pack, sides, results = draft.pack, [], []
    for request, attempt in zip(contest.requests, contest.attempts, strict=True):
        side = checks.make(draft, attempt, request.faces_by_attempt()[0], request.stakes)
        assert side.arithmetic is not None
        result = attempt.plan.result_of(side.arithmetic.dice)
        results.append(contests.side_result(pack, result))
        outcome = results[-1].outcome
        sides.append(replace(side, outcome=outcome, outcome_name=pack.outcome_name(outcome)))
    verdict = contests.verdict(pack, results[0], results[1])
    first = _with_turning_points(draft, sides[0], results[0], results[1])
    second = _with_turning_points(draft, sides[1], results[1], results[0])
    return ev.Opposed(first, second, verdict)


def _with_turning_points(draft: Draft, side: ev.Check, result: Result, other: Result) -> ev.Check:
    """In a contest, a modifier turned the check if this side wins or not because of it."""
    assert side.arithmetic is not None

    def wins(own: Result) -> bool:
        return contests.verdict(draft.pack, own, other) == "first"

    modifiers = []
    for modifier in side.arithmetic.modifiers:
        shift = modifier.value if modifier.kind == "flat" else 0
        without = Result(modifier.otherwise or result.outcome, result.score - shift, result.total)
        otherwise: Outcome = "success" if wins(without) else "failure"
        turned = wins(without) != wins(result)
        modifiers.append(replace(modifier, otherwise=otherwise if turned else None))
    return replace(side, arithmetic=replace(side.arithmetic, modifiers=tuple(modifiers)))


def _by_ratio(draft: Draft, contest: Contest, plan: RatioCheck) -> ev.Opposed:
    given = [face for request in contest.requests for face in request.faces or ()]
    if len(given) > 1:
        raise Refusal("A check by ratio has one roll=, on either side.")
    (face,) = checks.throw(draft, contest.attempts[0], given or [None])
    verdict, sides = plan.verdict(face), []
    for place, request in zip(("first", "second"), contest.requests, strict=True):
        attempt = request.attempts[0]
        outcome: Outcome = "success" if place == verdict else "failure"
        sign = 1 if place == "first" else -1
        other: Outcome = "failure" if place == verdict else "success"
        modifiers = tuple(
            replace(it, otherwise=other) if plan.verdict(face - sign * it.value) != verdict else it
            for it in attempt.modifiers
        )
        arithmetic = ev.Arithmetic(
            die=attempt.plan.dice.die.name,
            dice=(face,) if place == "first" else (),
            natural=face,
            total=face + plan.modifier,
            target=plan.target,
            modifiers=modifiers,
            left_out=left_out_labels(attempt),
            rating=attempt.rating.label,
            untrained=attempt.rating.untrained,
            real_dice=bool(given) and None not in given,
        )
        who, name = attempt.character.who, draft.pack.outcome_name(outcome)
        side = ev.Check(who, attempt.skill, outcome, name, arithmetic, request.stakes)
        sides.append(replace(side, choices=attempt.choices, warnings=attempt.warnings))
    scores = contest.attempts[0].rating.value, contest.attempts[1].rating.value
    ratio = ev.Ratio(scores, plan.target, face, face + plan.modifier)
    return ev.Opposed(sides[0], sides[1], verdict, ratio)


def _momentum(draft: Draft, event: ev.Opposed, secret: bool) -> None:
    rule, sides = draft.pack.opposed.momentum, (event.first.arithmetic, event.second.arithmetic)
    if rule is None or event.loser is None or event.ratio:
        return
    first, second = (it.total if it.margin is None else it.margin for it in sides if it)
    if abs(first - second) <= rule.within:
        loser = draft.state.characters[event.loser.id]
        skill = (event.second if event.verdict == "first" else event.first).skill
        effect = new_consequence(draft, rule.name, [loser], (rule.value, draft.pack.usual_kind))
        effects.start(draft, replace(effect, skill=skill, lasts="check", secret=secret))


@verb(
    TOPIC,
    "odds WHO SKILL … [vs WHO SKILL …]",
    "Gives the exact odds of a check or an opposed check. Logs nothing and uses nothing up.",
    logs=False,
)
def odds(draft: Draft, words: Words) -> Answer:
    sides = words.sides("vs")
    if len(sides) > 1:
        contest = read_contest(draft, sides)
        return contest_odds_answer(contest.attempts, contest.odds(), contest.ratio)
    request = read_request(draft, sides[0])
    answers = [odds_answer(attempt) for attempt in request.attempts]
    text = "\n".join(answer["text"] for answer in answers)
    return one_or_several(answers, is_group=request.is_group) | {"text": text}
