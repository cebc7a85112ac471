"""Rules text in one wording, whatever its year, and which lines of it bear on a goldfish."""

import re
from functools import lru_cache

from deckodds.tcg.mana.faces import Face

_BASIC_MANA = re.compile(r"^\((\{T\}: Add [^()]*)\)$", re.M)  # A reminder of a land type's mana.
_REMINDER = re.compile(r" ?\([^()]*\)")
# Slips in card data that was typed, or has been through a spreadsheet.
_COST_WITHOUT_COLON = re.compile(r'^((?:\{|Sacrifice )[^:."\n]*?),? (?=Add )', re.M)
_HYBRID_WITHOUT_SLASH = re.compile(r"\{([WUBRG])([WUBRG])\}")
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_ITSELF = re.compile(
    r"\b[Tt]his (?:land|creature|artifact|enchantment|permanent|spell|card|token|Aura|Equipment"
    r"|Vehicle|Spacecraft)\b"
)
# These headings have no meaning in the rules. Others, such as Boast, limit their ability.
_ABILITY_WORD = re.compile(
    r"^(?:Landfall|Domain|Metalcraft|Channel|Vivid|Threshold|Spell mastery|Tempting offer"
    r"|Join forces|Parley) — ",
    re.M,
)
_TODAY = (
    ("’", "'"),
    ("enters the battlefield", "enters"),
    ("enter the battlefield", "enter"),
    ("a land enters under your control", "a land you control enters"),
    (" to your mana pool", ""),
    (" to their mana pool", ""),
    ("Sacrifice this:", "Sacrifice ~:"),
    ("shuffle your library", "shuffle"),
    ("Shuffle your library", "Shuffle"),
    ("shuffles their library", "shuffles"),
    ("Activate this ability only", "Activate only"),
    ("only any time you could cast a sorcery", "only as a sorcery"),
    ("converted mana cost", "mana value"),
    ("precombat main phase", "first main phase"),
    ("~ enters tapped. As it enters, c", "~ enters tapped.\nAs ~ enters, c"),
)

_MATTERS = re.compile(
    r"\badds? (?:\{|\w+ mana|an (?:additional|amount)|that much|\w+ \{|mana)|for mana\b"
    r"|\b(?:treasure|powerstone|gold token|eldrazi (?:spawn|scion)|lander|clue|blood token)"
    r"|\b(?:less|more) to cast|rather than pay|without paying|spend mana|unspent mana"
    r"|\bdraws?\b|librar(?:y|ies)|\b(?:scry|surveil|mills?|explores?|connives?|investigates?)\b"
    r"|\b(?:cascade|discover|convoke|delve|improvise|affinity|emerge|evoke|suspend|transmute)\b"
    r"|\b(?:dredge|hideaway|foretell|plot|warp|learn|manifest|firebending|offering)\b|cycling\b"
    r"|additional lands?|\bplay lands|\blands? (?:cards?|you control|you own)|\beach land is"
    r"|\b(?:untap|sacrifices?|return)\b[^.:]*\b(?:lands?|forests?)\b|lands? (?:are|have)\b"
    r"|untap target (?:plains|island|swamp|mountain)"
    r"|from (?:your|their) hand onto the battlefield|\benter untapped|\bmonarch\b|land types?\b"
    r"|enters tapped, untap|untap (?:all|target|another target) (?:\w+ )?(?:permanent|artifact)",
    re.I,
)
_OF_OTHERS = re.compile(
    r"(?:target|each|an|that) opponent(?: may)? (?:draws|mills|sacrifices)[^.,]*"
    r"|(?:its controller|that player) (?:may )?(?:search|mill)[^.]*"
    r"|(?:its|their) owners?'s? librar(?:y|ies)|spells your opponents cast cost[^.]*"
    r"|whenever (?:you|an opponent|a player) draws? [^,]*,"
    r"|number of (?:basic )?land(?: type)?s[\w ]*"
    r"|whenever (?:~ or )?(?:a|another) land you control enters,|for each (?:basic )?land[\w ]*"
    r"|target player mills|draw step|whenever you tap ~ for mana,",
    re.I,
)
_DRAWBACK = re.compile(
    r"(?<!may )\b(?:sacrifice|exile|return|tap|destroy|shuffle) ~(?! for mana| from your graveyard)"
    r"|~[^.]*, (?:sacrifice|exile|return) it\b|(?:~|it) (?:doesn't untap|enters tapped|phases out)"
    r"|~ would enter|^As ~ enters, (?!choose)|gains control of ~|~ enters under"
    r"|^(?:echo|cumulative upkeep|fading|vanishing|phasing|champion|epic)\b"
    r"|\byou cast\b[^.]*, (?:counter|destroy) that|^enchant (?!player|opponent)"
    r"|additional cost to cast ~, (?!you may)|\bcast ~ only|\bonly [^.]* to cast ~"
    r"|\b(?:you|players) can't (?:cast|play)|can't (?:cast|play) ~|you lose the game"
    r"|\bskips? (?:your|their)|(?:lands|permanents) [^.]*don't untap|you cast cost \S+ more"
    r"|^(?:When ~ enters|At the beginning of (?:your|each)[^,]*), (?:you |each player )?"
    r"(?:sacrifice|discard|return \w+ [^.]* you control)",
    re.I,
)


@lru_cache(maxsize=1024)
def lines_of(face: Face) -> tuple[str, ...]:
    """One line for each ability, with `~` for the card itself and without reminder text."""
    text = _REMINDER.sub("", _BASIC_MANA.sub(r"\1", _mended(face.text)))
    for name in (face.name, face.name.split(", ")[0]):
        if name in text:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
    text = _ABILITY_WORD.sub("", _ITSELF.sub("~", text)).replace("his or her", "their")
    for old, new in _TODAY:
        text = text.replace(old, new)
    return tuple(filter(None, [line.strip() for line in text.split("\n")]))


def _mended(text: str) -> str:
    if _QUOTED_CELL.fullmatch(text):
        text = text[1:-1].replace('""', '"')
    return _COST_WITHOUT_COLON.sub(r"\1: ", _HYBRID_WITHOUT_SLASH.sub(r"{\1/\2}", text))


def matters(line: str) -> bool:
    """Whether it seems to make mana, change costs, draw, or touch the library or lands."""
    return bool(_MATTERS.search(line) and _MATTERS.search(_OF_OTHERS.sub("", line)))


def is_drawback(line: str) -> bool:
    """Whether to pass over it could make the card's other abilities better than they are."""
    own = re.sub(r'"[^"]*"', "", line)
    return ":" not in own and bool(_DRAWBACK.search(own))
