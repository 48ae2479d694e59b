"""Limits on the size and the number of requests, applied before any work is done."""

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lahjat.server.parameters import MOST_BODY_BYTES

TOO_LARGE = f"the request is over the limit of {MOST_BODY_BYTES // 10**6} MB"


class Guard:
    def __init__(self, app: ASGIApp, most_requests: int) -> None:
        self._app, self._room = app, most_requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Message:  # a chunked body declares no length
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MOST_BODY_BYTES:
                raise HTTPException(413, TOO_LARGE)
            return message

        if scope.get("method") != "POST":
            await self._app(scope, receive, send)
        elif int(Headers(scope=scope).get("content-length", 0)) > MOST_BODY_BYTES:
            await JSONResponse({"error": TOO_LARGE}, 413)(scope, receive, send)
        elif not self._room:
            await JSONResponse({"error": "the server is busy; try again"}, 429, {"Retry-After": "1"})(
                scope, receive, send
            )
        else:
            self._room -= 1
            try:
                await self._app(scope, counted, send)
            finally:
                self._room += 1
