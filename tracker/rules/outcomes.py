"""How a check can turn out."""

from typing import Literal, get_args

Outcome = Literal["critical_success", "success", "partial", "failure", "critical_failure"]
# The best first.
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES: tuple[Outcome, ...] = ("critical_success", "success")
FAILURES: tuple[Outcome, ...] = ("failure", "critical_failure")
