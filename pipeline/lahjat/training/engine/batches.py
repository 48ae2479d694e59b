"""Examples as padded batches of like length, in an order that depends on the epoch alone."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence

from lahjat.parallel import windows
from lahjat.training.engine.examples import Example, varied
from lahjat.training.engine.network import PADDING, Batch

LONGEST_SIDE = 128
SORTED_TOGETHER = 10_000

_Pair = tuple[list[int], list[int]]


def fits(example: Example, pieces: Any) -> bool:
    """With room for the tag, a slot and the end mark."""
    return all(0 < len(pieces.encode(side)) <= LONGEST_SIDE - 4 for side in (example.source, example.reference))


def epoch_batches(
    examples: Sequence[Example], pieces: Any, tags: Mapping[str, str], batch_pieces: int, epoch: int
) -> Iterator[tuple[Batch, float]]:
    """Each batch, with the share of the epoch that is done after it."""
    rng, done = random.Random(epoch), 0
    shown = [example for example in examples for _ in range(int(example.weight + rng.random()))]
    rng.shuffle(shown)
    for window in windows(shown, SORTED_TOGETHER):
        pairs = []
        for example in window:
            source, reference = (pieces.encode(side)[:LONGEST_SIDE] for side in varied(example, rng))
            tag, end = pieces.piece_to_id(tags[example.target]), pieces.eos_id()
            pairs.append(([tag, *source, end], [*reference, end]))
        pairs.sort(key=lambda pair: (len(pair[1]) // 3, len(pair[0])))
        groups = list(windows(pairs, batch_pieces, lambda pair: len(pair[0]) + len(pair[1])))
        for group in rng.sample(groups, len(groups)):
            done += len(group)
            yield _padded(group), done / len(shown)


def _padded(pairs: Sequence[_Pair]) -> Batch:
    sides = ([torch.tensor(row) for row in side] for side in zip(*pairs, strict=True))
    return Batch(*(pad_sequence(rows, batch_first=True, padding_value=PADDING) for rows in sides))
