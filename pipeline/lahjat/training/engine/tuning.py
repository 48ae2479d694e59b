"""A user's sentences, split into those to learn from and those that show what was gained."""

import random
from dataclasses import replace

from lahjat.evaluation.sets import EvaluationSet
from lahjat.text.normalize import normalize
from lahjat.training.engine.examples import Example

TESTED_SHARE, MOST_TESTED = 0.1, 500


def split_for_tuning(pairs: EvaluationSet) -> tuple[list[Example], EvaluationSet]:
    """A sentence that shares its id, source or reference with a tested one is not learned from."""
    ids = list(dict.fromkeys(segment.id for segment in pairs.segments))
    chosen = set(random.Random(0).sample(ids, min(max(int(TESTED_SHARE * len(ids)), 1), MOST_TESTED)))
    tested = [segment for segment in pairs.segments if segment.id in chosen]
    seen = {normalize(text) for segment in tested for text in (segment.source, *segment.references)}
    examples = [
        Example(normalize(segment.source), normalize(reference), pairs.target)
        for segment in pairs.segments
        for reference in segment.references
    ]
    return [example for example in examples if seen.isdisjoint(example[:2])], replace(pairs, segments=tested)
