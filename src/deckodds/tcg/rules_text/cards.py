"""A whole card as a program: a way to play each of its faces."""

import json
import re
from functools import lru_cache

from deckodds.cards.describing import described
from deckodds.cards.program import CardProgram, Condition, Traits, Way
from deckodds.cards.steps import does_something
from deckodds.cards.walking import parts
from deckodds.model.cards import Facts
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.costs import COLOURS, read_cost
from deckodds.tcg.mana.faces import Face, faces_of, facts_of, printed_faces
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.adding import joined
from deckodds.tcg.rules_text.faces import read_face
from deckodds.tcg.rules_text.phrases import KEYWORDS, power_traits, traits_of
from deckodds.tcg.rules_text.relevance import matters
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.wording import lines_of

_ALWAYS_SAID = (assumed.HAS_TARGET, assumed.NO_ANSWERS, assumed.NO_WIPES, assumed.X_FROM_TWO)
LONGEST_TEXT = 2000  # Well beyond any real card. The patterns are slow on far longer texts.
_WITHOUT_CASTING = re.compile(
    r"~ costs|~'s mana cost|cast ~|Discard ~|~ (?:from|is in) your|ycling|^its text"
    r"|^[\w -]+(?:$|\{|—)"
)
_NEVER_TOKENS = {
    "opposing spell",
    "commander",
    "land",
    "legendary",
    "urza's",
    "gate",
    "locus",
    "desert",
    *Setting().land_types,
}


def read_card(record: Record, setting: Setting, tags: Traits = frozenset()) -> CardReading:
    """`tags` are more traits for each face."""
    return _read_card(json.dumps(record), setting, tags)


@lru_cache(maxsize=2048)  # One answer may read its deck twenty times.
def _read_card(written: str, setting: Setting, tags: Traits) -> CardReading:
    record: Record = json.loads(written)
    faces, facts = faces_of(record), facts_of(record)
    tags |= _mana_value(facts)
    ways: list[Way] = []
    found = CardReading(record["name"], unread=tuple(_other_faces(record, len(faces))))
    for at, face in enumerate(faces):
        traits = traits_of(face_traits(facts, face, is_front=not at) | tags)
        # Some files give two faces one text, and then it cannot be told whose a line is.
        is_shared = "land" not in face.types and sum(each.text == face.text for each in faces) > 1
        is_lost = len(face.text) > LONGEST_TEXT or (is_shared and matters(face.text))
        if is_lost or is_shared:
            face = face._replace(text="")
        if not face.text and (made := joined(*record.get("produced_mana", ()))):
            if "land" in face.types and len(faces) == 1:
                face = face._replace(text=f"{{T}}: Add {' or '.join(f'{{{m}}}' for m in made)}.")
            is_lost |= "land" not in facts.tags
        own, draft = read_face(face, traits, setting)
        if at and "land" not in face.types and record.get("layout") == "adventure":
            own = _as_adventure(own, ways, face)
        ways += [way._replace(name=_on_face(way, face)) if at else way for way in own]
        is_played = any(does_something(way) or way.name for way in own)
        found = found._replace(
            unread=(*found.unread, *draft.unread, *["its text"] * is_lost),
            dormant=(*found.dormant, *draft.dormant),
            assumes=(*found.assumes, *(a for a in draft.assumes if is_played or a in _ALWAYS_SAID)),
            setup=found.setup
            + (draft.setup if is_played or "eminence" in repr(draft.setup) else ()),
        )
    program = CardProgram(library_traits(record, facts, tags), tuple(ways))
    return found._replace(
        program=program,
        steps=described(program, found.setup),
        unread_from=0 if any(map(_WITHOUT_CASTING.search, found.unread)) else _least_cost(ways),
        unread=_quoted(found.unread, faces[0].name),
        dormant=_quoted(found.dormant, faces[0].name),
        assumes=tuple(dict.fromkeys([*found.assumes, *_remarks(program)])),
    )


def library_traits(record: Record, facts: Facts, tags: Traits = frozenset()) -> Traits:
    """Until it is played, a card is its front face, or both halves of a split card."""
    faces = printed_faces(record)[: None if record.get("layout") == "split" else 1]
    own = [face_traits(facts, face, is_front=True) for face in faces]
    return traits_of(tags.union(_mana_value(facts), *own))


def face_traits(facts: Facts, face: Face, *, is_front: bool) -> Traits:
    colours = {*COLOURS.values(), "colorless", "multicolored"}.intersection(facts.tags)
    return _traits(face) | (colours if is_front else _colours(face))


def _mana_value(facts: Facts) -> set[str]:
    return {f"mv{facts.attributes['mv']}"} if "mv" in facts.attributes else set()


def _quoted(parts: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(part.replace("~", name.split(", ")[0]) for part in dict.fromkeys(parts))


def _least_cost(ways: list[Way]) -> int:
    costs = [len(way.cost.pips) if way.cost.less else way.cost.total for way in ways]
    return min(costs, default=0)


def _other_faces(record: Record, played: int) -> list[str]:
    """A face that is reached by transforming, or from the graveyard, is never played."""
    return [
        f"its other face, {part.get('name', 'the back')}"
        for part in record.get("card_faces", ())[played:]
        if record.get("layout") != "reversible_card"
        and ("Land" in part.get("type_line", "") or matters(part.get("oracle_text", "")))
    ]


def _traits(face: Face) -> Traits:
    """Beside its types, what conditions ask of a card."""
    symbols = re.findall(r"\{([^{}]*)\}", face.cost)
    devotion = {
        f"devotion{n}-{name}"
        for letter, name in COLOURS.items()
        for n in range(1, 1 + sum(letter in each for each in symbols))
    }
    price = {f"cost{symbols[0]}"} if symbols in (["0"], ["1"]) else set()
    keywords = {word for word in KEYWORDS if word.title() in lines_of(face)}
    renamed = {"kindred"} if "tribal" in face.types else set()
    return face.types.union(renamed, devotion, price, keywords, power_traits(face.power))


def _as_adventure(ways: list[Way], earlier: list[Way], face: Face) -> list[Way]:
    """After an Adventure, the card can be played from exile. An Omen goes back into the deck."""
    if "omen" in face.types:
        return [way._replace(goes="library") if way.kind == "spell" else way for way in ways]
    earlier += [
        way._replace(source="aside", name=f"from exile {way.name}".strip())
        for way in earlier
        if way.kind != "ability" and way.source == "hand"
    ]
    return [way._replace(goes="aside") if way.kind == "spell" else way for way in ways]


def _on_face(way: Way, face: Face) -> str:
    return way.name if way.kind == "ability" else f"{face.name} {way.name}".strip()


def _colours(face: Face) -> set[str]:
    cost = read_cost(face.cost)
    return {COLOURS[colour] for colour in cost.colours} if cost else set()


def _remarks(program: CardProgram) -> list[str]:
    """What follows from the kinds of permanent that it counts."""
    ways = tuple(way for way in program.ways if does_something(way) or way.cost.less)
    kinds = [
        kind
        for each in parts(ways, Condition)
        if each.among == "play" and each.most != 0
        for kind in each.kinds
    ]
    counts_tokens = any(kind and not kind & _NEVER_TOKENS for kind in kinds)
    counts_power = any(re.match(r"power\d", trait) for kind in kinds for trait in kind)
    return [assumed.NO_TOKENS] * counts_tokens + [assumed.PRINTED_POWER] * counts_power
