"""A CTranslate2 network that is told its target language by a tag, as the embedded one is."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import sentencepiece

from lahjat.engines.base import Hypothesis, Request
from lahjat.errors import ModelError
from lahjat.storage import read_manifest

PIECES = "pieces.model"
END = "</s>"
BEAM = 4
BATCH_TOKENS = 800
USUAL_SEARCH = {"beam_size": BEAM, "num_hypotheses": BEAM}
CAUTIOUS_SEARCH = {"beam_size": 8, "num_hypotheses": 8, "no_repeat_ngram_size": 3, "repetition_penalty": 1.2}


class TaggedEngine:
    def __init__(self, folder: Path, *, workers: int) -> None:
        manifest = read_manifest(folder, "engine")
        self._tags: dict[str, str] = manifest["tags"]
        self.targets: Collection[str] = self._tags.keys()
        self._positions: int = manifest["positions"]
        try:
            self._pieces = sentencepiece.SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
            # Many workers of one thread are faster than one worker of many.
            self._network = ctranslate2.Translator(
                str(folder), compute_type="int8", inter_threads=workers, intra_threads=1, max_queued_batches=-1
            )
        except (OSError, RuntimeError) as error:
            raise ModelError(f"the engine in {folder} cannot be loaded: {error}") from error

    def count_tokens(self, text: str) -> int:
        return len(self._pieces.encode(text))

    def translate(self, requests: Sequence[Request]) -> list[list[Hypothesis]]:
        sources = {
            request: [self._tags[request.target], *self._pieces.encode(request.text, out_type=str), END]
            for request in requests
        }
        pending: dict[Request, Any] = {}
        for cautious, search in (False, USUAL_SEARCH), (True, CAUTIOUS_SEARCH):
            fitting = [r for r in sources if r.cautious == cautious and len(sources[r]) <= self._positions]
            for batch in _batches(fitting, sources):
                tokens = [sources[request] for request in batch]
                pending.update(zip(batch, self._start(tokens, search), strict=True))
        found = {request: self._decode(job.result()) for request, job in pending.items()}
        # A source past the network's last position is refused whole, never cut.
        return [found.get(request, [Hypothesis("", finished=False)]) for request in requests]

    def _start(self, tokens: list[list[str]], search: dict[str, Any]) -> Any:
        return self._network.translate_batch(
            tokens,
            asynchronous=True,
            return_scores=True,
            return_end_token=True,
            max_input_length=0,
            max_decoding_length=min(3 * len(tokens[0]) + 8, self._positions),
            **search,
        )

    def _decode(self, result: Any) -> list[Hypothesis]:
        return [
            Hypothesis(self._pieces.decode_pieces(tokens).strip(), score, tokens[-1:] == [END])
            for tokens, score in zip(result.hypotheses, result.scores, strict=True)
        ]


def _batches(requests: list[Request], sources: dict[Request, list[str]]) -> Iterator[list[Request]]:
    """Batches of like length, longest first, so that the workers finish together."""
    ordered = sorted(requests, key=lambda request: -len(sources[request]))
    start = 0
    while start < len(ordered):
        size = max(1, BATCH_TOKENS // len(sources[ordered[start]]))
        yield ordered[start : start + size]
        start += size
