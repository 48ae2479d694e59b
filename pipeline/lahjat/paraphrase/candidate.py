"""One way of saying a dialect word or phrase in MSA."""

from typing import NamedTuple


class Candidate(NamedTuple):
    text: str
    score: float
    """A base-10 log probability, more or less."""
    reasons: tuple[str, ...] = ()
