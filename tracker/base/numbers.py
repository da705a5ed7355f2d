"""Whole numbers as people type them, and the ranges that they must keep to."""

import re

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.text import shorten

_MOST_DIGITS = 20


def integer(text: str, what: str) -> int:
    """`what` starts the refusal, as in "Armour must be a whole number"."""
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?\d+", digits, re.ASCII):
        raise Refusal(f'{what} must be a whole number, not "{shorten(text)}".')
    if len(digits) > _MOST_DIGITS:
        raise Refusal(f"{what} is {shorten(text)}, which is over the limit of {limits.NUMBER:,}.")
    return int(digits)


def within(number: int, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    if not low <= number <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {number}.")
    return number


def whole_number(text: str, what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    return within(integer(text, what), what, low, high)


def is_signed(text: str) -> bool:
    return text.startswith(("+", "-", "−"))
