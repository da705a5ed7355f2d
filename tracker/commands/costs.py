"""What a partial costs, and how that bites."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import exact, pick
from tracker.base.refusal import Refusal
from tracker.base.text import key, listed, shorten, title, valid_name, valid_text
from tracker.campaign import events as ev
from tracker.campaign.state import Character, Cost, Debt
from tracker.commands import clocks, effects, health, turns
from tracker.commands.conditions import new_condition, start_course, take_skill
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named
from tracker.commands.scenes import everyone_or, new_consequence
from tracker.commands.sheets import change_resource
from tracker.commands.verbs import Answer, verb
from tracker.commands.words import Words, is_signed, whole_number
from tracker.rules.pack import Pack

TOPIC = "Checks"


@verb(
    TOPIC,
    "cost KIND [TEXT] [mod=±N] [skill=S] [for=SPAN] [damage=AMOUNT] [harm=LEVEL] [condition=NAME] "
    "[as=NAME] [onset=SPAN] [then=CONDITION] "
    "[tick=CLOCK[:N]] [spend=RESOURCE[:N]] [time=SPAN] [on=WHO] [check=ID] [who=WHO] [pierce] "
    "[secret] [own] [untrained]",
    "Pays the latest cost owed, or that of check= and who=. mod= makes a consequence named TEXT, "
    "or as=; with condition=, as=, onset= and then= are the condition's. "
    "It falls on the one who rolled, unless on=. `cost none` declines it.",
)
def cost(draft: Draft, words: Words) -> Answer:
    typed = words.next("KIND")
    debt = _debt(draft, words.option("check"), words.option("who"))
    debtor = draft.state.characters[debt.who]
    answer: Answer = {"who": debtor.name, "check": debt.check}
    if exact(typed, ["none"]):
        stands = draft.pack.costs.declined
        draft.emit(ev.CostSettled(debtor.who, debt, "declined", stands=stands), secret=debt.secret)
        return answer | {"kind": None, "outcome": stands}
    kind = _kind(draft.pack, typed)
    if stray := words.modifiers():
        raise Refusal(f"Write mod={stray[0][0]:+} for a modifier, or put the text in quotes.")
    on = words.option("on")
    who = everyone_or(draft, on) if on else [debtor]
    skill = take_skill(draft, words, who)
    flags = words.flags_after_text("secret", "pierce", "own")
    secret = "secret" in flags or debt.secret
    paid = Cost(replace(debt, secret=secret), draft.history.session, kind, valid_text(words.text()))
    draft.emit(ev.CostSettled(debtor.who, debt, "paid", paid), secret=secret)
    if span := words.option("time"):
        turns.pass_time(draft, span)
    struck = who or [*draft.state.party(), *draft.state.npcs()]
    before_bites = len(draft.events)
    _lasting_bites(draft, words, paid, who, struck, skill, "own" in flags)
    _immediate_bites(draft, words, paid, struck, "pierce" in flags)
    if on and len(draft.events) == before_bites:
        raise Refusal("on= needs something to fall on them: mod=, damage=, condition= or spend=.")
    for typed_clock in words.options("tick"):
        clocks.advance(draft, *_counted(typed_clock, list(draft.state.clocks)))
    return answer | {"kind": kind, "outcome": "partial"}


def _debt(draft: Draft, check: str | None, who: str | None) -> Debt:
    debts = list(draft.state.debts)
    if not debts:
        raise Refusal("No cost is owed. A cost follows a partial.")
    if check:
        entry = check if "." in check else f"{draft.history.session}.{check}"
        debts = [debt for debt in debts if debt.check == entry]
    if who:
        ids = [character.id for character in characters_named(draft.state, who)]
        debts = [debt for debt in debts if debt.who in ids]
    if not debts:
        owed = (f"{draft.state.who(it.who).name} for {it.check}" for it in draft.state.debts)
        raise Refusal(f"No such cost is owed. Owed: {listed(owed)}.")
    return debts[-1]


def _kind(pack: Pack, typed: str) -> str:
    """By its name, or by one word of it: `effect` is `reduced-effect`."""
    kinds = pack.costs.kinds
    by_word = [kind for kind in kinds if key(typed) in key(kind).split()]
    return exact(typed, kinds) or (by_word[0] if len(by_word) == 1 else pick(typed, kinds, "cost"))


def _lasting_bites(
    draft: Draft,
    words: Words,
    paid: Cost,
    who: list[Character],
    struck: list[Character],
    skill: str | None,
    is_own: bool,
) -> None:
    modifier, condition, span = words.option("mod"), words.option("condition"), words.option("for")
    if (skill or span) and not (modifier or condition):
        raise Refusal("skill= and for= need mod= or condition=, for them to apply to.")
    if is_own and not condition:
        raise Refusal("own needs condition=. If it is part of the text, put that in quotes.")
    alias, onset, then = words.option("as"), words.option("onset"), words.option("then")
    if (alias and not (modifier or condition)) or ((onset or then) and not condition):
        raise Refusal("as= names what mod= or condition= makes; onset= and then= need condition=.")
    secret = paid.debt.secret
    if modifier:
        if whole_number(modifier, "mod=") and not is_signed(modifier):
            raise Refusal(f"mod= needs its sign: mod=-{modifier} hinders, mod=+{modifier} helps.")
        strength = whole_number(modifier, "mod="), draft.pack.usual_kind
        name = shorten(paid.text or title(paid.kind), limits.NAME_LENGTH)
        name = valid_name(alias) if alias and not condition else name
        effect = new_consequence(draft, name, who, strength)
        effects.start(
            draft, effects.timed(draft, replace(effect, skill=skill, secret=secret), span)
        )
    for character in struck if condition else ():
        effect = new_condition(draft, character, condition or "", None, is_own=is_own)
        # With both, skill= and for= are the consequence's, unless for= times a course.
        effect = replace(effect, secret=secret, skill=None if modifier else skill)
        start_course(draft, effect, alias, span if then or not modifier else None, onset, then)


def _immediate_bites(
    draft: Draft, words: Words, paid: Cost, struck: list[Character], pierce: bool
) -> None:
    if amount := words.option("damage"):
        health.deal(draft, struck, amount, pierce=pierce)
    elif pierce:
        raise Refusal("pierce needs damage=.")
    if level := words.option("harm"):
        name = shorten(paid.text, limits.NAME_LENGTH)
        health.deal_harm(draft, struck, level, name, secret=paid.debt.secret)
    for typed in words.options("spend"):
        for character in struck:
            name, number = _counted(typed, list(character.resources))
            name = pick(name, character.resources, f"resource of {character.name}'s called")
            if number < 1:
                raise Refusal(f"spend= takes a number from 1 up, not {number}.")
            change_resource(draft, character, name, -number)


def _counted(typed: str, names: list[str]) -> tuple[str, int]:
    """`NAME` or `NAME:N`."""
    name, colon, number = typed.rpartition(":")
    if not colon or exact(typed, names):
        return typed, 1
    return name, whole_number(number, f"The number after {name}:")
