"""How checks read in the log."""

from tracker.base.lines import Line, Piece, joined
from tracker.campaign.events import Arithmetic, Check, Opposed
from tracker.rules.modifiers import Modifier
from tracker.rules.outcomes import Outcome

OUTCOME_TONES: dict[Outcome, str] = {
    "critical_success": "good",
    "success": "good",
    "partial": "warn",
    "failure": "bad",
    "critical_failure": "bad",
}


def outcome_piece(outcome: Outcome, name: str) -> Piece:
    return name.upper(), f"{OUTCOME_TONES[outcome]} bold"


def check_line(check: Check) -> Line:
    line = [*_attempt(check), outcome_piece(check.outcome, check.outcome_name)]
    asides: list[Line] = [[(", ".join(f"{option} {name}" for name, option in check.choices), "")]]
    asides += [[(f"stakes: {check.stakes}", "note")]] if check.stakes else []
    asides += [[(warning, "warn")] for warning in check.warnings]
    return joined([line, *(aside for aside in asides if aside[0][0])])


def verdict_line(event: Opposed) -> Line:
    if event.winner:
        return [(f"{event.winner.name} WINS", "good bold")]
    if event.verdict == "nobody":
        return [("both fail, so nobody wins", "bad")]
    return [("a tie, for the GM to rule on", "warn")]


def opposed_lines(event: Opposed) -> list[Line]:
    first, second = event.first, event.second
    head: Line = [(first.who.name, "name"), (f", {first.skill}, against ", "")]
    head += [(second.who.name, "name"), (f", {second.skill}: ", ""), *verdict_line(event)]
    if stakes := first.stakes or second.stakes:
        head = joined([head, [(f"stakes: {stakes}", "note")]])
    if not (first.arithmetic and second.arithmetic):
        return [head]
    if ratio := event.ratio:
        terms = [_term(it) for it in first.arithmetic.modifiers]
        terms += [
            f"{-it.value:+} {second.who.name}'s {it.label}" for it in second.arithmetic.modifiers
        ]
        total = f" {' '.join(terms)} = {ratio.total}" if terms else ""
        scores = f"{ratio.scores[0]} against {ratio.scores[1]}"
        line: Line = [(f"By ratio, {scores}: {ratio.face}{total} vs {ratio.target}", "dim")]
        warnings = ([(warning, "warn")] for warning in (*first.warnings, *second.warnings))
        return [head, joined([line, *warnings])]
    return [head, _side(first, first.arithmetic), _side(second, second.arithmetic)]


def _sum_text(facts: Arithmetic) -> str:
    """Such as `17 -2 Wounded -2 Hard = 13 vs 10`."""
    dice = str(facts.natural)
    if len(facts.dice) > 1:
        faces = " ".join(str(face) for face in facts.dice)
        dice = " ".join(filter(None, (f"[{faces}]", facts.kept, dice)))
    terms = [f"{facts.bonus:+}"] if facts.bonus else []
    terms += [_term(modifier) for modifier in facts.modifiers if modifier.kind == "flat"]
    others = ", ".join(str(modifier) for modifier in facts.modifiers if modifier.kind != "flat")
    if facts.under:
        text = f"{dice} vs {facts.target}" + (f" (with {' '.join(terms)})" if terms else "")
    else:
        text = f"{dice} {' '.join(terms)} = {facts.total}" if terms else dice
        text += "" if facts.target is None else f" vs {facts.target}"
    return f"{text} with {others}" if others else text


def _term(modifier: Modifier) -> str:
    return f"{modifier.value:+} {modifier.label}"


def _attempt(check: Check) -> Line:
    facts = check.arithmetic
    if facts is None:
        return [(check.who.name, "name"), (f", {check.skill}: ", "")]
    notes = ["untrained"] if facts.untrained else []
    if facts.difficulty and not any(it.source == "difficulty" for it in facts.modifiers):
        notes.append(facts.difficulty.replace("-", " "))
    notes += [f"without {label}" for label in facts.left_out]
    aside = f" ({', '.join(notes)})" if notes else ""
    bonus = f" {facts.bonus:+}" if facts.bonus else ""
    return [
        (check.who.name, "name"),
        (f", {check.skill}{bonus}{aside}: ", ""),
        (f"{_sum_text(facts)} → ", "dim"),
    ]


def _side(check: Check, facts: Arithmetic) -> Line:
    margin = "" if facts.margin is None else f" by {abs(facts.margin)}"
    line = [*_attempt(check), (check.outcome_name.lower() + margin, OUTCOME_TONES[check.outcome])]
    return joined([line, *([(warning, "warn")] for warning in check.warnings)])
