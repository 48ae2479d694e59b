"""The models of one translator, each loaded when it is first needed."""

import copy
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from lahjat.engines.base import Engine
from lahjat.engines.loading import engine_folder, load_engine
from lahjat.engines.remembering import RememberingEngine
from lahjat.identify.identifier import Identifier
from lahjat.lm.ngram import LanguageModel
from lahjat.morphology.segmenter import Segmenter
from lahjat.options import EMBEDDED
from lahjat.parallel import usable_cores
from lahjat.paraphrase.arabizi import Transliterator
from lahjat.paraphrase.paraphraser import Paraphraser
from lahjat.paraphrase.rulebook import Rulebook
from lahjat.select.features import Describer
from lahjat.select.selector import Selector
from lahjat.storage import LANGUAGE_MODELS, MODELS
from lahjat.varieties import STANDARD_TARGETS

REMEMBERED_REQUESTS = 20_000

Model = TypeVar("Model")
Folder = str | Path


class Models:
    def __init__(
        self,
        engine: Folder | Engine = EMBEDDED,
        *,
        selector: Folder | None = None,
        rules: Sequence[Folder] = (),
        identifier: Folder | None = None,
        segmenter: Folder | None = None,
        lm: Folder | None = None,
        paraphrases: int = 1,
    ) -> None:
        self.paraphrases = paraphrases
        """How many paraphrases of a sentence the pivot hands to the engine."""
        self.rulebook = Rulebook(list(map(Path, rules)))
        self._engine = engine_folder(engine) if isinstance(engine, str | Path) else engine
        self._loaded: dict[str, Any] = {}
        self._lock = threading.RLock()
        # The user's own are loaded now, so that a wrong folder is reported whether or not the text needs it.
        self._selector = Selector.load(Path(selector)) if selector else None
        own = ("identifier", Identifier, identifier), ("segmenter", Segmenter, segmenter), ("msa", LanguageModel, lm)
        self._loaded.update({name: load(Path(folder)) for name, load, folder in own if folder})

    def with_engine(self, name: str) -> "Models":
        """The same models around another engine."""
        other = copy.copy(self)
        other._engine = engine_folder(name)
        return other

    @property
    def engine(self) -> Engine:
        if not isinstance(folder := self._engine, Path):
            return folder
        return self._once(
            f"engine {folder}",
            lambda: RememberingEngine(load_engine(folder, workers=usable_cores()), REMEMBERED_REQUESTS),
        )

    @property
    def identifier(self) -> Identifier:
        return self._once("identifier", lambda: Identifier(MODELS / "identifier"))

    @property
    def segmenter(self) -> Segmenter:
        return self._once("segmenter", lambda: Segmenter(MODELS / "segmenter"))

    @property
    def msa_model(self) -> LanguageModel:
        return self._language_model("msa")

    @property
    def paraphraser(self) -> Paraphraser:
        return self._once(
            "paraphraser", lambda: Paraphraser(self.rulebook, self.msa_model, self.segmenter, self.identifier.words)
        )

    @property
    def transliterator(self) -> Transliterator:
        def load() -> Transliterator:
            words, letters = self._language_model("dialect"), self._language_model("letters")
            return Transliterator(self.rulebook, words, letters, self.identifier)

        return self._once("transliterator", load)

    @property
    def describer(self) -> Describer:
        return Describer(self.identifier.words, self.msa_model, self._language_model("dialect"))

    def selector(self, target: str) -> Selector | None:
        """None for a dialect, unless the user trained one."""
        if self._selector:
            self._selector.check_target(target)
            return self._selector
        folder = MODELS / "selectors" / target
        return self._once(f"selector {target}", lambda: Selector.load(folder)) if target in STANDARD_TARGETS else None

    def _language_model(self, name: str) -> LanguageModel:
        return self._once(name, lambda: LanguageModel(LANGUAGE_MODELS / name))

    def _once(self, name: str, load: Callable[[], Model]) -> Model:
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = load()
        return cast(Model, self._loaded[name])
