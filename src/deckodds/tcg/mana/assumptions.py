"""What an answer about mana takes for granted, said only where the deck has such cards."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.model.notes import Abridged, caveat
from deckodds.model.option_names import escape_marks
from deckodds.model.wording import listed, plural, quoted
from deckodds.tcg.mana.base import ManaBase, mana_base
from deckodds.tcg.mana.costs import MANA
from deckodds.tcg.mana.curve import pips_of
from deckodds.tcg.mana.lands import Land
from deckodds.tcg.mana.listing import Spell, spells_called
from deckodds.tcg.mana.playing import beyond_counting
from deckodds.tcg.rules_text.deck import read_deck

_Cases = tuple[tuple[Callable[[Land], object], str], ...]

_TIMING: _Cases = (
    (lambda land: land.entry == "tapped", "Always tapped, so no use on the turn they are played"),
    (lambda land: land.entry == "conditional", "Sometimes tapped, but counted as untapped"),
)
_LANDS: _Cases = (
    (
        lambda land: land.finds,
        "Fetch lands count as making the mana of any land that they can find",
    ),
    (lambda land: land.is_spell, "Spells counted as lands"),
    (
        lambda land: land.restricted,
        "Restricted mana pays only for the spells that it allows, and any chosen type is allowed",
    ),
    (lambda land: land.has_conditions, "Conditions on making mana are taken as met"),
    (
        lambda land: land.mirrors,
        "Counted as making what the list's other lands make, even if those are not drawn",
    ),
    (lambda land: land.changes_others, "What these do to other lands is not counted"),
    (lambda land: not land.mana_for(None), "These make no mana, so are not counted as lands"),
)
_TOO_HIGH = "It may be a little high, for lands that fetch or pick a colour."
_COSTS = (
    ("/P}", "Phyrexian mana is paid with life, which makes the turn earlier."),
    ("{2/", "A pip like {2/W} is paid in colour, which makes the turn earlier."),
)


def assumptions(base: ManaBase, game: Game, spells: Sequence[Spell]) -> tuple[str, ...]:
    return _lines(base, game, spells, base.catalog.everything)


def behind_words(
    catalog: Catalog, game: Game, uses: Sequence[tuple[str, str, int]]
) -> tuple[str, ...]:
    """The assumptions behind a question's `source` and `castable`.

    Each use has the word, its argument, and the cards of the decks that it was counted in.
    """
    base, within = mana_base(catalog), 0
    spells: list[Spell] = []
    for word, argument, cards in uses:
        within |= cards
        spells += spells_called(catalog, argument) if word == "castable" else []
    return _lines(base, game, spells, within)


def _lines(base: ManaBase, game: Game, spells: Sequence[Spell], within: int) -> tuple[str, ...]:
    lines = _not_played(base, game) if spells else []
    if spells:
        lines.append(
            "One land is played a turn, in the best order. "
            "Each makes one mana, and nothing else does."
        )
    lands = {i: land for i, land in base.lands.items() if within >> i & 1 and base.left(i)}
    for applies, text in (*(_TIMING if spells else ()), *_LANDS):
        if names := [base.catalog.cards[i].name for i, land in lands.items() if applies(land)]:
            lines.append(f"{text}: {listed(dict.fromkeys(names), most=40)}.")
    has_colours = any(len(pips_of(spell)) > 1 for spell in spells)
    if has_colours and (early := [base.catalog.cards[i].name for i in _picked_early(base, lands)]):
        line = (
            "The colour of these is picked as if later draws were known, so the chance may be "
            f"too high: {listed(dict.fromkeys(early), most=40)}."
        )
        lines.append(Abridged(line, _TOO_HIGH))
    fetches = [index for index in lands if base.targets.get(index)]
    if short := [s.name for s in spells if any(_runs_out(base, i, s) for i in fetches)]:
        line = (
            "Fetch lands count even when nothing is left for them to find, so the chance may be "
            f"too high for: {listed(dict.fromkeys(short), most=40)}."
        )
        lines.append(Abridged(line, _TOO_HIGH))
    lines += [
        caveat(f"X is {x}.") for x in sorted({s.cost.x for s in spells if s.cost.x is not None})
    ]
    lines += [text for mark, text in _COSTS if any(mark in each.cost.text for each in spells)]
    return tuple(lines)


def _picked_early(base: ManaBase, lands: Mapping[int, Land]) -> Iterator[int]:
    """The lands whose colour a player may have to settle before the turn of the spell."""
    for index, land in lands.items():
        found = [base.lands[target] for target in base.targets.get(index, ())]
        if land.chooses or (land.entry == "tapped" and len({each.makes for each in found}) > 1):
            yield index


def _not_played(base: ManaBase, game: Game) -> list[str]:
    groups = {
        "Lands alone are counted, so these are not played": beyond_counting(base.catalog, game),
        "These seem to make mana or find cards, but are not read": [
            each for each in read_deck(base.catalog, game) if each.unread
        ],
    }
    count = len({each.name for cards in groups.values() for each in cards})
    verb = "is" if count == 1 else "are"
    short = f"{plural(count, 'card')} that could change this {verb} not played."
    return [
        Abridged(f"{text}: {_names([each.name for each in cards])}.", short)
        for text, cards in groups.items()
        if cards
    ]


def _names(names: Sequence[str]) -> str:
    return escape_marks(
        listed([quoted(name) if "," in name else name for name in dict.fromkeys(names)], most=40)
    )


def _runs_out(base: ManaBase, fetch: int, spell: Spell) -> bool:
    """Whether a spell needs more lands, of a colour or in all, than the fetch land can find."""
    for kind, needed in (*pips_of(spell).items(), (MANA, spell.cost.lands)):
        sources = base.sources(kind, spell.words)
        if 0 < sum(base.left(i) for i in base.targets[fetch] if sources >> i & 1) < needed:
            return True
    return False
