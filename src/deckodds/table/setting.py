"""Turns a request's piles and known cards into a Layout, and the lines that describe it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace as changed
from functools import partial
from typing import NamedTuple

from deckodds.model.cards import DeckList, copies
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.game import ADDED_BY, Game, Redraw, Start
from deckodds.model.layout import Layout, NamedPile
from deckodds.model.names import did_you_mean, fold
from deckodds.model.notes import Abridged, caveat
from deckodds.model.option_names import flag, switch
from deckodds.model.wording import listed, plural, quoted
from deckodds.question.card_lists import read_cards, take_cards
from deckodds.table.added_cards import check_added_cards

_LONGEST_CARDS = 40  # Characters.


class TableSetting(NamedTuple):
    catalog: Catalog
    layout: Layout
    description: tuple[str, ...]
    redraws: bool = False  # Whether only the hands that the game lets a player keep are counted.
    plays_cards: bool = False  # Whether cards are played, so that some are in play or in the deck.
    swapped_in: int = 0  # The cards of which the game swaps one into a hand that has none.


def set_table(
    catalog: Catalog,
    game: Game,
    *,
    hand: int | None = None,
    piles: Sequence[tuple[str, int, bool]] = (),
    hand_comes_first: bool = True,
    hold: Sequence[tuple[str, str]] = (),
    gone: Sequence[str] = (),
    replace: bool = False,
    second: bool = False,
    redraw: bool = True,
    guessed: bool = False,
) -> TableSetting:
    """Decide which piles are dealt, in what order, and which cards are known to be where.

    Each of `piles` is a name, a size, and whether it is dealt from the Catalog's next deck.
    Beside named piles, an opening hand that nobody asked for is dealt last, and only if it is used.
    With `second`, the table is for the second player alone. `guessed` says that the game was
    guessed from the list.
    """
    deck = catalog.decks[0]
    game = game.with_hand(hand or (game.refills_to and game.refills_to(deck)))
    check_added_cards(deck, game)
    out: dict[int, int] = {}
    left = [card.count for card in catalog.cards]
    if gone:
        _check_some_may_be_gone(deck, game, gone[0])
        own = catalog.of_deck(0)
        picks = [pick for text in gone for pick in read_cards(text, catalog, flag("gone"), own)]
        out = take_cards(picks, catalog, flag("gone"), left)
        catalog = catalog.without(out) if out else catalog
    starts = {index: start for index, start in game.starts(catalog).items() if left[index]}
    usual = game.opening_size(second=second) + sum(start.is_extra for start in starts.values())
    dealt, decks = [], iter(range(1, len(catalog.decks)))
    for name, size, has_own_deck in piles:
        if fold(name) in game.seats:
            raise OptionError(
                f"{game.name} already deals {name}.", f"Leave out {flag('pile', name)}."
            )
        dealt.append(NamedPile(name, size, next(decks) if has_own_deck else 0))
    named = {fold(pile.name) for pile in dealt}
    aside = game.set_aside(deck).items()
    dealt[:0] = [NamedPile(name, size) for name, size in aside if name not in named]
    extra = game.second_player_extra if hand is None else 0
    opening: str | None = "opening"
    if game.seats:
        if hand not in (None, game.hand):
            message = f"Each seat in {game.name} has {game.hand} cards, not {hand}."
            raise OptionError(message, f"Leave out {flag('hand')}, or {flag('game')}.")
        opening, dealt = game.seats[0], [NamedPile(s, game.hand) for s in game.seats] + dealt
    elif hand_comes_first or not deck.built_in:
        pile = NamedPile("opening", usual if hand is None else hand)
        dealt.insert(0 if hand_comes_first else len(dealt), pile)
    else:
        opening = None
    if hold:
        dealt = _with_held_cards(catalog, dealt, opening, hold, left, replace)
    fixed: dict[int, int] = {}
    if starts := {index: start for index, start in starts.items() if left[index]}:
        at = [pile.name for pile in dealt].index("opening")
        dealt[at], fixed = _with_starts(dealt[at], starts, game, usual)
    lay = partial(
        Layout, catalog, game, opening=opening, gone=out, replace=replace, fixed_draws=fixed
    )
    larger = [changed(p, size=p.size + extra) if p.name == opening else p for p in dealt]
    layout = lay(dealt, going_second=lay(larger) if extra and not second else None)
    for pile in dealt:
        if pile.name != "opening" or hand is not None or pile.held:
            layout.check_fits(pile.name)
    says_hand = hand is None and not (piles or deck.built_in)
    lines = _describe(catalog, layout, out, bool(piles or aside), guessed, says_hand)
    table = TableSetting(catalog, layout, (*lines, *map(caveat, game.assumptions(deck))))
    return _with_redraw(table, game.redraw, redraw) if game.redraw else table


def changes_the_deal(table: TableSetting) -> int:
    """The cards that are more than one of the shuffle's, so that no count of them can be tuned."""
    game, cards = table.layout.game, table.catalog.cards
    # A card that is to be tried has no copies yet.
    every = Catalog([DeckList(main=tuple(changed(card, count=1) for card in cards))])
    starts = game.starts(every)
    return sum(
        1 << at
        for at, card in enumerate(cards)
        if at in starts or game.added(card) or ADDED_BY in card.attributes
    )


