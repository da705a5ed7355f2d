"""Making checks, asking for their odds, and ruling without dice."""

from typing import final

from tracker.base.text import valid_text
from tracker.campaign.action import Action, Answer, Question
from tracker.campaign.draft import Draft
from tracker.campaign.references import Whom
from tracker.campaign.state import Debt
from tracker.rules.strength import Strength
from tracker.topics.checks import answers
from tracker.topics.checks.attempts import CheckRequest, attempts_of, faces_for_each
from tracker.topics.checks.contests import Contest, contest_of
from tracker.topics.checks.events import Checked, Opposed, Ruled, Ruling
from tracker.topics.checks.rolling import roll_check, use_up_and_earn
from tracker.topics.costs.events import CostOwed
from tracker.topics.effects.actions import AddConsequence
from tracker.topics.sheets.names import skill_named


@final
class MakeCheck(Action, frozen=True):
    request: CheckRequest

    def perform(self, draft: Draft) -> Answer:
        request, attempts = self.request, attempts_of(draft, self.request)
        checks = [
            roll_check(draft, attempt, faces)[0]
            for attempt, faces in zip(attempts, faces_for_each(request, attempts), strict=True)
        ]
        for check in checks:
            draft.emit(Checked(check), secret=request.secret)
        for attempt, check in zip(attempts, checks, strict=True):
            secret = request.secret or check.who.hidden
            if check.outcome == "partial":
                debt = Debt(draft.entry_id, check.who.id, check.skill, check.stakes, secret)
                draft.emit(CostOwed(check.who, debt), secret=secret)
            use_up_and_earn(draft, attempt, check.outcome, secret=secret)
        each = [answers.check_answer(check) for check in checks]
        return answers.one_or_several(each, names_a_group=request.names_a_group)


@final
class Oppose(Action, frozen=True):
    first: CheckRequest
    second: CheckRequest
    ratio: bool = False
    # Leaves out what a narrow loss costs, in a game that has that rule.
    no_momentum: bool = False

    def contest(self, draft: Draft) -> Contest:
        return contest_of(draft, (self.first, self.second), ratio=self.ratio)

    def perform(self, draft: Draft) -> Answer:
        contest = self.contest(draft)
        event = contest.roll(draft)
        secret = self.first.secret or self.second.secret or any(who.hidden for who in event.about())
        draft.emit(event, secret=secret)
        for attempt, side in zip(contest.attempts, (event.first, event.second), strict=True):
            use_up_and_earn(draft, attempt, side.outcome, secret=secret)
        if not self.no_momentum:
            _lose_momentum(draft, event, secret=secret)
        return answers.opposed_answer(event)


def _lose_momentum(draft: Draft, event: Opposed, *, secret: bool) -> None:
    """After a narrow loss, in a game that has the rule."""
    rule, sides = draft.pack.opposed.momentum, (event.first.arithmetic, event.second.arithmetic)
    if rule is None or event.loser is None or event.ratio:
        return
    first, second = (side.total if side.margin is None else side.margin for side in sides if side)
    if abs(first - second) <= rule.within:
        AddConsequence(
            rule.name,
            Strength(rule.value),
            who=(draft.reference(draft.state.characters[event.loser.id]),),
            skill=(event.second if event.verdict == "first" else event.first).skill,
            lasts="check",
            secret=secret,
            untrained=True,
        ).perform(draft)


@final
class AskOdds(Question, frozen=True):
    request: CheckRequest

    def perform(self, draft: Draft) -> Answer:
        each = [answers.odds_answer(attempt) for attempt in attempts_of(draft, self.request)]
        text = "\n".join(answer["text"] for answer in each)
        answer = answers.one_or_several(each, names_a_group=self.request.names_a_group)
        return answer | {"text": text}


@final
class AskOpposedOdds(Question, frozen=True):
    first: CheckRequest
    second: CheckRequest
    ratio: bool = False

    def perform(self, draft: Draft) -> Answer:
        contest = contest_of(draft, (self.first, self.second), ratio=self.ratio)
        return answers.contest_odds_answer(contest)


@final
class MakeRuling(Action, frozen=True):
    who: Whom
    skill: str
    ruling: Ruling
    text: str = ""
    secret: bool = False
    untrained: bool = False

    def perform(self, draft: Draft) -> None:
        characters = draft.characters(self.who)
        skill = skill_named(draft, characters, self.skill, insist=self.untrained)
        for character in characters:
            event = Ruled(character.who, skill, self.ruling, valid_text(self.text))
            draft.emit(event, secret=self.secret)
