"""The folder for what can be made again. Deleting it loses nothing but time."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet, and may not be writable."""
    if chosen := os.environ.get("DECKODDS_CACHE"):
        # Unlike Path.expanduser, this does not raise where there is no such home.
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    from platformdirs import user_cache_path

    return user_cache_path("deckodds", appauthor=False)
