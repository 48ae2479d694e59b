"""Files from the Hugging Face hub. Only commands that were asked to download come here."""

from collections.abc import Iterator
from contextlib import contextmanager

from lahjat.errors import ModelError


def download_file(repository: str, name: str) -> str:
    from huggingface_hub import hf_hub_download

    with _explained(repository):
        return hf_hub_download(repository, name)


@contextmanager
def _explained(repository: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client's errors come from several libraries, and share no class
        raise ModelError(f"cannot download {repository}: {str(error).strip().splitlines()[0]}") from error
