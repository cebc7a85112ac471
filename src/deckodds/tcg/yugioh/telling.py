"""What an answer says of a card: how it is played, and which of its parts are not."""

import re
from collections.abc import Iterator

from deckodds.cards.program import CardProgram
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.yugioh.card_text import Effect, effect_of, unmasked
from deckodds.tcg.yugioh.effects import MAY_ALSO_PAY
from deckodds.tcg.yugioh.plays import NORMAL_SUMMON, Play
from deckodds.tcg.yugioh.read_card import ReadCard

_MOVES_CARDS = re.compile(
    r"\b[Dd]raw (?:\d|cards|that|the same|until)|[Ee]xcavate\b(?![^.]*opponent's Deck)"
    r"|(?:from|of) your (?:hand(?:,| or| and/or) )?Deck|\b[Aa]dd\b[^.;]* to your hand"
)
_SUMMONS_ITSELF = re.compile(r"Special Summon (?:this card|both)")
_OTHER_TRIGGER = re.compile(r"Summoned,? or (?:if|when) (.+)")
_SOONER = re.compile(r"activate (?:this card|it) (?:from your hand|the turn it was Set)")
_NEEDS_OPPONENT = re.compile(r"opponent|\bbattle|attack|\bdamage\b")
_PLACES = {"hand": "from the hand", "play": "on the field", "graveyard": "in the GY"}
_KEPT_OFF = "These are never put on the field, as they have a rule or a drawback that is not read"


def told(name: str, program: CardProgram, plays: list[Play], read: ReadCard) -> CardReading:
    gaining = [play for play in plays if play.part.gains]
    # An effect may have been read, and have no way to be used, as after a Ritual Summon.
    unused = read.effects.keys() - {at for play in plays for at in play.part.places}
    missed = [*read.unread, *(read.card.effects[at] for at in sorted(unused))]
    left = [each for each in missed if _MOVES_CARDS.search(each.text)]
    if any(play.part.source == "play" or "Summon" in play.verb for play in gaining):
        left += [each for each in missed if _SUMMONS_ITSELF.search(each.text)]
    left += _passed_over(gaining, missed, read)
    unread = [each.text for each in left if not _is_dormant(each)]
    assumes = [text for play in gaining for text in play.part.assumes]
    assumes += [_KEPT_OFF] if read.obstacles and read.card.stays else []
    return CardReading(
        name,
        program,
        steps=unmasked(". ".join(_in_words(gaining, read.activations))),
        unread=tuple(dict.fromkeys(map(unmasked, unread + read.obstacles * bool(unread)))),
        dormant=tuple(dict.fromkeys(unmasked(each.text) for each in left if _is_dormant(each))),
        assumes=tuple(dict.fromkeys(assumes)),
    )


def _passed_over(gaining: list[Play], missed: list[Effect], read: ReadCard) -> Iterator[Effect]:
    """The other times at which a played effect could be used, and the costs that are declined."""
    for at in sorted({at for play in gaining for at in play.part.places}):
        effect = read.card.effects[at]
        if found := _OTHER_TRIGGER.search(effect.condition):
            yield effect_of(f"If {found[1]}{effect.text.removeprefix(effect.condition)}")
        if MAY_ALSO_PAY.match(effect.cost):
            yield effect._replace(text=effect.cost)
    if any(play.verb == "activate" for play in gaining):
        early = (each for each in missed if _SOONER.search(each.text))
        yield from (each._replace(condition=each.text) for each in early)


def _is_dormant(effect: Effect) -> bool:
    """Whether it waits for a battle, or for something that an opponent does."""
    cause = effect.condition.replace("battle or card effect", "") + effect.cost
    return bool(_NEEDS_OPPONENT.search(cause) or "time your opponent" in effect.text)


def _in_words(plays: list[Play], times: int) -> Iterator[str]:
    """A line for each play, with its other ways left out where they are said alike."""
    often = "once a turn" if times < 2 else f"{times} times a turn"
    lines: dict[str, bool] = {}
    for verb, part in plays:
        how = _PLACES[part.source or "hand"] if verb == "use" else verb
        how = "Set, and on a later turn" if verb == "activate" and part.source == "play" else how
        words = list(part.words)
        limits = set(part.limits) - {NORMAL_SUMMON}
        words += [often] if limits or (verb == "use" and not part.goes) else []
        line = ("" if how == "activate" else f"{how}: ") + ", ".join(words)
        lines[line] = lines.get(line, True) and part.is_idle
    for line, is_idle in lines.items():
        yield f"{line} (the list lacks a card for it)" if is_idle else line
