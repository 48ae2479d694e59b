"""An engine that answers a repeated request from memory."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from concurrent.futures import Future

from lahjat.engines.base import Engine, Hypothesis, Request


class RememberingEngine:
    """Keeps the last `capacity` requests, or all if it is None. Threads that ask for the same one share the work."""

    def __init__(self, engine: Engine, capacity: int | None) -> None:
        self._engine, self._capacity = engine, capacity
        self.targets, self.needs_variety = engine.targets, engine.needs_variety
        self._answers: OrderedDict[Request, Future[list[Hypothesis]]] = OrderedDict()
        self._lock = threading.Lock()

    def count_tokens(self, text: str) -> int:
        return self._engine.count_tokens(text)

    def translate(self, requests: Sequence[Request]) -> list[list[Hypothesis]]:
        with self._lock:
            new = {request: Future[list[Hypothesis]]() for request in requests if request not in self._answers}
            self._answers.update(new)
            answers = [self._answers[request] for request in requests]
            for request in requests:
                self._answers.move_to_end(request)
            while self._capacity is not None and len(self._answers) > self._capacity:
                self._answers.popitem(last=False)
        try:
            for answer, hypotheses in zip(new.values(), self._engine.translate(list(new)), strict=True):
                answer.set_result(hypotheses)
        except BaseException as error:
            with self._lock:
                for request, answer in new.items():
                    self._answers.pop(request, None)
                    if not answer.done():
                        answer.set_exception(error)
            raise
        return [answer.result() for answer in answers]
