"""The types of the values that Python callers may give."""

import os
from collections.abc import Sequence, Set
from fractions import Fraction
from typing import TypeAlias

from deckodds.table.deck import Deck

File: TypeAlias = str | os.PathLike[str]  # Its contents, or its path.
DeckLike: TypeAlias = Deck | File
Texts: TypeAlias = str | Sequence[str]
Cards: TypeAlias = Texts | Set[str]
Span: TypeAlias = str | range | Sequence[int]
Number: TypeAlias = float | Fraction | str