def _check_some_may_be_gone(deck: DeckList, game: Game, cards: str) -> None:
    if game.seats and copies(deck.main) == game.hand * len(game.seats):
        raise OptionError(
            f"{flag('gone')}: {game.name} deals every card, so none can be out of the deck.",
            "Say who has it: " + flag("hold", f"{game.seats[-1]}={cards}"),
        )


def _with_starts(
    hand: NamedPile, starts: Mapping[int, Start], game: Game, usual: int
) -> tuple[NamedPile, dict[int, int]]:
    """The opening hand with the cards that start in it, and the draws that are fixed.

    A hand that the player knows in full has no room for them: they were sent back. Known cards
    past the `usual` hand are the draws so far.
    """
    held = sum(hand.held.values())
    first = [index for index, start in starts.items() if not start.turn][: hand.size - held]
    fixed = {
        max(0, game.draws_by(start.turn - 1, second=False) - max(0, held - usual)): index
        for index, start in starts.items()
        if start.turn
    }
    return changed(hand, first=tuple(first)), fixed


def _with_redraw(table: TableSetting, redraw: Redraw, applies: bool) -> TableSetting:
    """The table for a game in which every opening hand holds a certain kind of card."""
    if not applies:
        rule = f"is counted too ({switch('no_redraw')})"
    elif not redraw.swaps:
        rule, table = "is redrawn, so is not counted", table._replace(redraws=True)
    else:
        rule, cards = "has one of its cards swapped for one", redraw.find(table.catalog)
        hand = next(pile for pile in table.layout.piles if pile.name == "opening")
        if sum(hand.held.values()) < hand.size and not any(cards >> at & 1 for at in hand.held):
            table = table._replace(swapped_in=cards)
    return table._replace(description=(*table.description, f"a hand with no {redraw.noun} {rule}"))


def _with_held_cards(
    catalog: Catalog,
    piles: list[NamedPile],
    opening: str | None,
    hold: Sequence[tuple[str, str]],
    left: list[int],
    replace: bool,
) -> list[NamedPile]:
    known = {fold(pile.name): pile.name for pile in piles}
    default = opening or (piles[0].name if len(piles) == 1 else "")
    texts: dict[str, list[str]] = {}
    for name, text in hold:
        key = fold(default if fold(name) in ("", "opening") else name)
        if key not in known:
            raise OptionError(
                f"{flag('hold')}: no pile is called {quoted(name)}."
                if name
                else f"{flag('hold')}: in which pile?",
                did_you_mean(name, known)
                or f"Write PILE=CARDS, with {listed(known.values(), 'or')}.",
            )
        texts.setdefault(key, []).append(text)
    filled = []
    for pile in piles:
        within = catalog.of_deck(pile.deck)
        own = texts.get(fold(pile.name), [])
        picks = [pick for text in own for pick in read_cards(text, catalog, flag("hold"), within)]
        held = take_cards(picks, catalog, flag("hold"), left, replace=replace)
        if sum(held.values()) > pile.size:
            raise OptionError(
                f"{flag('hold')} puts {sum(held.values())} cards in {_called(pile)}, "
                f"of {pile.size}.",
                f"Hold fewer cards, or deal more with {flag('hand')} or {flag('pile')}.",
            )
        filled.append(NamedPile(pile.name, pile.size, pile.deck, held))
    return filled


