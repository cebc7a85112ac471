"""A deck's cards as programs. What a line of the list says comes before the card data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from deckodds.cards.describing import described
from deckodds.cards.phrases import CARD_TYPES
from deckodds.cards.program import (
    CardProgram,
    Condition,
    Cost,
    Mana,
    Permanent,
    Purchase,
    Step,
    Traits,
    Way,
)
from deckodds.cards.steps import cards_needed, does_something
from deckodds.model.cards import FILLER, Card
from deckodds.model.catalog import Catalog
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.changelings import creature_types, is_changeling
from deckodds.tcg.mana.costs import COLOURS, USUAL_X
from deckodds.tcg.mana.faces import PERMANENTS, Face, faces_of
from deckodds.tcg.mana.lands import land_of
from deckodds.tcg.mana.listing import (
    Spell,
    checked_records,
    data_of,
    listed_entry,
    listed_mana,
    spells_of,
)
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.adding import joined, maker_of
from deckodds.tcg.rules_text.cards import read_card
from deckodds.tcg.rules_text.casting import Payment
from deckodds.tcg.rules_text.faces import payments_of
from deckodds.tcg.rules_text.fitting import fitted_together
from deckodds.tcg.rules_text.phrases import costs_of, named, power_traits, traits_of
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting
from deckodds.tcg.rules_text.wording import lines_of

Known = tuple[Card, Record | None]

_OTHER_USE = re.compile(
    r"~ (?:from|is in) your (?:graveyard|hand|opening hand)|Discard ~|ycling|rather than pay ~"
    r"|^(?:Madness|Flashback|Unearth|Dredge|Evoke|Escape|Suspend)|~ is put into your graveyard"
)
_USES_GRAVEYARD = re.compile(r"your graveyard|Delve|Flashback|Escape")
_NOT_CREATURE_TYPES = {*CARD_TYPES, *BASIC_TYPES, "legendary", "snow", "kindred", "tribal"}


def read_deck(catalog: Catalog, game: Game) -> list[CardReading]:
    """A reading for each of the catalog's cards, and then for each commander of its first deck.

    Raises QuestionError if a card has no data, and the list does not say whether it is a land.
    """
    records = iter(checked_records(catalog))
    readings: list[CardReading] = []
    commanders: list[CardReading] = []
    for at, deck in enumerate(catalog.decks):
        main = [(card, next(records)) for card in deck.main]
        leaders = list(zip(deck.commander, data_of(catalog).records(deck.commander), strict=True))
        setting = setting_of(main, leaders, game)
        copies = Counter[str]()
        for card in deck.main:
            copies[card.name] += card.count
        for card, record in main:
            reading = _read(card, record, setting)
            readings.append(_under_legend_rule(reading) if copies[card.name] > 1 else reading)
        if at == 0:
            commanders = [_read(*each, setting, is_commander=True) for each in leaders]
    known = zip(catalog.cards, data_of(catalog).records(catalog.cards), strict=True)
    used = {
        card.name
        for card, record in known
        if record and any(_has_other_use(f) for f in faces_of(record))
    }
    return fitted_together(readings + commanders, used)


def _has_other_use(face: Face) -> bool:
    return any(map(_OTHER_USE.search, lines_of(face)))


def purchases(spells: Iterable[Spell], catalog: Catalog, game: Game) -> Iterator[Purchase]:
    """Each way to pay for any of some spells. A commander is wanted in play, so is not evoked."""
    leaders = {card.name for deck in catalog.decks for card in deck.commander}
    places = {card.name: at for at, card in enumerate(catalog.cards)}
    for spell in spells:
        traits = traits_of(spell.words) if spell.words else frozenset()
        payments = [Payment()]
        if spell.face:
            payments = payments_of(spell.face, Setting(is_multiplayer=game.name == "commander"))
            traits |= power_traits(spell.face.power) | _creature_types(spell.face, catalog)
        if spell.card in leaders:
            traits = traits - {"noncommander"} | {"commander"}
            payments = [each for each in payments if not each.goes]
        for payment in payments:
            for pips, lands in spell.cost.payments:
                cost, needs = payment.of(Cost(pips, lands - len(pips))), payment.effect.needs
                if held := cards_needed(payment.effect.steps):
                    needs += (Condition("hand", least=held),)
                yield Purchase(cost, traits, needs, places.get(spell.card) if needs else None)


def other_costs(spell: Spell, catalog: Catalog) -> list[str]:
    """The names of the ways to pay for it that take the place of its mana cost."""
    is_commander = any(card.name == spell.card for deck in catalog.decks for card in deck.commander)
    payments = payments_of(spell.face, Setting()) if spell.face else []
    return [p.name for p in payments if p.cost is not None and not (p.goes and is_commander)]


def _creature_types(face: Face, catalog: Catalog) -> Traits:
    """A changeling has every one."""
    if not is_changeling(face):
        return frozenset()
    return creature_types(filter(None, data_of(catalog).records(catalog.cards)))


def colour_identity(catalog: Catalog, cards: Sequence[Card]) -> str | None:
    """The colours that Commander's rules give some cards. None if they are not known."""
    known = list(zip(cards, data_of(catalog).records(cards), strict=True))
    return joined(*map(_identity, known)) if _are_known(known) else None


