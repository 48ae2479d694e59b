"""Count how much commoner each word is in dialect than in standard text."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lahjat.identify.features import HashedTexts
from lahjat.identify.words import LEANING_UNIT, WORD_RECORD

UNSEEN_COUNT = 0.3


def word_leanings(dialect: Sequence[str], standard: Sequence[str], background: Sequence[str]) -> NDArray[np.void]:
    """Records sorted by hash. `standard` is text of the same kinds as `dialect`; `background` fills its gaps."""
    counters = [Counter(word for text in texts for word in text.split()) for texts in (dialect, standard, background)]
    words = [word for word, count in sum(counters, Counter[str]()).items() if count > 1] or ["x"]
    hashed = HashedTexts(words)
    counts = np.array([[counter[word] for word in words] for counter in counters], np.float64)
    script = hashed.in_arabic_script
    totals = np.where(
        script, counts[:, script].sum(axis=1, keepdims=True), counts[:, ~script].sum(axis=1, keepdims=True)
    )
    in_dialect, in_standard = (counts[:2] + UNSEEN_COUNT) / (totals[:2] + 1)
    in_standard = np.where(totals[2] > 0, (in_standard + counts[2] / (totals[2] + 1)) / 2, in_standard)
    records = np.zeros(len(words), WORD_RECORD)
    records["hash"] = hashed.words[hashed.word_starts]
    records["leaning"] = np.round(np.log10(in_dialect / in_standard) / LEANING_UNIT).clip(-127, 127)
    return np.sort(records, order="hash")
