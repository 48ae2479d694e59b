"""An engine from its name or folder."""

from pathlib import Path

from lahjat.engines.base import Engine
from lahjat.errors import OptionError
from lahjat.options import EMBEDDED
from lahjat.storage import MODELS


def load_engine(name: str | Path, *, workers: int) -> Engine:
    from lahjat.engines.tagged import TaggedEngine  # CTranslate2 takes a quarter of a second to import

    return TaggedEngine(engine_folder(name), workers=workers)


def engine_folder(name: str | Path) -> Path:
    if name == EMBEDDED:
        return MODELS / "engine"
    if not Path(name).is_dir():
        raise OptionError(f"unknown engine {str(name)!r}; give '{EMBEDDED}' or the folder of an exported engine")
    return Path(name)