def is_off_colour(catalog: Catalog, card: Card) -> bool:
    """Whether a card is known to have a colour that the deck's commanders lack."""
    allowed = colour_identity(catalog, catalog.decks[0].commander)
    return allowed is not None and not set(colour_identity(catalog, [card]) or "") <= set(allowed)


def _are_known(cards: Sequence[Known]) -> bool:
    return bool(cards) and all(record or "mana_cost" in card.attributes for card, record in cards)


def setting_of(main: Sequence[Known], leaders: Sequence[Known], game: Game) -> Setting:
    pips, creatures, words = Counter[str](), Counter[str](), Counter[str]()
    texts = []
    for card, record in (*leaders, *main):
        faces = faces_of(record) if record else []
        cost = str(card.attributes.get("mana_cost", "".join(face.cost for face in faces)))
        for letter in re.findall("[WUBRG]", cost.upper()):
            pips[letter] += card.count
        for face in faces:
            words.update(face.types)
            texts.append(face.text)
            for kind in sorted(face.types - _NOT_CREATURE_TYPES):
                creatures[kind] += card.count if "creature" in face.types else 0
    is_known = _are_known(leaders)
    identity = joined(*map(_identity, leaders)) if is_known else joined(*pips) or "WUBRG"
    return Setting(
        colours="".join(sorted(COLOURS, key=lambda colour: -pips[colour])),
        identity=identity,
        has_commander=is_known,
        is_multiplayer=game.name == "commander",
        creature_types=tuple(kind for kind, count in creatures.most_common() if count),
        land_types=tuple(kind for kind in BASIC_TYPES if kind in words),
        spell_type=max(
            ("creature", "artifact", "enchantment", "instant", "sorcery"), key=words.__getitem__
        ),
        library=frozenset(fold(card.name) for card, _ in main),
        uses_graveyard=any(_USES_GRAVEYARD.search(text) for text in texts),
    )


def identity_of(record: Record) -> str:
    return _identity((Card(record["name"]), record))


def _identity(commander: Known) -> str:
    """The colours of its mana symbols and colour marks, on every face."""
    card, record = commander
    letters = str(card.attributes.get("mana_cost", "")).upper()
    for part in (record, *record.get("card_faces", ())) if record else ():
        text = part.get("mana_cost", "") + re.sub(r"\([^()]*\)", "", part.get("oracle_text", ""))
        letters += "".join([*re.findall(r"\{[^{}]*\}", text), *part.get("colors", ())])
        letters += "".join(
            BASIC_TYPES.get(w, "") for w in part.get("type_line", "").lower().split()
        )
    return "".join(colour for colour in COLOURS if colour in letters)


def lacks_text(record: Record) -> bool:
    """Whether a spell's text was cut from the data. A card with no abilities has an empty text."""
    parts = (record, *record.get("card_faces", ()))
    return not any("oracle_text" in part or "Land" in part.get("type_line", "") for part in parts)


def _read(
    card: Card, record: Record | None, setting: Setting, *, is_commander: bool = False
) -> CardReading:
    # Lists file spells that find lands under "land" too, so only `makes` or the data makes one.
    tags = frozenset(map(fold, card.tags)) - {"land", "commander"}
    tags |= {"commander"} if is_commander else set()
    if record:
        if any(map(is_changeling, faces_of(record))):
            tags |= {*creature_types([]), *setting.creature_types}
        reading = read_card(record, setting, tags - CARD_TYPES)
        if lacks_text(record):
            reading = reading._replace(assumes=(*reading.assumes, assumed.NO_TEXT))
    else:
        is_said = card.name == FILLER or "makes" in card.attributes
        program = CardProgram(traits_of(tags))
        reading = CardReading("", program, assumes=() if is_said else (assumed.NO_DATA,))
    program = reading.program
    if record:
        program = program._replace(traits=program.traits | tags)
    if "mana_cost" in card.attributes:
        program = _with_listed_cost(program, card)
    if record and reading.unread and (colours := _unread_mana(record, program)):
        program = _with_listed_mana(program, colours, is_tapped=_enters_tapped(record))
        reading = reading._replace(unread=(), assumes=(assumed.PLAIN_LAND,))
    if (mana := listed_mana(card)) is not None:
        program = _with_listed_mana(program, joined(*mana), is_tapped=_enters_tapped(record))
        reading = reading._replace(unread=(), assumes=())
    if entry := listed_entry(card):
        ways = [_entering(way, is_tapped=entry == "tapped") for way in program.ways]
        program = program._replace(ways=tuple(ways))
    return reading._replace(
        name=card.name, program=program, steps=described(program, reading.setup)
    )


