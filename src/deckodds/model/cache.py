"""The folder for what can be made again. Deleting it loses nothing but time."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """It may not exist yet, and may not be writable."""
    if chosen := os.environ.get("DECKODDS_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("deckodds", appauthor=False)
