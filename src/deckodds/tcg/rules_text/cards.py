"""A whole card as a program: a way to play each of its faces."""

from deckodds.cards.describing import described
from deckodds.cards.program import (
    FREE,
    Ability,
    CardProgram,
    Kinds,
    Mana,
    Permanent,
    Step,
    Traits,
    Way,
)
from deckodds.cards.steps import does_something
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.costs import COLOURS, USUAL_X, read_cost
from deckodds.tcg.mana.faces import PERMANENTS, Face, faces_of, facts_of
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.adding import joined
from deckodds.tcg.rules_text.draft import Draft
from deckodds.tcg.rules_text.permanents import read_permanent
from deckodds.tcg.rules_text.phrases import costs_of, traits_of
from deckodds.tcg.rules_text.restraint import restraint
from deckodds.tcg.rules_text.setting import Setting
from deckodds.tcg.rules_text.spells import read_spell
from deckodds.tcg.rules_text.wording import lines_of, matters

_LARGEST_X, _RESTRAINTS = 9, (assumed.NO_ANSWERS, assumed.NO_WIPES)
_LONGEST_TEXT = 2000  # Well beyond any real card. The patterns are slow on far longer texts.


def read_card(record: Record, setting: Setting, tags: Traits = frozenset()) -> CardReading:
    """`tags` are more traits for each face."""
    faces = faces_of(record)
    facts = facts_of(record)
    colours = {tag for tag in facts.tags if tag in (*COLOURS.values(), "colorless", "multicolored")}
    value = {f"mv{facts.attributes['mv']}"} if "mv" in facts.attributes else set()
    ways: list[Way] = []
    assumes: list[str] = []
    # A face that is reached by transforming, or from the graveyard, is never played.
    is_unread = any(
        "Land" in part.get("type_line", "") or matters(part.get("oracle_text", ""))
        for part in record.get("card_faces", ())[len(faces) :]
        if record.get("layout") != "reversible_card"
    )
    for at, face in enumerate(faces):
        own = _colours(face) if at else colours
        draft = Draft(traits_of(face.types | own | value | tags), setting)
        if len(face.text) > _LONGEST_TEXT:
            draft.is_spoilt = is_unread = True
            face = face._replace(text="")
        # Some files give two faces one text, and then it cannot be told whose a line is.
        if "land" not in face.types and sum(each.text == face.text for each in faces) > 1:
            is_unread |= matters(face.text)
            face = face._replace(text="")
        if not face.text and (made := joined(*record.get("produced_mana", ()))):
            if "land" in face.types and len(faces) == 1:
                draft.abilities.append(Ability((Step("add", mana=(Mana(made),)),)))
            is_unread |= "land" not in facts.tags
        traits = draft.traits
        found = _ways(face, draft)
        if "land" in face.types and draft.setting.chosen_colour:
            found = _with_each_colour(face, traits, setting)
        ways += [way._replace(name=_on_face(way, face)) if at else way for way in found]
        is_played = any(map(does_something, found))
        is_unread |= bool(draft.unread) or (bool(draft.dormant) and not is_played)
        is_unread |= draft.is_spoilt and ("land" in face.types or any(map(matters, lines_of(face))))
        assumes += [line for line in draft.assumes if line in _RESTRAINTS]
        if is_played:
            assumes += draft.assumes + ([assumed.NO_COMBAT] if draft.dormant else [])
            assumes += [assumed.ONE_HALF] if at and record.get("layout") == "adventure" else []
        if "{X}" in face.cost and assumed.X_IS_SMALL not in assumes:
            assumes.append(assumed.X_FROM_TWO)
    assumes += [assumed.NO_TOKENS] if any(map(_counts_tokens, ways)) else []
    in_deck = faces if record.get("layout") == "split" else faces[:1]
    traits = traits_of(tags.union(colours, value, *[face.types for face in in_deck]))
    program = CardProgram(traits, tuple(ways))
    name = record["name"]
    return CardReading(
        name,
        program,
        described(program),
        ("its text",) * is_unread,
        (),
        tuple(dict.fromkeys(assumes)),
    )


