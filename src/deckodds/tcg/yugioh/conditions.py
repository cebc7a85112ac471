"""What a card asks of the field, the hand and the GY: `you control no monsters`."""

from collections.abc import Callable

from deckodds.cards.program import Condition
from deckodds.tcg.reading.shapes import Found, Shapes, UnreadError
from deckodds.tcg.yugioh.parts import Part, Scene, Source, kinds_of

ZONES: dict[str, Source] = {"hand": "hand", "field": "play", "GY": "graveyard"}

_COUNT = r"(?:(?P<none>no)|(?P<least>\d+) or more|(?P<other>another)|an?|at least 1)"
_condition: Shapes[Callable[[Found, Scene], list[Part]]] = Shapes()


def read_condition(text: str, scene: Scene) -> list[Part]:
    """A Part for each way in which it can hold. Raises UnreadError."""
    for pattern, read in _condition.compiled:
        if found := pattern.fullmatch(text):
            return [part._replace(words=(f"if {text}",)) for part in read(found, scene)]
    raise UnreadError


def _counting(found: Found, scene: Scene, zone: Source) -> Part:
    cards = scene.select(found["kind"])
    is_other = found["other"] or found["kind"].startswith("other ")
    itself = int(bool(is_other and zone == "play" and scene.is_in_play and cards & scene.own))
    if found["none"]:
        return Part(needs=(Condition(zone, kinds_of(cards), most=itself),))
    least = int(found["least"] or 1) + itself
    return Part(needs=(Condition(zone, kinds_of(cards), least),), is_idle=not cards)


@_condition(
    r"you (?:control no|do not control any) (?:other )?(?:face-up )?monsters, "
    r"(?:except|other than) (.+)"
)
def _only(found: Found, scene: Scene) -> list[Part]:
    others = scene.select("monster") & ~scene.select(found[1])
    return [Part(needs=(Condition("play", kinds_of(others), most=0),))]


@_condition(rf"you control (?:{_COUNT} |(?=\"))(?P<kind>.+?)(?: in your Main Monster Zones?)?")
def _controlling(found: Found, scene: Scene) -> list[Part]:
    return [_counting(found, scene, "play")]


@_condition(rf"you have (?:{_COUNT} |(?=\"))(?P<kind>.+?) in your (?P<zone>hand|GY)")
def _having(found: Found, scene: Scene) -> list[Part]:
    return [_counting(found, scene, ZONES[found["zone"]])]


@_condition(r"you have (?:an? |(?=\"))(.+?) (?:in|on) your field or (?:in your )?GY")
def _having_either(found: Found, scene: Scene) -> list[Part]:
    cards = scene.select(found[1])
    return [
        Part(needs=(Condition(ZONES[zone], kinds_of(cards), 1),), is_idle=not cards)
        for zone in ("field", "GY")
    ]


@_condition(r"this card was (?:activated|Normal or Special Summoned|Summoned) this turn")
def _new(found: Found, scene: Scene) -> list[Part]:
    return [Part(needs=(Condition("age", most=0),), source="play")]


@_condition(r"this card is in (?:your|the) (hand|GY)")
def _placed(found: Found, scene: Scene) -> list[Part]:
    return [Part(source="hand" if found[1] == "hand" else "graveyard")]


@_condition(r"your opponent has [12] or more cards in their hand")
def _their_hand(found: Found, scene: Scene) -> list[Part]:
    return [Part(assumes=("The opponent is taken to hold two cards or more",))]