def _unread_mana(record: Record, program: CardProgram) -> str:
    """The colours that a count of lands gives to a land which was read to do nothing."""
    land = land_of(record)
    if not land or any(does_something(way) for way in program.ways if way.kind == "land"):
        return ""
    return joined(*land.makes)


def _enters_tapped(record: Record | None) -> bool:
    faces = faces_of(record) if record else []
    return any("land" in face.types and "~ enters tapped." in lines_of(face) for face in faces)


def _with_listed_cost(program: CardProgram, card: Card) -> CardProgram:
    spells = spells_of(card, None) or []
    costs = [cost for spell in spells for cost in costs_of(spell.cost.text)]
    colours = {COLOURS[colour] for spell in spells for colour in spell.cost.colours}
    printed = [way for way in program.ways if way.kind == "spell"]
    traits = program.traits if printed else program.traits | colours
    plain = Way(permanent=Permanent(traits) if traits & PERMANENTS - {"land"} else None)
    # The listed cost is taken to be that of the first face.
    fronts = [way for way in printed if way.name in ("", f"X={USUAL_X}")] or [plain]
    ways = [way._replace(cost=cost) for cost in costs for way in fronts]
    others = [way for way in program.ways if way.kind != "spell"]
    return CardProgram(traits, tuple(dict.fromkeys(ways + others)))


def _with_listed_mana(program: CardProgram, colours: str, *, is_tapped: bool) -> CardProgram:
    """A land with this mana, which enters as its data says."""
    lands = [way.permanent for way in program.ways if way.kind == "land" and way.permanent]
    traits = program.traits if lands else traits_of(program.traits | {"land"}) - {"nonland"}
    printed = lands[0] if lands else Permanent(traits)
    colours += "S" if colours and "snow" in printed.traits and "S" not in colours else ""
    kept = {trait for trait in printed.traits if not trait.startswith(maker_of(""))}
    land = Permanent(
        traits=frozenset(kept | set(map(maker_of, colours))),
        makes=(Mana(colours),) if colours else (),
        untapped_if=None if is_tapped else printed.untapped_if,
    )
    others = [way for way in program.ways if way.kind != "land"]
    return CardProgram(traits, (Way("land", permanent=land), *others))


def _entering(way: Way, *, is_tapped: bool) -> Way:
    """For a fetch land, it is the land found that is tapped or not."""
    if way.kind != "land" or not (land := way.permanent):
        return way

    def fetching(step: Step) -> Step:
        if step.kind != "search" or step.to not in ("play", "tapped"):
            return step
        return step._replace(to="tapped" if is_tapped else "play", untapped_if=None)

    abilities = tuple(a._replace(steps=tuple(map(fetching, a.steps))) for a in land.abilities)
    if not land.makes and any(s.kind == "search" for a in abilities for s in a.steps):
        return way._replace(permanent=land._replace(abilities=abilities, untapped_if=()))
    return way._replace(permanent=land._replace(untapped_if=None if is_tapped else ()))


def _under_legend_rule(reading: CardReading) -> CardReading:
    """A legendary permanent that does something is played only while no copy is in play."""
    name = frozenset({named(reading.name)})

    def limited(way: Way) -> Way:
        if not way.permanent or "legendary" not in way.permanent.traits or not does_something(way):
            return way
        return way._replace(
            permanent=way.permanent._replace(traits=way.permanent.traits | name),
            needs=(*way.needs, Condition("play", (name,), most=0)),
        )

    program = reading.program._replace(ways=tuple(map(limited, reading.program.ways)))
    if program == reading.program:
        return reading
    return reading._replace(program=program, assumes=(*reading.assumes, assumed.ONE_LEGEND))
