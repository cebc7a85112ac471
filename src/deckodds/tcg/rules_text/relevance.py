"""Which lines of rules text bear on a goldfish, and which do so only in a real game."""

import re

_MATTERS = re.compile(
    r"\badds? (?:\{|\w+ mana|an (?:additional|amount)|that much|\w+ \{|mana)|for mana\b"
    r"|\bcreates? [^.]*\b(?:treasure|powerstone|gold|eldrazi (?:spawn|scion)|lander|clue|blood)\b"
    r"|\b(?:less|more) to cast|rather than pay|without paying|spend mana|unspent mana"
    r"|\bdraws?\b|librar(?:y|ies)|\b(?:scry|surveil|explores?|connives?|investigates?|learn)\b"
    r"|\b(?:cascade|discover|convoke|delve|improvise|affinity|firebending|offering)\b|cycling\b"
    r"|^(?:emerge|evoke|suspend|transmute|dredge|hideaway|foretell|plot|warp|undaunted|miracle)\b"
    r"|^(?:partner with|prototype|spree|madness|impending)\b"
    r"|\b(?:has|have|gains?) (?:escape|flashback)|\badd \w+ additional|less to activate"
    r"|(?:return|put|cast|play) (?!~|it )[^.~]* from your graveyard|\bare \w+ lands\b"
    r"|untap all creatures you control\.$|abilities [^.]* as though [^.]* had haste"
    r"|\bmills? [^.]*\.[^.]*\b(?:hand|battlefield|play)\b|as a copy of (?:any|an?) (?:land|artif)"
    r"|additional lands?|\bplay lands|\bland cards?|\beach land is"
    r"|\blands (?:you control )?(?:are|h)"
    r"|\b(?:untap|sacrifices?|return)\b[^.:]*\b(?:lands?|forests?)\b"
    r"|untap target (?:plains|island|swamp|mountain)"
    r"|from (?:your|their) hand onto the battlefield|\benter untapped|\bmonarch\b|land types?\b"
    r"|enters tapped, untap|untap (?:all|target|another target) (?:\w+ )?(?:permanent|artifact)",
    re.I,
)
# Words that name mana or cards, in a sentence that gives none to you.
_OF_OTHERS = re.compile(
    r"(?:target|each|an|that) opponent(?: may)? (?:draws?|mills|sacrifices|creates)[^.,]*"
    r"|(?:its|that \w+'s) (?:controller|owner) (?:may )?(?:sea|mill|draw|cre|man|put|shu|sac)[^.]*"
    r"|that player (?:may )?(?:search|mill)[^.]*|the owners? of [^.]*\.(?: If it's [^.]*)?"
    r"|target \w+'s owner [^.]*|(?:its|their) owners?'?s?'? librar(?:y|ies)|search its owner's[^.]*"
    r"|spells your opponents cast cost[^.]*|(?:each |your )?opponents? can't [^.]*"
    r"|enchanted \w+ is a colorless [^.]*|for each target beyond"
    r"|number of (?:basic )?land(?: type| card)?s(?: among lands)?"
    r"|for each (?:basic )?land(?: card| type)?"
    r"|(?:manifest|cloak)s? the top [\w ]*library|draw step|cards? you've drawn[\w ]*"
    r"|destroy target [^.]*|shuffles? (?:~|it|their graveyard) into [^.,]*"
    r"|target player (?:puts|shuffles) [^.]*their graveyard[^.]*|other than a basic land card"
    r"|look at the top card of target player's library|\S+ more to cast for each target"
    r"|untap all [\w ]+ during each other player's untap step"
    r"|^(?:you may look at|play with) the top card of your library (?:any time|revealed)\.$",
    re.I,
)
_CAUSE = re.compile(r'^(?:When|Whenever) [^,"]*,|^[^:."]*:')
_NEEDS_OPPONENT = re.compile(
    r"\b(?:dies|(?<!a )die|died|attack\w*|block\w*|combat|deals damage|dealt|opponent\w*"
    r"|monarch|initiative"
    r"|defending player|(?:another|other|enchanted) player|votes?|crime|becomes the target"
    r"|destroyed|players? who|it targets|that player's|lost life|firebending|becomes tapped"
    r"|counter target"
    r"|leaves the battlefield|graveyard from the battlefield)\b",
    re.I,
)
_DRAWBACK = re.compile(
    r"(?<!may )\b(?:sacrifice|exile|return|tap|destroy|shuffle) ~(?! for mana| from your graveyard)"
    r"|~[^.]*, (?:sacrifice|exile|return) it\b|(?:~|it) (?:doesn't untap|enters tapped|phases out)"
    r"|~ would enter|^As ~ enters, (?!choose)|gains control of ~|~ enters under"
    r"|^(?:echo|cumulative upkeep|fading|vanishing|phasing|champion|epic)\b"
    r"|\b(?:you cast|a player casts)\b[^.]*, (?:counter|destroy) that|^enchant (?!player|opponent)"
    r"|additional cost to cast ~, (?!you may)|\bcast ~ only|\bonly [^.]* to cast ~"
    r"|\b(?:you|players) can't (?:cast|play)|can't (?:cast|play) ~|you lose the game"
    r"|\bskips? (?:your|their)|(?:lands|permanents) [^.]*don't untap|you cast cost \S+ more"
    r"|^(?:When ~ enters|At the beginning of (?:your|each)[^,]*), (?:you |each player )?"
    r"(?:sacrifice|discard|return \w+ [^.]* you control)",
    re.I,
)
# A drawback that waits for an opponent, or for more turns than a goldfish has.
_FAR_OFF = re.compile(
    r"When(?:ever)? [^,]*\b(?:dies|attacks?|blocks|damage|the target|opponent|twelfth|tenth)\b"
    r"|.*\b(?:seven|eight|nine|ten|twelve|twenty) or more \w+ counters"
)


def matters(line: str) -> bool:
    """Whether what it does seems to make mana, change costs, draw, or touch library or lands."""
    if re.match(r"Return a \w+ you control [^:]+: Untap", line):  # A land is played again.
        return True
    effect = line if "for mana" in line else _CAUSE.sub("", line)
    if line.startswith("Whenever"):  # That controller may be you.
        effect = re.sub(r"(?:its|that \w+'s) controller", "you", effect)
    return bool(_MATTERS.search(effect) and _MATTERS.search(_OF_OTHERS.sub("", effect)))


def needs_opponent(line: str) -> bool:
    """Whether it waits for combat or a death, or what it gives depends on an opponent."""
    sentences = line.split(". ")
    last = max((at for at, each in enumerate(sentences) if matters(each)), default=len(sentences))
    return bool(
        _NEEDS_OPPONENT.search(". ".join(sentences[: last + 1])) or "n opponent separates" in line
    )


def is_drawback(line: str) -> bool:
    """Whether to pass over it could make the card's other abilities better than they are."""
    own = re.sub(r'"[^"]*"', "", line)
    return ":" not in own and bool(_DRAWBACK.search(own)) and not _FAR_OFF.match(own)
