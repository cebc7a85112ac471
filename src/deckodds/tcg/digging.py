"""The cards of a list that dig, in each game whose text is read."""

import re
from collections.abc import Iterator, Sequence

from deckodds.cards.digs import DiggingCard, Want, digs_in
from deckodds.cards.program import Ability, Kinds, Step, Trigger, Way, is_of
from deckodds.cards.walking import parts
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.tcg.data.magic import MAGIC_GAMES
from deckodds.tcg.reading.card_reading import CardReading

GAMES_THAT_DIG = (*MAGIC_GAMES, "yugioh", "pokemon")

_DIGS = re.compile(
    r"excavate|(?:look at|reveal) (?:the (?:top|bottom)|cards from the top)"
    r"|top [\w ]*of your deck until",
    re.I,
)
_ELSEWHERE = re.compile(r"(?:opponent's|their) deck\b", re.I)


def digging_cards(catalog: Catalog, game: Game, *, has_every_x: bool) -> list[DiggingCard]:
    """One for each shuffled card, and in Magic then for each commander."""
    if game.name in MAGIC_GAMES:
        from deckodds.tcg.rules_text import digging_deck

        return list(digging_deck.digging_cards(catalog, game, has_every_x=has_every_x))
    read = _yugioh if game.name == "yugioh" else _pokemon
    return list(_from_programs(*read(catalog, game), catalog))


def _pokemon(catalog: Catalog, game: Game) -> tuple[list[CardReading], list[str]]:
    from deckodds.tcg.pokemon.deck import PokemonDeck

    deck = PokemonDeck(catalog, game)
    texts = [
        [card.text, *(text for _, text in card.abilities), *(each.text for each in card.attacks)]
        for card in deck.cards
    ]
    return deck.readings(), [" ".join(each) for each in texts]


def _yugioh(catalog: Catalog, game: Game) -> tuple[list[CardReading], list[str]]:
    from deckodds.tcg.data.yugioh import YugiohData
    from deckodds.tcg.yugioh.deck import read_deck

    assert isinstance(catalog.data, YugiohData)
    printed = catalog.data.printed(catalog.cards)
    return read_deck(catalog, game), [
        each.record.get("desc", "") if each else "" for each in printed
    ]


def _from_programs(
    readings: Sequence[CardReading], texts: Sequence[str], catalog: Catalog
) -> Iterator[DiggingCard]:
    """A reader may pass over what a game alone never plays, so the texts say what was missed."""

    def wanted(kinds: Kinds) -> Want:
        cards = sum(is_of(each.program.traits, kinds) << at for at, each in enumerate(readings))
        tags = [tag for tag, tagged in catalog.facts.tags.items() if tagged == cards]
        return Want(cards, tags[0] if len(tags) == 1 else catalog.describe(cards) or "nothing")

    for at, (reading, text) in enumerate(zip(readings, texts, strict=True)):
        runs: list[tuple[Step, ...]] = [each.steps for each in parts(reading.program, Way)]
        runs += [each.steps for each in parts(reading.program, Ability)]
        runs += [each.steps for each in parts(reading.program, Trigger)]
        digs = tuple(dict.fromkeys(dig for run in runs for dig in digs_in(run, wanted)))
        sentences = list(filter(_DIGS.search, re.split(r"(?<=\.)\s+", text)))
        own = [each for each in sentences if not _ELSEWHERE.search(each)]
        is_unknown = bool(catalog.facts.unknown >> at & 1)
        yield DiggingCard(
            digs=digs,
            unread=tuple(own) if len(own) > len(digs) else (),
            needs_opponent=own != sentences,
            lacks_text=is_unknown,
            is_unknown=is_unknown and not catalog.cards[at].tags,
        )
