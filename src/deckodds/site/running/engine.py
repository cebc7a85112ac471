"""Answering the page's messages, one at a time, as text."""

import json
import sys
import time
import traceback
from typing import Any, Protocol

from deckodds.model.errors import NeedsInstallError
from deckodds.model.run import CancelledError, Run
from deckodds.site.running.elsewhere import refusal_with_command
from deckodds.site.running.later_packs import DownloadError, LaterPacks
from deckodds.web.messages import reply_to

_REPORT_SECONDS = 0.05  # Between two looks at whether the page has cancelled a job.
_NO_DOWNLOAD = {
    "message": "A part of the engine could not be downloaded.",
    "fix": "Check your connection. If the site has just changed, reload the page.",
    "passing": True,
}


class Worker(Protocol):
    """What scripts/worker.js offers."""

    def download(self, file: str) -> Any:
        """A file's bytes, or none at all if it cannot be had."""

    def report(self, task: str, share: float) -> bool:
        """Tell the page how far the job has got. True if the page has cancelled it."""


class Engine:
    def __init__(self, worker: Worker, later_packs: str) -> None:
        self._worker, self._reported = worker, 0.0
        packs = LaterPacks(json.loads(later_packs), lambda file: worker.download(file).to_bytes())
        sys.meta_path.insert(0, packs)

    def answer(self, route: str, body: str) -> str:
        self._reported = time.monotonic()
        return json.dumps(self._reply(route, json.loads(body)), allow_nan=False)

    def _reply(self, route: str, body: dict[str, Any]) -> dict[str, Any]:
        try:
            return reply_to(route, body, Run(progress=self._progress))
        except CancelledError:
            return {"refusal": {"message": "Cancelled."}}
        except DownloadError:
            return {"refusal": _NO_DOWNLOAD}
        except NeedsInstallError as error:
            message = str(error)
        except (MemoryError, RecursionError):
            message = "This needs more memory than the browser gives."
        except Exception:
            traceback.print_exc()
            message = "The engine failed on this in the browser. Its console says why."
        return {"refusal": refusal_with_command(message, route, body)}

    def _progress(self, task: str, share: float) -> None:
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            if self._worker.report(task, share):
                raise CancelledError
            self._reported = time.monotonic()
