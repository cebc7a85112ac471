"""`deckodds tune --mana-base`: the lands that let a whole deck spend the most mana."""

from collections import Counter
from collections.abc import Callable, Sequence

from deckodds.cards.program import Rules
from deckodds.commands.score_change import Lands, ManaBaseResult, change_in_score
from deckodds.decide.tuning.mana_base import Copies, ManaBaseSearch
from deckodds.decide.tuning.racing import Race
from deckodds.decide.tuning.ranges import find
from deckodds.model.cards import Card, DeckList, members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.names import fold
from deckodds.model.option_names import escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.play.evaluator import Evaluator
from deckodds.play.mana_score import Scoring
from deckodds.play.problem import Case
from deckodds.question.card_lists import split_entries
from deckodds.stats.hypergeometric import chance_of_at_least
from deckodds.table.deck_versions import copy_limit
from deckodds.tcg.data.magic import LAND_TYPES
from deckodds.tcg.mana.base import mana_base
from deckodds.tcg.rules_text.deck import colour_identity

_LEARNING, _RACING, _MEASURING = 0.1, 0.65, 0.25  # Shares of the work.
# A colour keeps the sources that give so sure a chance of one in so many turns, if it has them.
_SURE, _TURNS_FOR_A_COLOUR = 0.8, 6


def best_mana_base(
    scoring_with: Callable[[Sequence[Card]], Scoring],
    candidates: str,
    fill: str | None,
    evaluator: Evaluator,
) -> ManaBaseResult:
    """`scoring_with` scores the deck, with no copies yet of some more cards."""
    names = split_entries(candidates)
    scoring = scoring_with(())
    scoring = scoring_with([*_absent_basics(scoring), *_absent_candidates(scoring, names)])
    catalog, listed_ = scoring.table.catalog, tuple(scoring.copies)
    allowed = _allowed(scoring, names, fill)
    known = [max(count, card in allowed) for card, count in enumerate(listed_)]
    coach = evaluator.coach([scoring.case, Case(scoring.problem, known)], _LEARNING)
    race: Race[Copies] = Race(coach, scoring.case, tuple, evaluator, _RACING)
    best = ManaBaseSearch(race, allowed, _keeps_colours(scoring)).run(listed_)
    players = [race.player_of(deck) for deck in dict.fromkeys((listed_, best))]
    work, sampler = _MEASURING * evaluator.work * len(players) / 2, evaluator.sampler
    standings = evaluator.measure(players, work, work)

    changes: dict[str, int] = {}
    counts: dict[str, int] = {}
    for at, card in enumerate(catalog.cards):
        change = best[at] - listed_[at]
        changes[card.name] = changes.get(card.name, 0) + change
        if at in allowed or (card.count and _is_land(scoring, at)):
            counts[card.name] = counts.get(card.name, 0) + card.count + change
    changes = dict(
        sorted(((n, c) for n, c in changes.items() if c), key=lambda c: (c[1] > 0, -abs(c[1])))
    )
    found = change_in_score(players, standings, changes, scoring.policy.cards.name_of, sampler.seed)
    free = listed(dict.fromkeys(escape_marks(catalog.cards[at].name) for at in allowed), most=40)
    more = "" if fill else f"; {flag('fill', 'NAME')} lets the number of lands change too"
    return ManaBaseResult(
        best=Lands(counts=counts, size=catalog.copies(catalog.of_deck(0)), **vars(found["after"])),
        tried=max(len(race.tried), 1),
        reading=scoring.reading(evaluator, f"the counts that may change are of {free}{more}"),
        notes=(*catalog.decks[0].notes, *scoring.policy.notes, *sampler.notes),
        **found,
    )


def _rules(scoring: Scoring) -> Rules:
    assert scoring.problem.rules
    return scoring.problem.rules


def _traits(scoring: Scoring, card: int) -> frozenset[str]:
    program = _rules(scoring).cards.get(card)
    return program.traits if program else frozenset()


def _is_land(scoring: Scoring, card: int) -> bool:
    return "land" in _traits(scoring, card)


