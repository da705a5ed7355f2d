"""Notes, plain rolls, undo, the end of a session, and questions that log nothing."""

from itertools import groupby

from tracker.base.lines import plain
from tracker.base.refusal import Refusal
from tracker.base.text import shorten, valid_name, valid_text
from tracker.campaign import events as ev
from tracker.campaign.overview import overview
from tracker.campaign.state import State
from tracker.commands.answers import state_answer
from tracker.commands.draft import Draft
from tracker.commands.verbs import VERBS, Answer, Verb, verb, verb_named
from tracker.commands.words import Words, first_word
from tracker.rules.loading import Rules

TOPIC = "The log"
TOPICS = ("Characters", "Sheets", "Health", "Conditions", "Scenes", "Checks", "Time and turns")


@verb(TOPIC, "note TEXT", "Logs the rest of the line, as typed.")
def note(draft: Draft, words: Words) -> None:
    draft.emit(ev.Noted(_note_text(words)))


@verb("Secrets", "secret TEXT", "Logs the rest of the line for the GM alone.")
def secret(draft: Draft, words: Words) -> None:
    draft.emit(ev.Noted(_note_text(words)), secret=True)


def _note_text(words: Words) -> str:
    text = valid_text(words.as_typed())
    if not text:
        raise words.refusal("TEXT is missing.")
    return text


@verb(TOPIC, "roll DICE [secret]", "Rolls dice, such as 2d6+3, and logs them.")
def roll(draft: Draft, words: Words) -> Answer:
    is_secret = words.flag("secret")
    _, rolled = draft.amount(f"{words.next('DICE')} {words.text()}")
    if rolled is None:
        raise words.refusal("That has no dice in it.")
    draft.emit(ev.DiceRolled(rolled), secret=is_secret)
    return {"dice": list(rolled.faces), "total": rolled.total}


def gist(entry: ev.Entry) -> str:
    return shorten(entry.text.partition("\n")[0], 100)


@verb(TOPIC, "undo", "Takes back the last action of this session.", stands_alone=True)
def undo(draft: Draft, words: Words) -> Answer:
    if not draft.history.done:
        raise Refusal(f"There is nothing to undo in session {draft.history.session}.")
    target = draft.history.done[-1]
    draft.emit(ev.Retracted("undo", target.id, gist(target)), secret=True)
    return {"undone": target.id}


@verb(TOPIC, "redo", "Does again what was last undone.", stands_alone=True)
def redo(draft: Draft, words: Words) -> Answer:
    if not draft.history.redoable:
        raise Refusal("There is nothing to redo.")
    target = draft.history.redoable[-1]
    draft.emit(ev.Retracted("redo", target.id, gist(target)), secret=True)
    return {"redone": target.id}


@verb(
    TOPIC,
    "end-session [TITLE]",
    "Closes the session; the next starts from the same state. `undo` reopens it while the next "
    "is empty.",
    stands_alone=True,
)
def end_session(draft: Draft, words: Words) -> Answer:
    typed = words.as_typed()
    quoted, rest = first_word(typed)
    title = quoted if typed.startswith('"') and not rest else typed
    draft.emit(ev.SessionEnded(draft.history.session, title and valid_name(title, "title")))
    return {"session": draft.history.session + 1}


@verb(TOPIC, "show", "Gives the state now.", logs=False)
def show(draft: Draft, words: Words) -> Answer:
    return shown(draft.campaign, draft.rules, draft.history.session, draft.state)


def shown(campaign: str, rules: Rules, session: int, state: State) -> Answer:
    text = "\n".join(map(plain, overview(campaign, rules.pack, session, state)))
    return state_answer(campaign, rules, session, state) | {"text": text}


@verb(TOPIC, "help [VERB]", "Lists the commands, or explains one.", logs=False)
def help_(draft: Draft, words: Words) -> Answer:
    if typed := words.maybe():
        found = verb_named(typed)
        return {"text": f"{found.usage}\n  {found.summary}"}
    lines = []
    for topic, verbs in verbs_by_topic().items():
        lines += [f"{topic}:", *(f"  {it.usage}" for it in verbs)]
    return {"text": "\n".join([*lines, "`help VERB` explains one."])}


def verbs_by_topic() -> dict[str, list[Verb]]:
    order = (*TOPICS, "Secrets", TOPIC)
    verbs = sorted(VERBS.values(), key=lambda it: order.index(it.topic))
    return {topic: list(group) for topic, group in groupby(verbs, key=lambda it: it.topic)}
