"""The cards of a Magic list that dig, and which of its cards are hits for each."""

from collections.abc import Iterator
from functools import cache

from deckodds.cards.digs import DiggingCard, Want
from deckodds.cards.phrases import CARD_TYPES, kinds_in_words
from deckodds.cards.program import Kinds, Traits
from deckodds.model.cards import FILLER, Card
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.changelings import creature_types, is_changeling
from deckodds.tcg.mana.costs import COLOURS, read_cost
from deckodds.tcg.mana.faces import faces_of, facts_of, printed_faces
from deckodds.tcg.mana.listing import data_of
from deckodds.tcg.rules_text.cards import LONGEST_TEXT, face_traits, library_traits
from deckodds.tcg.rules_text.deck import lacks_text, setting_of
from deckodds.tcg.rules_text.digs import DigReader
from deckodds.tcg.rules_text.phrases import named, traits_of
from deckodds.tcg.rules_text.sentences.glimpses import AS_PLAYED
from deckodds.tcg.rules_text.setting import BASIC_TYPES


def digging_cards(catalog: Catalog, game: Game, *, has_every_x: bool) -> Iterator[DiggingCard]:
    """One for each shuffled card, and then for each commander."""
    deck = catalog.decks[0]
    cards = (*deck.main, *deck.commander)
    known = list(zip(cards, data_of(catalog).records(cards), strict=True))
    setting = setting_of(known[: len(deck.main)], known[len(deck.main) :], game)
    every_type = creature_types(record for _, record in known if record)
    forms = [_printed(record, every_type) if record else _listed(card) for card, record in known]

    @cache
    def wanted(kinds: Kinds) -> Want:
        hits = [any(_is_of(form, kind) for form in own for kind in kinds) for own in forms]
        cards = sum(is_hit << at for at, is_hit in enumerate(hits[: len(deck.main)]))
        return Want(cards, _in_words(kinds, every_type.union(BASIC_TYPES)))

    for (card, record), own in zip(known, forms, strict=True):
        reader = DigReader(setting, wanted, has_every_x)
        for face in printed_faces(record) if record else ():
            if len(face.text) > LONGEST_TEXT:
                reader.unread.append("its text")
            else:
                reader.read(face)
        yield reader.card()._replace(
            mana_value=_mana_value(card, record) or 0,
            lacks_text=lacks_text(record) if record else card.name != FILLER,
            is_unknown=not own and card.name != FILLER,
        )


def _is_of(traits: Traits, kind: Traits) -> bool:
    return (AS_PLAYED in kind) == (AS_PLAYED in traits) and all(
        word in traits or (word.startswith("non") and word[3:] not in traits) for word in kind
    )


def _in_words(kinds: Kinds, subtypes: Traits) -> str:
    """`kinds_in_words` gives all kinds one mana value, so those with none are said apart."""
    groups: dict[tuple[bool, bool], list[Traits]] = {}
    for kind in kinds:
        is_spell = {AS_PLAYED, "nonland"} <= kind
        has_value = any(word[2:].isdecimal() for word in kind)
        plain = kind - {AS_PLAYED, "nonland"} if is_spell else kind - {AS_PLAYED}
        groups.setdefault((is_spell, has_value), []).append(plain)
    phrases = []
    for (is_spell, _), some in groups.items():
        what, of, value = kinds_in_words(tuple(some)).partition(" of mana value")
        words = [word.title() if word in subtypes else word for word in what.split()]
        words = [] if what == "any card" else words
        phrases.append(" ".join([*words, "spell" if is_spell else "card"]) + of + value)
    return ", or ".join(phrases) or "nothing"


def _printed(record: Record, every_type: Traits) -> list[Traits]:
    """What it is in the library, and then as each face that can be played."""
    faces, facts = faces_of(record), facts_of(record)
    shared = {named(record["name"]), *(every_type if is_changeling(faces[0]) else ())}
    forms = [library_traits(record, facts) | shared]
    for at, face in enumerate(faces):
        cost = read_cost(face.cost)
        value = {f"mv{cost.value if cost else 0}", AS_PLAYED}
        forms.append(traits_of(face_traits(facts, face, is_front=not at) | value) | shared)
    return forms


def _listed(card: Card) -> list[Traits]:
    """A card with no data is what its line says. That is nothing, if it has no type or cost."""
    words = {fold(word) for word in (card.name, *card.tags)}
    words |= {word.removesuffix("s") for word in words}
    words |= {"land"} if "makes" in card.attributes else set()
    cost = read_cost(str(card.attributes.get("mana_cost", "")))
    words |= {COLOURS[colour] for colour in cost.colours} if cost else set()
    value = 0 if "land" in words else _mana_value(card, None)
    if not words & CARD_TYPES and value is None:
        return []
    traits = traits_of(frozenset({*words, f"mv{value}", named(card.name)}))
    return [traits, traits | {AS_PLAYED}]


def _mana_value(card: Card, record: Record | None) -> int | None:
    value = (facts_of(record) if record else card).attributes.get("mv")
    if isinstance(value, int):
        return value
    cost = read_cost(str(card.attributes.get("mana_cost", "")))
    return cost.value if cost else None
