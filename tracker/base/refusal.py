"""The one kind of error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A request that was not carried out. The message names the cause and the way out."""


@contextmanager
def refusing_os_errors(attempt: str, way_out: str = "") -> Iterator[None]:
    """Turn a failed system call into "Could not <attempt>: <cause>. <way out>"."""
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"Could not {attempt}: {error.strerror or error}. {way_out}".strip()
        ) from error
