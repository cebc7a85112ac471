"""Calling a card service within its limits."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, BinaryIO

import httpx

from deckodds.model.errors import DeckOddsError
from deckodds.model.run import Run
from deckodds.model.wording import shortened
from deckodds.tcg.data.objects import CARD_DATA_BYTES

_LONGEST_WAIT = 120  # Seconds. Asked to wait for longer, it is better to stop and say so.
_TRIES = 3


class ServiceError(DeckOddsError):
    """A card service that cannot be reached, or whose reply cannot be used."""


@dataclass(frozen=True, kw_only=True)
class Service:
    name: str
    address: str
    gap: float  # Seconds between two requests.
    rest: float | None  # Seconds to wait after a 429. None where a 429 means a long ban.
    timeout: float = 30


class Client:
    def __init__(self, service: Service, run: Run) -> None:
        self._service, self._run, self._ready = service, run, 0.0
        self.task, self.share = f"Asking {service.name}", 0.0

    def json(self, path: str, body: object = None, *, empty: int | None = None) -> dict[str, Any]:
        """POST the body, or with none, GET. `empty` is the status that means nothing matched."""
        with self._reply(self._service.address.rstrip("/") + path, body, empty) as reply:
            if reply.status_code == empty:
                return {"data": []}
            try:
                found = json.loads(reply.read())
            except (ValueError, RecursionError):
                found = None
        if not isinstance(found, dict):
            raise self.failure("sent a reply that is not its usual JSON")
        return found

    def download(self, address: str, into: BinaryIO) -> None:
        with self._reply(address, None, None) as reply:
            length = reply.headers.get("Content-Length", "")
            size = int(length) if length.isdecimal() else 0
            CARD_DATA_BYTES.check(size, "The download")
            for chunk in reply.iter_bytes():
                into.write(chunk)
                CARD_DATA_BYTES.check(into.tell(), "The download")
                self._run.check(
                    "Downloading cards", reply.num_bytes_downloaded / size if size else 0
                )

    def failure(self, what: str) -> ServiceError:
        return ServiceError(
            f"{self._service.name} {what}.", "The cards already stored are safe. Try again later."
        )

    @contextmanager
    def _reply(self, address: str, body: object, allowed: int | None) -> Iterator[httpx.Response]:
        headers = {
            "User-Agent": f"deckodds/{version('deckodds')}",
            "Accept": "application/json;q=0.9,*/*;q=0.8",
        }
        try:
            for tries_left in reversed(range(_TRIES)):
                self._wait()
                with httpx.stream(
                    "GET" if body is None else "POST",
                    address,
                    json=body,
                    headers=headers,
                    timeout=self._service.timeout,
                    follow_redirects=True,
                ) as reply:
                    self._ready = time.monotonic() + self._service.gap
                    if reply.is_success or reply.status_code == allowed:
                        yield reply
                        return
                    self._back_off(reply, may_retry=tries_left > 0)
        except httpx.TimeoutException:
            raise self.failure(f"did not answer within {self._service.timeout:g} s") from None
        except (httpx.RemoteProtocolError, httpx.ReadError, httpx.DecodingError):
            raise self.failure("broke off its reply") from None
        except (httpx.HTTPError, httpx.InvalidURL) as problem:
            raise self.failure(f"cannot be reached: {shortened(str(problem))}") from None

    def _back_off(self, reply: httpx.Response, *, may_retry: bool) -> None:
        if reply.status_code != httpx.codes.TOO_MANY_REQUESTS:
            try:
                details = (
                    f": {shortened(str(json.loads(reply.read())['details']), 200).rstrip('.')}"
                )
            except (ValueError, KeyError, TypeError):
                details = ""
            raise self.failure(f"answered with status {reply.status_code}{details}")
        asked = reply.headers.get("Retry-After", "")
        rest = max(self._service.rest or 0, float(asked) if asked.isdecimal() else 0)
        if self._service.rest is None or rest > _LONGEST_WAIT or not may_retry:
            raise self.failure("has had too many requests from this address (status 429)")
        self._ready = time.monotonic() + rest

    def _wait(self) -> None:
        self._run.check(self.task, self.share)
        is_long = self._ready - time.monotonic() > self._service.gap
        task = f"Waiting, as {self._service.name} asked" if is_long else self.task
        while (left := self._ready - time.monotonic()) > 0:
            time.sleep(min(left, 0.05))
            self._run.check(task, self.share)
