"""The effects that a deck's cards get by name, from the files of well-known cards."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from deckodds.model.cards import Card
from deckodds.model.catalog import Catalog
from deckodds.model.errors import Spot
from deckodds.model.names import fold
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.play.choices.effect_cards import CardFinder
from deckodds.play.choices.effect_syntax import Effect, read_steps
from deckodds.tcg.known_cards import KnownCard


class KnownEffect(NamedTuple):
    cards: int
    effect: Effect | None  # None if it is not played, which `assumes` then explains.
    assumes: tuple[str, ...]


def known_effects(finder: CardFinder, known: Mapping[str, KnownCard]) -> list[KnownEffect]:
    """One for each name that has steps, among the cards that can be played."""
    catalog = finder.catalog
    deck = catalog.decks[0]
    tagged = CardFinder(Catalog([replace(deck, main=tuple(_tagged(c, known) for c in deck.main))]))
    found = []
    for cards in catalog.same_name(finder.playable):
        card = catalog.first(cards)
        entry = _entry(card, known)
        assumes = [escape_marks(entry.left_out)] if entry.left_out else []
        if not entry.steps.strip():
            found += [KnownEffect(cards, None, tuple(assumes))] if assumes else []
            continue
        effect = Effect(cards, card.name)
        spot = Spot(entry.steps, 0, len(entry.steps))
        where = f"{flag('known_cards')}, for {quoted(card.name)}"
        read_steps(effect, spot, tagged.in_deck, where, may_lack_cards=True)
        if effect.lacking:
            words = list(dict.fromkeys(effect.lacking))
            lack = f"No card is marked as {listed(map(quoted, words), 'or')}"
            fix = f"({flag('tag', f'{words[0]}=NAME; NAME')} says which are)"
            if not any(step.cards or step.kind == "draw" for step in effect.steps):
                found.append(KnownEffect(cards, None, (f"{lack} {fix}, so this is not played",)))
                continue
            assumes.append(f"{lack} {fix}, so none is searched for")
        assumes += [
            f"A search for {quoted(word)} finds only {tagged.catalog.describe(each)} "
            f"({flag('tag')} adds more)"
            for word, each in effect.sought.items()
            if not finder.called(word)
        ]
        found.append(KnownEffect(cards, effect, tuple(assumes)))
    return found


def _entry(card: Card, known: Mapping[str, KnownCard]) -> KnownCard:
    keys = map(fold, (card.name, *card.aliases))
    return next((known[key] for key in keys if key in known), KnownCard())


def _tagged(card: Card, known: Mapping[str, KnownCard]) -> Card:
    return replace(card, tags=tuple(dict.fromkeys((*card.tags, *_entry(card, known).tags))))
