"""Sentences that create tokens. One that is only ever spent for mana is played as that mana."""

import re

from deckodds.cards.program import (
    Ability,
    Cost,
    Mana,
    Permanent,
    Step,
)
from deckodds.tcg.reading.effect import Effect, doing
from deckodds.tcg.reading.numbers import NUMBER, number
from deckodds.tcg.reading.shapes import Found, UnreadError
from deckodds.tcg.rules_text import adding
from deckodds.tcg.rules_text.grammar import (
    COUNTED,
    YOU,
    effects_of,
    shape,
)
from deckodds.tcg.rules_text.phrases import (
    ENERGY,
    IDLE,
    MANA_SOURCE,
    kinds_of,
    power_traits,
    traits_of,
)
from deckodds.tcg.rules_text.relevance import matters, needs_opponent
from deckodds.tcg.rules_text.setting import Setting

_CREATE = rf"{YOU}creates? ({NUMBER}) "
_DRAW = Step("draw")
_FINDING = Step("search", cards=(frozenset({"basic", "land"}),), to="tapped")
_ABILITIES = {
    "Clue": Ability((_DRAW,), Cost(generic=2), taps=False, sacrifices=True),
    "Blood": Ability((Step("discard"), _DRAW), Cost(generic=1), sacrifices=True),
    "Lander": Ability((_FINDING,), Cost(generic=2), sacrifices=True),
    "Junk": Ability((Step("take", to="lent"),), sacrifices=True),
    "Treasure": Ability((Step("add", mana=(Mana(adding.EVERY_COLOUR),)),), sacrifices=True),
}


def _lasting(colours: str, count: str) -> list[Effect]:
    mana = (Mana(colours, lasts=True),)
    if number(count) == COUNTED:
        return doing(Step("add", COUNTED, mana=mana))
    return doing(Step("add", mana=mana * number(count)))


@shape(
    rf"{_CREATE}(?:colorless )?(?:Treasure|Gold) (?:(?:artifact )?tokens?|artifacts?)"
    r'(?:(?: with|\. they have|\. it has) "[^"]*: Add one mana of any color\.")?'
)
def _treasure(found: Found, setting: Setting) -> list[Effect]:
    return _lasting(adding.EVERY_COLOUR, found[1])


@shape(
    rf"{_CREATE}[01]/1 colorless Eldrazi (?:Spawn|Scion) creature tokens?"
    r'(?: with|\. they have|\. it has) "Sacrifice ~: Add \{[C1]\}\."'
)
def _spawn(found: Found, setting: Setting) -> list[Effect]:
    return _lasting("C", found[1])


def _token(name: str, types: set[str]) -> Permanent:
    return Permanent(traits_of(frozenset({*types, "token", IDLE, f"name:{name} token"})))


@shape(
    rf"{_CREATE}(?:tapped )?(\d+|X)/(?:\d+|X) ([\w, ]+? creature) tokens?"
    r"(?: with ((?:(?!\b(?:you|draw|gain)\b)[\w ])+?(?=\.|$|, then| and (?:you|draw|gain))"
    r'|[\w ]*"[^"]*"))?'
)
def _creature_tokens(found: Found, setting: Setting) -> list[Effect]:
    has_text = matters(found[4] or "")
    if (
        "Eldrazi S" in found[3]
        or " for each" in found[0]
        or (has_text and not needs_opponent(found[4]))
    ):
        raise UnreadError
    words = re.findall(r"\w+", found[3])
    name = " ".join(word for word in words if word.istitle()) or "creature"
    token = _token(name, {*map(str.lower, words), *power_traits(found[2])} - {"and"})
    step = Step("token", number(found[1]), to="play", creates=token)
    return [Effect((step,), dormant=(found[0],) * has_text)]


@shape(
    rf"{_CREATE}(tapped )?(Food|Clue|Blood|Lander|Junk|Map|Powerstone|Treasure) tokens?"
    rf"|investigate(?: (twice)| ({NUMBER}) times)?"
)
def _artifact_tokens(found: Found, setting: Setting) -> list[Effect]:
    name, count = (
        (found[3] or "Clue").title(),
        number(found[1] or found[5] or ("two" if found[4] else "one")),
    )
    token = _token(name, {"artifact", name.lower()})
    if name in _ABILITIES:
        token = token._replace(abilities=(_ABILITIES[name],))
    if name == "Powerstone":
        token = token._replace(makes=(Mana("", "C", kinds_of("artifact")),))
    return doing(Step("token", count, to="tapped" if found[2] else "play", creates=token))


@shape(r"earthbend \d+")
def _earthbend(found: Found, setting: Setting) -> list[Effect]:
    """The land goes on making its mana, and a stand-in is counted as the creature that it is."""
    creature = Permanent(frozenset({"creature", MANA_SOURCE, "name:earthbent land"}))
    return doing(Step("token", to="play", creates=creature))


@shape(r"you get ((?:\{E\})+)")
def _energy(found: Found, setting: Setting) -> list[Effect]:
    return doing(Step("token", found[1].count("E"), to="play", creates=Permanent(ENERGY)))


@shape(r"(create) (an? \w+ token) or (an? \w+ token)")
def _either_token(found: Found, setting: Setting) -> list[Effect]:
    return [e for token in found.group(2, 3) for e in effects_of(f"create {token}", setting)]
