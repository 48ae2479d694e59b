"""The training loop, which can be stopped and resumed."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import torch

from lahjat.training.engine.batches import epoch_batches
from lahjat.training.engine.checkpoint import Position, load_checkpoint, save_checkpoint
from lahjat.training.engine.examples import Example
from lahjat.training.engine.network import Batch, Network
from lahjat.training.engine.weights import EMBEDDINGS, Weights

CHECKPOINT_SECONDS, REPORT_SECONDS = 300, 60
WARM_UP_SHARE, DECAY_SHARE = 0.04, 0.6


class Schedule(NamedTuple):
    """Training ends after `epochs` or `minutes`, whichever comes first. The rate falls to zero by then."""

    epochs: float
    minutes: float
    rate: float
    pretrained_share: float
    """Of the rate, for the encoder and the embeddings."""
    batch_pieces: int
    dropout: float


class Fitting:
    def __init__(
        self, weights: Weights, examples: Sequence[Example], schedule: Schedule, folder: Path, device: torch.device
    ) -> None:
        """Goes on from the checkpoint in `folder`, if there is one."""
        self._examples, self._schedule, self._folder = examples, schedule, folder
        self._fingerprint = _fingerprint(weights, examples, schedule)
        self._network = Network(weights, device, schedule.dropout)
        named = self._network.exact.items()
        groups = ([tensor for name, tensor in named if _is_pretrained(name) == old] for old in (False, True))
        self._optimizer = torch.optim.AdamW([{"params": g} for g in groups], betas=(0.9, 0.98), fused=True)
        saved, self.position = load_checkpoint(folder, self._fingerprint)
        for key, value in saved.items():
            name, _, kind = key.partition(":")
            if kind:
                self._optimizer.state[self._network.exact[name]][kind] = value.to(device)
            else:
                self._network.exact[name].data.copy_(value)

    def run(self, pieces: Any, tags: Mapping[str, str], report: Callable[[str], None]) -> Weights:
        torch.set_flush_denormal(True)
        began = time.monotonic() - self.position.seconds
        saved = reported = self.position.seconds
        losses = []
        try:
            for epoch, number, batch, epochs_done in self._batches(pieces, tags):
                progress = max(epochs_done / self._schedule.epochs, self.position.seconds / 60 / self._schedule.minutes)
                if progress > 1:
                    break
                losses.append(self._step(batch, progress))
                self.position = Position(epoch, number, self.position.steps + 1, seconds := time.monotonic() - began)
                if seconds - reported > REPORT_SECONDS:
                    report(f"{progress:.0%} done, step {self.position.steps:,}, loss {sum(losses) / len(losses):.3f}")
                    reported, losses = seconds, []
                if seconds - saved > CHECKPOINT_SECONDS:
                    self._save()
                    saved = seconds
        except KeyboardInterrupt:
            self._save()
            report(f"Stopped after {self.position.steps:,} steps. The same command goes on from there.")
            raise
        return {name: tensor.detach().cpu().numpy() for name, tensor in self._network.exact.items()}

    def _batches(self, pieces: Any, tags: Mapping[str, str]) -> Iterator[tuple[int, int, Batch, float]]:
        first = self.position
        for epoch in count(first.epoch):
            batches = enumerate(epoch_batches(self._examples, pieces, tags, self._schedule.batch_pieces, epoch), 1)
            for number, (batch, share) in islice(batches, first.batch if epoch == first.epoch else 0, None):
                yield epoch, number, batch, epoch + share

    def _step(self, batch: Batch, progress: float) -> float:
        rate = self._schedule.rate * min(progress / WARM_UP_SHARE, 1, (1 - progress) / DECAY_SHARE)
        for group, share in zip(self._optimizer.param_groups, (1, self._schedule.pretrained_share), strict=True):
            group["lr"] = rate * share
        torch.manual_seed(self.position.steps)  # so that a resumed run drops out what an unbroken one would
        self._optimizer.zero_grad()
        loss = self._network.loss(batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._network.exact.values(), 1.0, foreach=True)
        self._optimizer.step()
        return loss.item()

    def _save(self) -> None:
        exact, state = self._network.exact, self._optimizer.state
        moments = {f"{name}:{kind}": value for name, tensor in exact.items() for kind, value in state[tensor].items()}
        save_checkpoint(self._folder, exact | moments, self.position, self._fingerprint)


def _is_pretrained(name: str) -> bool:
    return name.startswith("encoder") or name == EMBEDDINGS


def _fingerprint(weights: Weights, examples: Sequence[Example], schedule: Schedule) -> str:
    digest = hashlib.sha256(weights[EMBEDDINGS].tobytes())
    for item in schedule, *examples:
        digest.update(repr(tuple(item)).encode())
    return digest.hexdigest()
