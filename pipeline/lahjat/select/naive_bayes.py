"""Gaussian Naive Bayes that says which of two candidates wins, from the difference of their features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
SMOOTHING = 1e-9


@dataclass(frozen=True)
class PairwiseNaiveBayes:
    """The two classes mirror each other: the same variances, and opposite means.

    Naive Bayes takes its features to be independent, and measures of agreement are far from that. They are therefore
    turned onto uncorrelated axes first.
    """

    axes: Array
    means: Array
    """Along each axis, of the winner's features less the loser's."""
    variances: Array

    @classmethod
    def fit(cls, differences: Array, weights: Array, shrinkage: Array) -> "PairwiseNaiveBayes":
        """`differences` are the winners' features less the losers'. `shrinkage` widens each feature's variance."""
        spread = np.sqrt((differences**2).mean(axis=0) + SMOOTHING)
        scaled = differences / spread
        variances, axes = np.linalg.eigh(scaled.T @ scaled / len(scaled) + np.diag(shrinkage))
        return cls(axes / spread[:, None], np.average(scaled @ axes, axis=0, weights=weights), variances)

    def log_odds(self, features: Array) -> Array:
        """The difference of two rows' results is the log odds that the first wins."""
        odds: Array = 2 * (features @ self.axes) @ (self.means / self.variances)
        return odds
