"""What could come next on a command line, by the parts that its verb is declared with."""

import re
from collections.abc import Iterable

from tracker.base.matching import exact, starting_with
from tracker.base.refusal import Refusal
from tracker.campaign.state import State
from tracker.language.grammar import InnerCommand, Part, TwoSides, keywords_of
from tracker.language.verbs import VERBS, Verb, form_for
from tracker.language.words import VERSUS, quote
from tracker.rules.pack import Pack

# Unlike in a whole command, the last word may have a quote that is still open.
_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')
_OPTION = re.compile(r"\w+=")


def completions(state: State, pack: Pack, line: str) -> list[str]:
    """Whole lines: this one with its last word completed in each possible way."""
    start = start_of_last_word(line)
    # An option's name, or the names so far in a list of them.
    lead = re.match(r'\w+=|[^"]*,|', line[start:])
    prefix = lead[0] if lead else ""
    typed = line[start + len(prefix) :].replace('"', "")
    names = list(_candidates(state, pack, _WORD.findall(line[:start]), prefix))
    matches = starting_with(typed, names) if typed else list(dict.fromkeys(names))
    return [line[:start] + prefix + _as_word(name) for name in matches]


def usage_for(line: str) -> str:
    """Of each form that the line could still become."""
    name, *words = _WORD.findall(line) or [""]
    return " or ".join(form.usage for form in _possible_forms(name, words))


def start_of_last_word(line: str) -> int:
    """After a space, that is the word yet to be typed."""
    starts = (word.start() for word in _WORD.finditer(line) if word.end() == len(line))
    return next(starts, len(line))


def _as_word(name: str) -> str:
    return quote(name) if re.search(r'[\s"]|=.', name) else name


def _candidates(state: State, pack: Pack, before: list[str], prefix: str) -> Iterable[str]:
    if not before:
        return VERBS
    name, *words = before
    return (
        candidate
        for form in _possible_forms(name, words)
        for candidate in _candidates_in(form, state, pack, words, prefix)
    )


def _possible_forms(name: str, words: list[str]) -> list[Verb]:
    """All of them, unless the words so far call for a special one."""
    forms = VERBS.get(exact(name, VERBS) or "", [])
    if len(forms) < 2 or not words:
        return forms
    try:
        form = form_for(forms, " ".join(words))
    except Refusal:
        return forms
    return [form] if form.when or form.kinds else forms


def _candidates_in(
    form: Verb, state: State, pack: Pack, words: list[str], prefix: str
) -> Iterable[str]:
    if words and any(isinstance(part, InnerCommand) for part in form.parts):
        return _candidates(state, pack, words[1:], prefix)
    if VERSUS in words and any(isinstance(part, TwoSides) for part in form.parts):
        words = words[len(words) - words[::-1].index(VERSUS) :]
    part = _part_at_cursor(form, pack, words, prefix)
    if part and part.suggest:
        return part.suggest(state, pack)
    return () if prefix else keywords_of(form.parts, pack)


def _part_at_cursor(form: Verb, pack: Pack, words: list[str], prefix: str) -> Part | None:
    parts = [leaf for part in form.parts for leaf in part.leaves()]
    if prefix.endswith("="):
        return next((part for part in parts if exact(prefix, part.keywords(pack))), None)
    positional = [part for part in parts if part.is_positional]
    position = len([word for word in words if not _OPTION.match(word)])
    return positional[position] if position < len(positional) else None
