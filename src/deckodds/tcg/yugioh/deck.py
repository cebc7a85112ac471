"""What each card of a Yu-Gi-Oh! list does, as a program."""

import re
from collections.abc import Iterator, Sequence

from deckodds.cards.program import (
    Ability,
    CardProgram,
    Condition,
    Permanent,
    Step,
    Trigger,
    Way,
    within,
)
from deckodds.model.cards import FILLER, Card
from deckodds.model.catalog import Catalog
from deckodds.model.errors import OptionError
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.tcg.data.yugioh import YugiohData
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.yugioh.card_text import Effect, unmasked
from deckodds.tcg.yugioh.cards import MOVES_CARDS, NEEDS_OPPONENT, ReadCard, read_card, stays
from deckodds.tcg.yugioh.effects import ReadEffect
from deckodds.tcg.yugioh.parts import Lock, Part, Scene, cards_of
from deckodds.tcg.yugioh.plays import NORMAL_SUMMON, Play, plays_of
from deckodds.tcg.yugioh.printed import ATTRIBUTES, ICONS, MONSTER_TYPES, Printed
from deckodds.tcg.yugioh.starters import starters_of

_KEPT_OFF = "These are never put on the field, as they have a rule or a drawback that is not read"
_SUMMONS_ITSELF = re.compile(r"Special Summon (?:this card|both)")
_NO_DRAWS = Lock("draw", before=True)  # The machine has this one built in, but for abilities.


def read_deck(catalog: Catalog, game: Game) -> list[CardReading]:
    """One for each card of the catalog."""
    data = catalog.data
    assert isinstance(data, YugiohData)
    printed = data.printed(catalog.cards)
    if thin := sum(1 << at for at, each in enumerate(printed) if each and not each.is_whole):
        names = catalog.describe(thin)
        message = f"To be played, cards need their text, and none is stored for {names}."
        raise OptionError(message, data.advice)
    extra = data.printed(catalog.decks[0].extra)
    extra_deck = [
        each
        for card, each in zip(catalog.decks[0].extra, extra, strict=True)
        for _ in range(card.count * (None not in extra))
        if each
    ]
    cards = [each or _as_tagged(card) for card, each in zip(catalog.cards, printed, strict=True)]
    reads, plays = dict[int, ReadCard](), list[list[Play]]()
    for at, card in enumerate(printed):
        plays.append([])
        if card:
            own = sum(1 << n for n, each in enumerate(printed) if each and each.name == card.name)
            scene = Scene(cards, extra_deck, own)
            reads[at] = read_card(card, scene)
            plays[at] = plays_of(card, reads[at], scene)
    usable = _with_locks([[play for play in own if not play.part.is_idle] for own in plays])
    traits = _traits([play.part for own in usable for play in own])
    starters = tagged.cards if (tagged := starters_of(catalog)) else 0
    found = []
    for at, entry in enumerate(catalog.cards):
        own_traits = frozenset(trait for trait in traits if cards_of(trait) >> at & 1)
        if at in reads:
            role = "starter" if starters >> at & 1 else "hand trap" * (catalog.hand_traps >> at & 1)
            program = _program(own_traits, usable[at], reads[at], cards[at], role)
            found.append(_reading(cards[at], program, plays[at], reads[at]))
        else:
            found.append(CardReading(entry.name, CardProgram(own_traits), assumes=_lack(entry)))
    return found


def _lack(card: Card) -> tuple[str, ...]:
    lack = "These have no card data, so they do nothing, and only their tags let a search find them"
    return () if card.name == FILLER else (lack,)


def _as_tagged(card: Card) -> Printed:
    """A card with no data, as far as its line describes it: `#warrior level=4`."""
    tags = set(map(fold, (card.name, *card.tags)))
    race = next((word for word in MONSTER_TYPES if fold(word) in tags), "")
    attribute = next((word for word in ATTRIBUTES if word in tags), "")
    kinds = tags & {"monster", "spell", "trap", "tuner", "ritual"} | (
        {"monster"} if race else set()
    )
    for icon in ICONS:
        for kind in ("spell", "trap"):
            if fold(icon + kind) in tags or {fold(icon), kind} <= tags:
                race, kinds = icon, kinds | {kind}
    numbers = {key: value for key, value in card.attributes.items() if isinstance(value, int)}
    line = {"name": card.name, "type": " ".join(kinds), "race": race, "attribute": attribute}
    return Printed(numbers | line)


def _not_noted(name: str) -> Condition:
    return Condition("noted", (frozenset({name}),), most=0)


def _with_locks(plays: list[list[Play]]) -> list[list[Play]]:
    """A lock and a play that it forbids each leave a note, which the other then looks for."""
    locks = dict.fromkeys(lock for own in plays for play in own for lock in play.part.locks)
    on_field = [play.part for own in plays for play in own if play.part.source == "play"]
    if not any(_NO_DRAWS in part.locks for part in on_field):
        locks.pop(_NO_DRAWS, None)
    for number, lock in enumerate(locks):

        def breaks(card: int, part: Part, lock: Lock = lock) -> bool:
            return (
                lock.deed == "anything" or lock.deed in part.deeds
            ) and not lock.spared >> card & 1

        if not any(breaks(card, play.part) for card, own in enumerate(plays) for play in own):
            continue
        locked, broken = f"lock {number}", f"what lock {number} forbids"
        for card, own in enumerate(plays):
            for at, (verb, part) in enumerate(own):
                roles = [(locked, broken, lock.after, lock.before)] * (lock in part.locks)
                roles += [(broken, locked, lock.before, lock.after)] * breaks(card, part)
                notes = tuple(Step("note", name=name) for name, _, tells, _ in roles if tells)
                needs = tuple(_not_noted(name) for _, name, _, asks in roles if asks)
                own[at] = Play(verb, Part(steps=notes, needs=needs).then(part))
    return plays


