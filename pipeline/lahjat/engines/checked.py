"""Translation that checks each output, and tries other ways until one passes."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lahjat.engines.base import Engine, Hypothesis, Request
from lahjat.text.checks import SLOT, Fault, find_faults, harm
from lahjat.text.layout import MOST_SLOTS, has_words, slot
from lahjat.text.numbers import NUMBER
from lahjat.text.sentences import middle_cut

_SLOT_OR_NUMBER = re.compile(f"{SLOT.pattern}|{NUMBER.pattern}")
_UNUSABLE = {Fault.SPAN, Fault.EMPTY, Fault.LOOP}


class Checked(NamedTuple):
    text: str
    confidence: float = 0.0
    faults: tuple[Fault, ...] = ()
    """What is still wrong with `text`."""
    mended: tuple[Fault, ...] = ()
    """What was wrong with the engine's first choice, and no longer is."""
    alternatives: tuple[Hypothesis, ...] = ()
    """The first search's hypotheses."""


def translate_checked(engine: Engine, texts: Sequence[tuple[str, str]], target: str) -> list[Checked]:
    """An output for each normalised text and its variety, with all its slots and numbers, whatever the engine did."""
    # Without a variety, a paraphrase that changed nothing is the same request as its source.
    requests = [Request(text, target, variety if engine.needs_variety else "") for text, variety in texts]
    searches = engine.translate(requests)
    outputs = list(map(_least_faulty, requests, searches))
    for retry in _search_cautiously, _translate_in_fragments:
        if failed := [number for number, output in enumerate(outputs) if output.faults]:
            for number, found in zip(failed, retry(engine, [requests[n] for n in failed]), strict=True):
                outputs[number] = min(outputs[number], _least_faulty(requests[number], found), key=_harm)
    return [
        output._replace(mended=_mended(request, found[0], output), alternatives=tuple(found))
        for request, found, output in zip(requests, searches, outputs, strict=True)
    ]


def _check(request: Request, hypothesis: Hypothesis) -> Checked:
    faults = find_faults(request.text, hypothesis.text, request.target, finished=hypothesis.finished)
    return Checked(hypothesis.text, hypothesis.confidence, tuple(faults))


def _harm(output: Checked) -> list[bool]:
    return harm(output.faults)


def _least_faulty(request: Request, hypotheses: Sequence[Hypothesis]) -> Checked:
    checked = []
    for hypothesis in hypotheses:
        checked.append(_check(request, hypothesis))
        if not checked[-1].faults:
            break
    return min(checked, key=_harm)


def _mended(request: Request, first: Hypothesis, output: Checked) -> tuple[Fault, ...]:
    if first.text == output.text:
        return ()
    return tuple(fault for fault in _check(request, first).faults if fault not in output.faults)


def _search_cautiously(engine: Engine, requests: Sequence[Request]) -> Iterator[list[Hypothesis]]:
    """A wider search without repeats, with numbers hidden in the free slots."""
    hidden = [_hide_numbers(request.text) for request in requests]
    searches = engine.translate(
        [r._replace(text=text, cautious=True) for r, (text, _) in zip(requests, hidden, strict=True)]
    )
    for (_, numbers), found in zip(hidden, searches, strict=True):
        yield [hypothesis._replace(text=_show_numbers(hypothesis.text, numbers)) for hypothesis in found]


def _hide_numbers(text: str) -> tuple[str, dict[str, str]]:
    free = [slot(number) for number in range(MOST_SLOTS) if slot(number) not in text]
    numbers: dict[str, str] = {}

    def hide(number: re.Match[str]) -> str:
        if not free:
            return number[0]
        numbers[free[0]] = number[0]
        return free.pop(0)

    return NUMBER.sub(hide, text), numbers


def _show_numbers(text: str, numbers: dict[str, str]) -> str:
    # A slot that came out twice stays a slot, and fails the check.
    return SLOT.sub(lambda found: numbers.get(found[0], found[0]) if text.count(found[0]) == 1 else found[0], text)


def _translate_in_fragments(engine: Engine, requests: Sequence[Request]) -> Iterator[list[Hypothesis]]:
    """The words between slots and numbers, each run on its own. A run that still fails is kept as it was written."""
    fragments = [[request._replace(text=text) for text in _fragments(request.text)] for request in requests]
    wanted = list(dict.fromkeys(part for parts in fragments for part in parts if has_words(part.text)))
    searches = engine.translate(wanted)
    outputs = {part: _least_faulty(part, found) for part, found in zip(wanted, searches, strict=True)}
    usable = {part: output for part, output in outputs.items() if not _UNUSABLE.intersection(output.faults)}
    for parts in fragments:
        done = [usable.get(part, Checked(part.text)) for part in parts]
        inner = [output.text.rstrip(". ") or output.text for output in done[:-1]]
        yield [Hypothesis(" ".join([*inner, done[-1].text]), min(output.confidence for output in done))]


def _fragments(text: str) -> list[str]:
    # Whole words are set aside, so that a time or a date stays in one piece.
    words = SLOT.sub(r" \g<0> ", text).split()
    words = [part for word in words for part in (_apart_from_numbers(word) if _SLOT_OR_NUMBER.search(word) else [word])]
    parts = [" ".join(run) for _, run in groupby(words, key=lambda word: bool(_SLOT_OR_NUMBER.search(word)))]
    if len(parts) == 1 and len(words) > 3:
        cut = middle_cut(text, 0, len(text))
        return [text[:cut].strip(), text[cut:].strip()]
    return parts or [text]


def _apart_from_numbers(word: str) -> list[str]:
    return re.sub(r"[^\W\d]+", r" \g<0> ", word).split()
