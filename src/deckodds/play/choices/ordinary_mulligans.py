"""The mulligans of a player who wants the deck to work, whatever the question."""

from collections.abc import Callable
from fractions import Fraction
from math import comb
from typing import NamedTuple

from deckodds.model import formula as f
from deckodds.model.cards import FILLER, copies
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckOddsError
from deckodds.model.game import Game
from deckodds.play.choices.keep_rule import HELPER_COSTS, KeepRule, bottom_order, lands_of
from deckodds.play.problem import BottomOrder
from deckodds.tcg.data.magic import MAGIC_GAMES
from deckodds.tcg.mana.base import mana_base
from deckodds.tcg.mana.playing import land_stand_ins

_EARLY_COST, _SMALLEST_DECK = 3, 30


class Bound(NamedTuple):
    """How many of some cards a hand must have. `word` is what a question may call them."""

    cards: int
    word: str
    least: int
    most: int | None = None


class Ordinary(NamedTuple):
    words: str
    bounds: tuple[Bound, ...] | None = None  # A hand is kept if the cards seen meet them all.
    bottom: BottomOrder | None = None
    keep_cards: int | None = None  # In a mulligan of any cards.
    smaller: tuple[Bound, ...] | None = None  # The bounds for a hand that loses cards, if others.
    spares_helpers: bool = False  # Whether cheap sources of mana go to the bottom last.

    def keep(self, *, is_smaller: bool = False) -> f.Formula | None:
        bounds = self.smaller if is_smaller and self.smaller else self.bounds
        if bounds is None:
            return None
        tests = [
            f.AtLeast(count, least) if most is None else f.between(least, count, most)
            for cards, _, least, most in bounds
            for count in [f.Count(cards, 0)]
        ]
        return f.all_of(tests) if tests else f.constant(1)

    def rule(self, term_for: Callable[[int, str], str]) -> str:
        """The bounds in the question language."""
        return " and ".join(
            f"{term} >= {least}" if most is None else f"{least} <= {term} <= {most}"
            for cards, word, least, most in self.bounds or ()
            for term in [term_for(cards, word)]
        )


def ordinary_mulligans(
    catalog: Catalog, game: Game, hand: int, effects: tuple[str, ...] = (), needs_rule: bool = True
) -> Ordinary | None:
    """None if the list does not say enough: which cards are lands, or what they cost.

    Without `needs_rule`, no games are played to learn which hands to keep.
    """
    if game.name in (None, *MAGIC_GAMES):
        lands = lands_of(catalog)
        is_known = lands or (game.name and not catalog.facts.unknown)
        if lands and can_be_studied(catalog, game, hand):
            return _studied(catalog, game, lands, effects, needs_rule)
        return _by_lands(catalog, game, lands, hand) if is_known else None
    costs = {n: cards for n, cards in catalog.attribute("cost").items() if isinstance(n, int)}
    if not costs or catalog.of_deck(0) & ~catalog.filler & ~sum(costs.values()):
        return None
    most = max(_EARLY_COST, min(costs))
    early = sum(cards for cost, cards in costs.items() if cost <= most)
    if game.mulligan.kind == "partial":
        return Ordinary(f"keep each card that costs {most} or less", keep_cards=early)
    words = f"keep a hand with a card that costs {most} or less"
    return Ordinary(words, (Bound(early, f"[cost <= {most}]", 1),))


def can_be_studied(catalog: Catalog, game: Game, hand: int) -> bool:
    """Whether the list is a whole Magic deck whose lands and costs are all known."""
    deck = catalog.decks[0]
    cards = [card for card in (*(deck.listed or deck.main), *deck.commander) if card.count]
    if game.name not in MAGIC_GAMES or hand != game.hand or copies(cards) < _SMALLEST_DECK:
        return False
    try:
        spells = mana_base(catalog).spells(cards)
    except DeckOddsError:
        return False
    return None not in spells and any(spells) and all(card.name != FILLER for card in cards)


def _studied(
    catalog: Catalog, game: Game, lands: int, effects: tuple[str, ...], needs_rule: bool
) -> Ordinary:
    from deckodds.play.hand_study import study_of

    def bounds(rule: KeepRule) -> tuple[Bound, ...]:
        own = Bound(lands, "land", rule.least, rule.most)
        if not rule.with_helpers:
            return (own,)
        return own, Bound(lands | helpers[rule.helper_cost], "land", rule.with_helpers)

    helpers = {cost: land_stand_ins(catalog, game, cost) for cost in HELPER_COSTS}
    bottom = bottom_order(catalog, lands, helpers.values())
    spares = any(cards & ~lands for cards in helpers.values())
    found = Ordinary("", bottom=bottom, spares_helpers=spares)
    if not needs_rule:
        return found
    rules = study_of(catalog.decks[0], game, effects).rules
    first, later = rules[game.hand], rules[game.hand - 1]
    words = f"keep {first}" + f"; with fewer cards, {later}" * (later != first)
    return found._replace(words=words, bounds=bounds(first), smaller=bounds(later))


def _by_lands(catalog: Catalog, game: Game, lands: int, hand: int) -> Ordinary:
    """For part of a deck, or with no costs to go by: the strictest rule that keeps enough hands."""
    size, most = catalog.copies(catalog.of_deck(0)), hand - 2

    def share(cards: int, counts: range, outside: int = 0) -> Fraction:
        """The chance of so many of some cards, and of none of some others."""
        copies = catalog.copies(cards)
        rest = size - copies - catalog.copies(outside)
        return Fraction(
            sum(comb(copies, n) * comb(rest, hand - n) for n in counts), comb(size, hand)
        )

    usual, words = share(lands, range(2, most + 1)), f"keep 2 to {most} lands"
    keep = [Bound(lands, "land", 2, most)]
    if usual < 0.7:
        helpers = land_stand_ins(catalog, game, 1) & ~lands
        sources = lands | land_stand_ins(catalog, game, 0)
        helped = share(lands, range(1, 2)) - share(lands, range(1, 2), helpers)
        if helpers and usual + helped >= 0.5:
            keep = [Bound(lands, "land", 1, most), Bound(lands | helpers, "land", 2)]
            words = f"keep {KeepRule(1, most, 2, 1)}"
        elif usual < 0.5 and share(sources, range(1, most + 1)) >= 0.25:
            keep, words = [Bound(sources, "land", 1, most)], f"keep 1 to {most} lands"
            words += " or cards that give mana for nothing" if sources != lands else ""
        elif usual < 0.5:
            keep, words = [], "keep every hand"
    return Ordinary(words, tuple(keep), bottom_order(catalog, lands))