def _traits(parts: Sequence[Part]) -> set[str]:
    """Those that any step or condition looks for."""
    steps = list(within(step for part in parts for step in part.steps))
    tests = [*(part.needs for part in parts), *(o.needs for step in steps for o in step.options)]
    kinds = [step.cards for step in steps if isinstance(step.cards, tuple)]
    kinds += [need.kinds for test in tests for need in test if need.among != "noted"]
    return {trait for each in kinds for kind in each for trait in kind}


def _program(
    traits: frozenset[str], plays: list[Play], read: ReadCard, card: Printed, role: str
) -> CardProgram:
    abilities = [_ability(play, _worth(play, role)) for play in plays if play.part.source == "play"]
    triggers = (Trigger("turn begins", (Step("leave"),)),) if read.returns else ()
    # A Trap is face down, so nothing counts it for its name or its type.
    permanent = Permanent(
        frozenset() if "trap" in card.words else traits,
        abilities=tuple(abilities),
        triggers=triggers,
    )
    ways = [
        Way(
            kind="ability" if verb == "use" else "spell",
            steps=part.steps,
            permanent=permanent if part.goes == "play" else None,
            needs=part.needs,
            groups=part.limits,
            no_draws=_NO_DRAWS in part.locks,
            name=verb,
            worth=_worth(Play(verb, part), role),
            source="graveyard" if part.source == "graveyard" else "hand",
            goes=part.goes if part.goes and part.goes != "play" else "graveyard",
        )
        for verb, part in plays
        if part.source != "play"
    ]
    return CardProgram(traits, tuple(dict.fromkeys(ways)))


def _worth(play: Play, role: str) -> float:
    """To a player with no goal, who also misses any card that it gives up."""
    if role == "hand trap" and play.verb != "Set" and not play.part.gains:
        return -1
    worths = {"Tribute Summon": 0.5, "Set": 0.7, "use": 0}
    return (
        worths.get(play.verb, 1) + play.part.gains + 2 * (role == "starter" and play.verb != "use")
    )


def _ability(play: Play, worth: float) -> Ability:
    """It taps, so even one with no limit is used only once a turn."""
    verb, part = play
    notes = tuple(Step("note", name=limit) for limit in part.limits)
    leaving = (
        (Step("leave", to=part.goes),) if part.goes not in (None, "graveyard") and part.goes else ()
    )
    return Ability(
        steps=(*notes, *leaving, *part.steps),
        sacrifices=part.goes == "graveyard",
        needs=(*part.needs, *map(_not_noted, part.limits)),
        name=verb,
        worth=worth,
    )


def _reading(card: Printed, program: CardProgram, plays: list[Play], read: ReadCard) -> CardReading:
    gaining = [play for play in plays if play.part.gains]
    used = {word for play in gaining for word in play.part.words}
    # An effect may have been read, and have no way to be used, as after a Ritual Summon.
    idle = [card.effects[at] for at, each in read.effects.items() if not _is_used(each, used)]
    left = [each for each in (*read.unread, *idle) if MOVES_CARDS.search(each.text)]
    unread = [each.text for each in left if not _is_dormant(each)]
    if any(play.part.source == "play" or "Summon" in play.verb for play in gaining):
        unread += [
            each.text
            for each in read.unread
            if _SUMMONS_ITSELF.search(each.text) and not _is_dormant(each)
        ]
    assumes = [text for play in gaining for text in play.part.assumes]
    assumes += [_KEPT_OFF] if read.obstacles and stays(card) and "equip" not in card.words else []
    return CardReading(
        card.name,
        program,
        steps=unmasked(". ".join(_in_words(gaining, read.activations))),
        unread=tuple(dict.fromkeys(map(unmasked, (*unread, *read.obstacles * bool(idle))))),
        dormant=tuple(unmasked(each.text) for each in left if _is_dormant(each)),
        assumes=tuple(dict.fromkeys(assumes)),
    )


def _is_used(effect: ReadEffect, words: set[str]) -> bool:
    return not effect.parts[0].gains or any(
        word in said for part in effect.parts for word in part.words for said in words
    )


def _is_dormant(effect: Effect) -> bool:
    """Whether it waits for a battle, or for something that an opponent does."""
    cause = effect.condition.replace("battle or card effect", "") + effect.cost
    return bool(NEEDS_OPPONENT.search(cause) or "time your opponent" in effect.text)


def _in_words(plays: list[Play], times: int) -> Iterator[str]:
    """A line for each play, with its other ways left out where they are said alike."""
    lines: dict[str, bool] = {}
    for verb, part in plays:
        places = {"hand": "from the hand", "play": "on the field", "graveyard": "in the GY"}
        how = places[part.source or "hand"] if verb == "use" else verb
        how = "Set, and on a later turn" if verb == "activate" and part.source == "play" else how
        words = [word for word in part.words if word != "Special Summon it"]
        limits = set(part.limits) - {NORMAL_SUMMON}
        often = "once a turn" if times < 2 else f"{times} times a turn"
        words += [often] if limits or (verb == "use" and not part.goes) else []
        line = ("" if how == "activate" else f"{how}: ") + ", ".join(words)
        lines[line] = lines.get(line, True) and part.is_idle
    for line, is_idle in lines.items():
        yield f"{line} (the list lacks a card for it)" if is_idle else line
