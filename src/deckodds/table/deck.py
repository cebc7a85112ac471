"""The public Deck: reading one, and adjusting it."""

import os
import re
from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import cast

from deckodds.model import limits
from deckodds.model.cards import FILLER, Card, DeckList, copies, members, merged
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckError, OptionError
from deckodds.model.files import read_text
from deckodds.model.game import Game
from deckodds.model.lazy import load
from deckodds.model.names import fold
from deckodds.model.option_names import flag
from deckodds.model.standard import pack
from deckodds.model.wording import plural, quoted
from deckodds.question.card_lists import take_cards
from deckodds.question.tag_tests import read_cards_or_tests
from deckodds.table.games import game_called
from deckodds.tcg import formats

BUILT_IN = re.compile(r"\s*(standard|short)\s*(?:\*\s*([0-9]{1,9}))?\s*", re.IGNORECASE)

_MOST_COMMANDERS = 4  # Two Oathbreaker partners, each with its spell.
_PATH = re.compile(
    r"[^\n]*(?:\.(?:txt|dec|dek|dck|csv|tsv|ydke?|cod|o8d|mwdeck|json|xlsx?|ods))", re.IGNORECASE
)


class Deck(DeckList):
    """A deck list, which never changes. Make one with `read`, `parse` or `standard`.

    `main` has the cards that are shuffled; `side`, `extra` and `commander` have the others.
    `game` is the game that the list shows, or None. `notes` says what was skipped or guessed.
    Reading a list once and asking many questions of the Deck is faster than passing its text.

    >>> [(card.count, card.name, card.tags) for card in Deck.parse("4 Opt #draw, 9 Island").main]
    [(4, 'Opt', ('draw',)), (9, 'Island', ())]
    """

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, size: int | None = None) -> "Deck":
        """Read the deck in a file. Its format and encoding are told from its content.

        `size` is as for `parse`. A list with no title of its own gets the file's name.
        Raises DeckError if the file cannot be read, and otherwise whatever `parse` raises.

        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "burn.txt")
        ...     _ = path.write_text("20 Mountain\\n4 Shock")
        ...     Deck.read(path, size=60)
        <Deck "burn.txt" of 60 cards>
        """
        deck = cls.parse(read_text(path, DeckError), size=size)
        return deck if deck.title else replace(deck, title=Path(path).name)

    @classmethod
    def parse(cls, text: str, *, size: int | None = None) -> "Deck":
        """Read the deck in a text: a list in any format, a deck code, or a built-in deck's name.

        The built-in decks are `standard`, `short`, and shoes such as `standard*6`. `size` fills
        the deck up to that many cards with blanks called `other`. No file is ever opened.

        Raises DeckError if the text is not a deck list or has no cards to shuffle, OptionError if
        `size` is not a whole number or is too small, and LimitError if the deck is too large.

        >>> Deck.parse("24 land, 4 Shock", size=60)
        <Deck of 60 cards>
        """
        if not isinstance(text, str):
            raise DeckError(f"{quoted(text)} is not text.", "For a file, use Deck.read(path).")
        limits.FILE_BYTES.check(len(text), "The deck list")
        if built_in := BUILT_IN.fullmatch(text):
            deck = _built_in(built_in[1].lower(), int(built_in[2] or 1))
        elif looks_like_a_path(text):
            fix = "Give the list itself here. In Python, Deck.read(path) reads a file."
            raise DeckError(f"{quoted(text)} is the name of a file, not a deck list.", fix)
        else:
            deck = _from_list(formats.read(text))
        _check_zones(deck)
        if not deck.main:
            raise DeckError("The list has no cards to shuffle.", "Write a card a line: 4 Forest")
        return filled(deck, size)

    @classmethod
    def standard(cls) -> "Deck":
        """The 52 cards of poker and bridge, with their ranks and suits.

        >>> Deck.standard()
        <Deck "standard" of 52 cards>
        """
        return _built_in("standard", 1)

    @property
    def size(self) -> int:
        """The number of cards that are shuffled: those of `main`.

        >>> Deck.parse("40 Island\\nSideboard\\n4 Opt").size
        40
        """
        return self._size

    def swap(self, plan: str) -> "Deck":
        """A new deck, with some cards out and in, as `compare` takes them.

        A card that comes in is taken from the sideboard, if that has it. Raises DeckError if a card
        to take out is not there, and OptionError if the plan cannot be read.

        >>> Deck.parse("4 Plains, 2 Opt").swap("-2 Plains; +2 Island").to_text()
        '2 Plains\\n2 Opt\\n2 Island\\n'
        """
        return cast(Deck, load("deckodds.table.changed_lists:swapped")(self, plan))

    def to_text(self) -> str:
        """The list with its tags, as text that `parse` and the usual deck builders read.

        >>> print(Deck.parse("4 Opt #draw, 9 Island").to_text(), end="")
        4 Opt #draw
        9 Island
        """
        return str(load("deckodds.table.changed_lists:text_of")(self))

    @cached_property
    def _size(self) -> int:
        return copies(self.main)

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog([self])

    def __repr__(self) -> str:
        title = f"{quoted(self.title)} " if self.title else ""
        return f"<Deck {title}of {plural(self.size, 'card')}>"


