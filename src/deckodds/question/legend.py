"""The lines that say how many cards each name in a question stands for."""

from collections.abc import Iterator, Mapping

from deckodds.model.cards import members
from deckodds.model.catalog import Catalog, Meaning
from deckodds.model.game import Word
from deckodds.model.notes import Abridged
from deckodds.model.wording import plural


class Legend:
    def __init__(self, catalog: Catalog) -> None:
        self.sets: dict[str, int] = {}  # Each set of cards mentioned, by its text.
        self.words: dict[tuple[Word, str], int] = {}  # By word and argument: its decks' cards.
        self._catalog = catalog
        self._within: dict[str, int] = {}
        self._types: dict[str, Meaning] = {}

    def mention(self, text: str, cards: int, within: int) -> None:
        """`within` is the cards of the decks that the set was counted in."""
        self.sets[text] = self.sets.get(text, 0) | cards
        self._within[text] = self._within.get(text, 0) | within

    def mention_name(self, text: str, meaning: Meaning, within: int) -> None:
        self.mention(text, meaning.cards, within)
        if meaning.added or meaning.denied:
            self._types[text] = meaning

    def mention_word(self, word: Word, argument: str, within: int) -> None:
        self.words[word, argument] = self.words.get((word, argument), 0) | within

    def terms(self, piles: Mapping[str, int]) -> tuple[str, ...]:
        """How many cards each name stands for, deck by deck. `piles` gives each pile's deck."""
        owners = {deck: f" in the deck of {pile}" for pile, deck in piles.items() if deck}
        decks = [self._catalog.of_deck(deck) for deck in range(len(self._catalog.decks))]
        lines, assumed = [], dict.fromkeys(f"{w.name}: {w.assumes}" for w, _ in self.words)
        for text, cards in self.sets.items():
            counts = [
                self._count(cards & deck) + owners.get(at, "")
                for at, deck in enumerate(decks)
                if deck & self._within[text]
            ]
            lines.append(f"{text}: {', and '.join(counts)}")
        lines += [Abridged(text, f"{text}.") for text in assumed]
        return tuple(lines)

    def _count(self, cards: int) -> str:
        out = self._catalog.gone
        gone = sum(out.get(index, 0) for index in members(cards)) if out else 0
        left = plural(self._catalog.copies(cards) - gone, "card")
        return f"{left} ({gone} gone)" if gone else left

    def remarks(self) -> Iterator[str]:
        """Where the list and the card data differ."""
        catalog = self._catalog
        for text, meaning in self._types.items():
            if added := meaning.added & self._within[text]:
                cards = plural(catalog.copies(added), "card")
                remark = f"{text} includes {cards} that the list does not mark"
                yield Abridged(f"{remark}, by card data: {catalog.describe(added)}", f"{remark}.")
            if denied := meaning.denied & self._within[text]:
                cards = plural(catalog.copies(denied), "card")
                remark = (
                    f"{text} includes {cards} that the list marks that way, though the card data "
                    "does not"
                )
                names = catalog.describe(denied)
                yield Abridged(f"{remark}: {names}. Check its headings and tags", f"{remark}.")
