"""The reply to one of the page's messages, whatever becomes of the job."""

import traceback
from typing import Any

from deckodds.model.errors import NeedsInstallError
from deckodds.model.run import CancelledError, Run
from deckodds.site.running.elsewhere import refusal_with_command
from deckodds.web.messages import reply_to


def reply_in_browser(route: str, body: dict[str, Any], run: Run) -> dict[str, Any]:
    try:
        return reply_to(route, body, run)
    except CancelledError:
        return {"refusal": {"message": "Cancelled."}}
    except NeedsInstallError as error:
        message = str(error)
    except (MemoryError, RecursionError):
        message = "This needs more memory than the browser gives."
    except Exception:
        traceback.print_exc()
        message = "The engine failed on this in the browser. Its console says why."
    return {"refusal": refusal_with_command(message, route, body)}