def catalog_of(deck: Deck, *others: Deck) -> Catalog:
    """A deck keeps its own catalog, so that what was compiled for it can be found again."""
    return Catalog([deck, *others]) if others else deck._catalog


def looks_like_a_path(text: str) -> bool:
    return len(text) < 4096 and bool(_PATH.fullmatch(text.strip()))


def _check_zones(deck: Deck) -> None:
    """Refuse a list whose deck seems to have ended up under the heading of another zone."""
    for zone, heading in (("commander", "Commander"), ("side", "Sideboard"), ("extra", "Extra")):
        count = copies(deck.zones[zone])
        too_many = zone == "commander" and count > _MOST_COMMANDERS
        if too_many or (count and not deck.main):
            raise DeckError(
                f"The list has {plural(count, 'card')} under {heading}, where none is shuffled, "
                f"and {deck.size or 'none'} in the deck.",
                "Put a line that says Deck above the cards to shuffle.",
            )


def _from_list(cards: DeckList) -> Deck:
    return Deck(**{each.name: getattr(cards, each.name) for each in fields(DeckList)})


@lru_cache(maxsize=8)
def _built_in(name: str, decks: int) -> Deck:
    if not decks:
        raise DeckError(f"{name}*0 has no cards.", f"Write {name}*6 for a shoe of six.")
    cards = pack(lowest=6 if name == "short" else 2, decks=decks)
    return replace(_from_list(cards), title=name if decks == 1 else f"{name}*{decks}")


def filled(deck: Deck, size: int | None) -> Deck:
    if size is None:
        return deck
    if not isinstance(size, int) or isinstance(size, bool):
        raise OptionError(f"The size must be a whole number, not {quoted(size)}.")
    if size < deck.size:
        raise OptionError(
            f"The list has {plural(deck.size, 'card')}, more than {flag('size', size)}.",
            f"Raise {flag('size')}, or leave it out.",
        )
    if size == deck.size:
        return deck
    return replace(deck, main=merged([*deck.main, Card(FILLER, size - deck.size)]), has_filler=True)


def tagged(deck: Deck, tags: Iterable[tuple[str, str]], game: Game | None = None) -> Deck:
    """The deck with each tag added to its CARDS. A count tags only that many of the copies.

    An entry in brackets is a test of cards, which may use the game's words.
    """
    for tag, text in tags:
        catalog, option = catalog_of(deck), flag("tag", tag)
        left = [card.count for card in deck.main]
        picks = read_cards_or_tests(text, catalog, game or game_called(deck.game), option)
        take_cards([pick for pick in picks if pick.copies is not None], catalog, option, left)
        for pick in picks:
            for index in members(pick.meaning.cards if pick.copies is None else 0):
                left[index] = 0
        cards = []
        for card, untagged in zip(deck.main, left, strict=True):
            labels = card.tags if fold(tag) in map(fold, card.tags) else (*card.tags, tag)
            cards.append(replace(card, count=card.count - untagged, tags=labels))
            cards.append(replace(card, count=untagged))
        deck = replace(deck, main=merged(cards))
    return deck