def _absent_basics(scoring: Scoring) -> list[Card]:
    """A basic land for each colour that a spell needs, and that the list has no basic of."""
    programs = _rules(scoring).cards.values()
    pips = {pip for program in programs for way in program.ways for pip in way.cost.pips}
    present = {word for each in programs if "basic" in each.traits for word in each.traits}
    colours = pips & set(_identity(scoring))
    return [
        Card(n) for n, colour in LAND_TYPES.items() if colour in colours and fold(n) not in present
    ]


def _identity(scoring: Scoring) -> str:
    """The colours that the deck may have."""
    catalog = scoring.table.catalog
    found = colour_identity(catalog, catalog.decks[0].commander)
    return "WUBRG" if found is None else found


def _keeps_colours(scoring: Scoring) -> Callable[[Copies], bool]:
    """Whether a list still has each colour that its spells need.

    The score cannot see what a splash is for, and would trade it for any other spell's colour.
    """
    base, size = mana_base(scoring.policy.cards.priced), sum(scoring.copies)
    seen = min(scoring.problem.hand + _TURNS_FOR_A_COLOUR, size)
    enough = next(
        n for n in range(size + 1) if chance_of_at_least(1, n, deck_size=size, hand=seen) >= _SURE
    )
    floors: dict[int, int] = {}
    for card, program in _rules(scoring).cards.items():
        is_listed = card >= len(scoring.copies) or scoring.copies[card]
        for way in program.ways if is_listed else ():
            for pip, count in Counter(way.cost.pips).items():
                sources = base.sources(pip, program.traits)
                listed_ = sum(scoring.copies[at] for at in members(sources))
                floors[sources] = max(floors.get(sources, 0), min(listed_, max(enough, count)))
    return lambda deck: all(
        sum(deck[at] for at in members(sources)) >= floor for sources, floor in floors.items()
    )


def _absent_candidates(scoring: Scoring, names: Sequence[str]) -> list[Card]:
    """From the sideboard, with their tags, or else new."""
    catalog = scoring.table.catalog
    side = Catalog([DeckList(main=catalog.decks[0].side)])
    cards = []
    for name in names:
        found = [side.cards[at] for each in side.own_meanings(name) for at in members(each.cards)]
        if not catalog.own_meanings(name):
            cards += found or [Card(name)]
    return cards


def _allowed(scoring: Scoring, names: Sequence[str], fill: str | None) -> dict[int, range]:
    """The cards whose counts may change, and the shuffled copies that each may have."""
    catalog, game = scoring.table.catalog, scoring.table.layout.game
    own = list(members(catalog.of_deck(0)))
    free = [at for at in own if {"basic", "land"} <= _traits(scoring, at)]
    for name in names:
        cards = list(members(find(catalog, name, flag("candidates")).cards))
        if not fill and not all(_is_land(scoring, at) for at in cards):
            raise OptionError(
                f"{flag('candidates')}: {quoted(name)} is not only lands.",
                f"Name lands, or add {flag('fill', 'NAME')} to let the number of lands change.",
            )
        for card in (catalog.cards[at] for at in cards):
            colours = set(colour_identity(catalog, [card]) or "")
            if not card.count and colours - set(_identity(scoring)):
                raise OptionError(
                    f"{flag('candidates')}: {quoted(card.name)} is off the commander's colours.",
                    "Leave it out.",
                )
        free += cards
    free += members(find(catalog, fill, flag("fill")).cards) if fill else ()
    if len(set(free)) < 2:
        raise OptionError(
            "There is nothing to swap: the deck needs only one kind of basic land.",
            f"Name lands to try with {flag('candidates')}, or let the number of lands change with "
            f"{flag('fill', 'NAME')}.",
        )
    allowed = {}
    for at in sorted(set(free)):
        alike = [card for card in catalog.cards if fold(card.name) == fold(catalog.cards[at].name)]
        limit = None if "basic" in _traits(scoring, at) else copy_limit(game, alike)
        room = sum(scoring.copies) if limit is None else limit - sum(c.count for c in alike)
        allowed[at] = range(scoring.copies[at] + room + 1)
    return allowed