def _on_face(way: Way, face: Face) -> str:
    return way.name if way.kind == "ability" else f"{face.name} {way.name}".strip()


def _colours(face: Face) -> set[str]:
    cost = read_cost(face.cost)
    return {COLOURS[colour] for colour in cost.colours} if cost else set()


def _ways(face: Face, draft: Draft) -> list[Way]:
    lines = lines_of(face)
    plays: list[tuple[Effect, Permanent | None]]
    held = restraint(lines, is_permanent=bool(face.types & PERMANENTS))
    if face.types & PERMANENTS:
        read_permanent(lines, draft)
        draft.is_spoilt |= "planeswalker" in face.types and "{X}" in face.cost  # No loyalty.
        plays = [_as_played(each, draft) for each in draft.permanents()]
    else:
        effects = read_spell(lines, face.cost, draft)
        plays = [(draft.price.then(effect), None) for effect in effects] or [(Effect(), None)]
    plays = [(effect.then(held), permanent) for effect, permanent in plays]
    draft.assumes += [line for effect, _ in plays for line in effect.assumes]
    is_land = "land" in face.types
    toll = [FREE if draft.is_spoilt else draft.toll] if is_land else []
    if not (toll or costs_of(face.cost)) and any(map(matters, lines)):
        draft.unread.append("how it is cast")
    values, bare = [USUAL_X], (Way(steps=e.steps, permanent=p) for e, p in plays)
    if "{X}" in face.cost and not any(map(does_something, bare)):  # It takes all that there is.
        values += {*range(1 if "{X}{X}" in face.cost else USUAL_X, _LARGEST_X + 1)} - {USUAL_X}
    ways = [
        Way(
            "land" if is_land else "spell",
            effect.steps,
            cost._replace(generic=cost.generic + effect.more_mana),
            permanent,
            effect.needs,
            name=f"X={x}" * ("{X}" in face.cost),
        )
        for effect, permanent in plays
        for x in (values if effect.x is None else [effect.x])
        for cost in toll or costs_of(face.cost, x)
    ]
    return ways + [
        way._replace(steps=draft.on_cycling + way.steps) if way.name == "cycle" else way
        for way in draft.from_hand
    ]


def _with_each_colour(face: Face, traits: Traits, setting: Setting) -> list[Way]:
    """The ways of a land that chooses a colour. A reading takes the first colour that it may."""
    orders = [first + setting.colours.replace(first, "") for first in setting.colours]
    drafts = [Draft(traits, setting._replace(colours=order)) for order in orders]
    return list(dict.fromkeys(way for draft in drafts for way in _ways(face, draft)))


def _as_played(permanent: Permanent, draft: Draft) -> tuple[Effect, Permanent | None]:
    """An artifact that only sacrifices itself for one mana is played as a Treasure is."""
    price = Effect() if draft.is_spoilt else draft.price
    if len(permanent.abilities) == 1 and not permanent.traits & {"land", "creature"}:
        ability = permanent.abilities[0]
        mana = ability.steps[0].mana
        simplest = Ability((Step("add", mana=mana),), taps=ability.taps, sacrifices=True)
        if len(mana) == 1 and permanent == Permanent(permanent.traits, abilities=(simplest,)):
            return price.then(Effect((Step("add", mana=(mana[0]._replace(lasts=True),)),))), None
    return price, permanent


def _counts_tokens(way: Way) -> bool:
    """Whether it counts or gives up permanents of a kind that tokens could be."""
    permanent = way.permanent or Permanent()
    tests = [
        *(test for test in way.needs if does_something(way)),
        *[test for each in permanent.abilities for test in each.needs],
    ]
    steps = list(way.all_steps())
    counted: list[Kinds] = [test.kinds for test in tests] + [s.per.kinds for s in steps if s.per]
    lands = {"land", "legendary", "urza's", "gate", "locus", "desert", *Setting().land_types}
    return any(kind and not kind & lands for kinds in counted for kind in kinds)
