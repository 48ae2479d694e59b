"""One system's answer for one sentence, and the choice among several."""

from typing import NamedTuple

from lahjat.engines.checked import Checked
from lahjat.text.checks import Fault, find_faults


class Output(NamedTuple):
    system: str
    translated: Checked
    prepared: Checked
    """What the engine was given."""
    msa: str | None = None
    rank: int = 0
    """Zero for the system's own choice, and more for its runners-up."""

    @property
    def text(self) -> str:
        return self.translated.text

    @property
    def faults(self) -> tuple[Fault, ...]:
        # What a pivot left untranslated may yet be translated by the second step.
        earlier = (fault for fault in self.prepared.faults if fault is not Fault.UNTRANSLATED)
        return tuple(dict.fromkeys([*self.translated.faults, *earlier]))

    @property
    def mended(self) -> tuple[Fault, ...]:
        return tuple(dict.fromkeys(self.translated.mended + self.prepared.mended))

    def with_runners_up(self, source: str, target: str) -> list["Output"]:
        """This output, then the other hypotheses of its search that pass the checks."""
        others = [
            Checked(other.text, other.confidence)
            for other in self.translated.alternatives
            if other.text != self.text and not find_faults(source, other.text, target, finished=other.finished)
        ]
        return [self, *(self._replace(translated=other, rank=rank) for rank, other in enumerate(others, 1))]


class Choice(NamedTuple):
    best: Output
    outputs: tuple[Output, ...]
    """Each system's own choice."""

    @property
    def msa(self) -> str | None:
        return next((output.msa for output in (self.best, *self.outputs) if output.msa is not None), None)

    @property
    def warnings(self) -> list[str]:
        """The faults that remain, and those of the first system's first output that another one avoided."""
        first, faults = self.outputs[0], self.best.faults
        mended = (fault for fault in (*first.mended, *first.faults, *self.best.mended) if fault not in faults)
        return [*map(str, faults), *(f"retried: {fault}" for fault in mended)]
