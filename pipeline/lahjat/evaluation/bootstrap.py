"""Confidence intervals and paired significance by resampling sentences (Koehn 2004)."""

import numpy as np
from numpy.typing import NDArray

from lahjat.evaluation.metrics import Metric, Statistics

RESAMPLES, SEED = 1000, 12345
SIGNIFICANCE = 0.05
FEWEST_SENTENCES = 10


class Bootstrap:
    """Every system is scored on the same resamples, which is what pairs the test."""

    def __init__(self, metric: Metric, statistics: Statistics) -> None:
        systems, sentences, _ = statistics.shape
        rng = np.random.default_rng(SEED)
        by_sentence = statistics.swapaxes(0, 1).reshape(sentences, -1)
        draws = (np.bincount(rng.integers(sentences, size=sentences), minlength=sentences) for _ in range(RESAMPLES))
        totals = np.array([counts @ by_sentence for counts in draws]).reshape(RESAMPLES, systems, -1)
        self._too_few = sentences < FEWEST_SENTENCES
        self.scores = [metric.score(system) for system in statistics]
        self._resampled: list[NDArray[np.float64]] = [metric.scores(totals[:, system]) for system in range(systems)]

    def interval(self, system: int) -> tuple[float, float]:
        low, high = np.percentile(self._resampled[system], [50 * SIGNIFICANCE, 100 - 50 * SIGNIFICANCE])
        return float(low), float(high)

    def p_value(self, one: int, other: int) -> float:
        """Two-sided: how often chance alone, with the true difference taken out, gives one as large. 1 for equals."""
        differences = self._resampled[one] - self._resampled[other]
        observed = abs(self.scores[one] - self.scores[other])
        as_large = np.abs(differences - differences.mean()) >= observed - 1e-12
        # With a handful of sentences the resamples barely differ, and prove nothing.
        return 1.0 if self._too_few else (int(as_large.sum()) + 1) / (RESAMPLES + 1)
