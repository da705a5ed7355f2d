"""The one kind of error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Refusal(Exception):
    """A request that was not carried out. The message names the cause and the way out."""


@contextmanager
def refusing_os_errors(attempt: str, way_out: str = "") -> Iterator[None]:
    """Turn a failed system call into "Could not <attempt>: <cause>. <way out>"."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {attempt}: {_cause(error)}. {way_out}".strip()) from error


def _cause(error: OSError) -> str:
    """A file that is plainly there, as a link, needs more than "No such file"."""
    path = error.filename
    if isinstance(error, FileNotFoundError) and path and Path(path).is_symlink():
        return f"it is a link to {Path(path).readlink()}, which is not there"
    return error.strerror or str(error)