def _called(pile: NamedPile) -> str:
    return "the opening hand" if pile.name == "opening" else pile.name


def _cards(catalog: Catalog, counts: Mapping[int, int]) -> str:
    names = [(catalog.cards[index].name, count) for index, count in counts.items()]
    return "; ".join(name if count == 1 else f"{count} {name}" for name, count in names)


def known_cards(table: TableSetting) -> Iterator[str]:
    """The cards that are held or gone, as phrases to follow a question."""
    catalog, layout = table.catalog, table.layout
    for pile in layout.piles:
        if pile.held:
            random = pile.size - sum(pile.known.values())
            more = f" plus {plural(random, 'random card')}" if random else ""
            held = _cards(catalog, pile.held)
            held = (
                held
                if len(held) <= _LONGEST_CARDS
                else plural(sum(pile.held.values()), "known card")
            )
            yield f"{'' if pile.name == 'opening' else f'{pile.name} '}holding {held}{more}"
    if catalog.gone:
        yield f"with {plural(sum(catalog.gone.values()), 'card')} out of the deck"
    if layout.pools[0].replace:
        yield "with each card put back"


def _describe(
    catalog: Catalog,
    layout: Layout,
    gone: Mapping[int, int],
    has_piles: bool,
    guessed: bool,
    says_hand: bool,
) -> tuple[str, ...]:
    size = copies(catalog.decks[0].main) - sum(gone.values())
    parts, guess = [f"{plural(size, 'card')} shuffled"], ""
    if layout.game.name:
        how = f" (guessed; {flag('game')} changes it)" if guessed else ""
        parts.append(f"{layout.game.name} rules{how}")
        guess = f"{layout.game.title} rules were guessed." if guessed else ""
    elif says_hand:
        parts.append(f"a hand of {layout.game.hand} (no game is known; {flag('game')} names one)")
        guess = f"No game is known, so a hand is {layout.game.hand}."
    if layout.pools[0].replace:
        parts.append("each put back after it is drawn")
    lines: list[str] = [Abridged(", ".join(parts), guess)]
    if gone:
        lines.append(f"out of the deck: {_cards(catalog, gone)}")
    own = [pile for pile in layout.piles if not pile.deck]
    if has_piles and len(own) > 1:
        lines.append(f"dealt in this order: {', '.join(pile.name for pile in own)}")
    for card in catalog.decks[0].main:
        if card.count and ADDED_BY in card.attributes:
            lines.append(f"{card.attributes[ADDED_BY]} shuffles in {card.count} {card.name}")
    for at, index in layout.fixed_draws.items():
        lines.append(f"{catalog.cards[index].name} is always draw {at + 1}")
    for pile in layout.piles:
        if pile.first:
            lines.append(
                f"always dealt to the opening hand: {_cards(catalog, Counter(pile.first))}"
            )
        if pile.deck:
            cards = plural(copies(catalog.decks[pile.deck].main), "card")
            lines.append(f"{pile.name} is dealt from its own deck of {cards}, shuffled apart")
        if pile.held:
            random = pile.size - sum(pile.known.values())
            more = f", plus {plural(random, 'random card')}; to mean these and no more, use given"
            holds = f"{_called(pile)} holds {_cards(catalog, pile.held)}"
            lines.append(holds + more if random else holds)
    return tuple(lines)
