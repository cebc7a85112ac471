"""Downloading a pack of Python code when it is first imported."""

import lzma
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from deckodds.model.errors import NeedsInstallError

# Packages that have no build for a browser, and what they are needed for.
_ABSENT = {"scipy": "Testing a shuffle", "endplay": "Double-dummy play"}


class DownloadError(Exception):
    """A pack did not arrive whole."""


class LaterPacks:
    """An entry for `sys.meta_path`. It finds nothing, but puts files where Python will look."""

    def __init__(self, files: Mapping[str, str], download: Callable[[str], bytes]) -> None:
        """`files` has each pack's file, by the module that needs it."""
        self._files, self._download = dict(files), download

    def find_spec(self, name: str, *_: Any) -> None:
        if name in _ABSENT:
            raise NeedsInstallError(f"{_ABSENT[name]} cannot run in a browser.")
        if name in self._files:
            try:
                pack = lzma.decompress(self._download(self._files[name]))
            except lzma.LZMAError:
                raise DownloadError from None
            ZipFile(BytesIO(pack)).extractall(Path(__file__).parents[3])
            invalidate_caches()
            del self._files[name]
