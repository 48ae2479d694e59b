"""What the pipeline asks of an engine."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol


class Request(NamedTuple):
    text: str
    target: str
    variety: str = ""
    """The text's code, for an engine that `needs_variety`."""
    cautious: bool = False
    """Search more widely and forbid repeats: slower, for a sentence whose first output failed its checks."""


class Hypothesis(NamedTuple):
    text: str
    confidence: float = 0.0
    """Mean log probability of a token."""
    finished: bool = True


class Engine(Protocol):
    targets: Collection[str]
    needs_variety: bool

    def count_tokens(self, text: str) -> int: ...

    def translate(self, requests: Sequence[Request]) -> list[list[Hypothesis]]:
        """At least one hypothesis for each request, best first."""
        ...
