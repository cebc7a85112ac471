"""Questions that another command answers: whether to keep a hand, or how many copies to play."""

import re
from collections.abc import Callable
from typing import NamedTuple

from deckodds.model.errors import QuestionError
from deckodds.question.english.changes import Changes, Options, Said
from deckodds.question.english.parts import Amount, Cue, Noun, Time, is_cue

_SEND = "(?:mulligan|ship|toss|(?:throw|send) (?:it |this )?back)"
_RUN = "(?:run|play|running|playing|include|put|use|be running|be playing)"
_FIGURE = "odds|chances?|probability|how (?:often|likely)|average|rate"
_LUCK = r"rigged|cheat\w*|shuffler|suspicious|sus|stacked|stacking"
_KEEPING = (
    "(?:should|do|would|can) (?:i|you) (?:ever |even |really |just )?"
    "(?:(?:take|use) (?:a |free )*)?"
    f"(?:keep|{_SEND})"
    f"|keep (?:or|vs) (?:a )?(?:{_SEND}|not|no)|{_SEND}(?: it| this)? (?:or|vs) (?:keep|nah|no|not)"
    "|(?:is|are) .*(?:a (?:snap |good |safe )?(?:keep|mulligan)|keepable)"
    r"|(?:keep|keepable|mulligan)(?: it| this)? \.$|^(?:keep|keepable|mulligan)(?: this| it)? [.:]"
    "|(?:what|which) hands? .*(?:keep|mulligan)|worth keeping|mulligan (?:rate|odds|chance)"
    "|(?:ok|okay|safe|right|correct|greedy) to keep"
    r"|(?<!unless )(?:i|to|of) (?:have to |need to )?mulligan(?:ing)?(?= \.|$| with this)"
)
_MANA = (
    r"mana ?base|color (?:screw\w*|issues|problems|balance|split)|(?:split|ratio|mix) of|is mana"
    r"|mana support"
    r"|(?:enough|many|(?<!or )more) (?:\w+ ){0,3}sources|colors (?:ok|okay|fine|right)"
)
_CHANGING = (
    r"(?<!or )(?:better|worse)|worth|cut|cutting|swap\w*|replac\w+|instead of|in place of"
    r"|side out|add|adding"
    r"|trim\w*|hurt|difference|go(?:ing)? (?:up|down|from|to [0-9]{2}|to [0-9] [a-z]+)"
)
_BEFORE_A_CARD = r"\b(?:add|adding|cut|cutting|swap|swapping) (?:an? |the |my |[0-9] )?$"
_HOW_MANY = (
    "[0-9] copies (?:vs|or) [0-9]|how (?:many|much(?! more| less)) (?!cards|draws|turns|of ).*"
    "(?:should(?! (?:i |you )?(?:expect|see|get|draw|have (?:seen|drawn)))"
    f"|need|needed|{_RUN}|would it take|required)"
    "|enough|too (?:many|few|much|little|low|high)|greedy|get away with"
    "|(?:right|optimal|ideal|best|correct|good) (?:number|amount|count|land count)"
    f"|(?:should|do) i (?:{_RUN}|need) (?:more|fewer|less|[0-9]+)|should i {_RUN} (?:a|another)"
)
_DIGGING = (
    r"whiff\w*|miss rate|(?:hits?|hitting|finds?|finding) (?:no|nothing)"
    "|(?:hit|hits|hitting|miss|missing) .*(?:off|with)|does .* (?:hit|miss|find|flip)"
    "|mills a|(?:odds|chance) of (?:finding|hitting)"
)
_WHOLE_DECK = (
    "consistent|consistency|ratios|bricky|clunky|overview|what .*wrong|(?:hows|is) curve"
    "|how (?:good|is|does) (?:this )?(?:deck|list)|any (?:advice|suggestions|tips)"
    "|(?:rate|review|analy[sz]e|check|improve) (?:this )?(?:deck|list)"
)
_MESSAGES = {
    "luck": "This asks whether a record of games is more than bad luck.",
    "mulligan": "This asks which hands to keep.",
    "mana": "This asks whether the lands can pay for the spells.",
    "compare": "This asks which of two lists is better.",
    "tune": "This asks how many copies to play.",
    "hits": "This asks what a card finds.",
    "overview": "This asks about the deck as a whole.",
}


class Lead(NamedTuple):
    command: str
    options: Options

    @property
    def message(self) -> str:
        has_hand = self.command != "mulligan" or "hold" in self.options
        hint = "" if has_hand else " To judge one hand, name every card in it, the lands too."
        return _MESSAGES[self.command] + hint


def lead_for(said: Said, *, is_answered: bool) -> Lead | None:
    """The command that a sentence is for. Only plain advice wins over a reading."""
    if said.situation.lexicon.catalog.decks[0].built_in:
        return None
    finders: list[Callable[[Said, bool], Lead | None]] = [_luck, _mulligan, _change, _hits]
    lead = next(filter(None, (find(said, is_answered) for find in finders)), None)
    if lead is None:
        return Lead("overview", {}) if said.has(_WHOLE_DECK) and not is_answered else None
    sides = [cue.value[:2] for cue in said.cues("option")]
    if ("on_the_draw", True) in sides and lead.command != "hits":
        return Lead(lead.command, lead.options | {"on_the_draw": True})
    return lead


def _luck(said: Said, is_answered: bool) -> Lead | None:
    records = [cue.value for cue in said.cues("games") if cue.value[0] is not None]
    words = [cue.value for cue in (*said.cues("verb"), *said.cues("ask"))]
    is_past = {"drew", "kept", "luck"} & set(words) or said.has("last|past|got|been")
    is_record = records and records[0][0] < records[0][1] and is_past
    if not is_record and (is_answered or not said.has(_LUCK)):
        return None
    if not records:
        has_lands = said.situation.lexicon.is_cards("land") and not said.nouns
        return Lead("luck", {"question": "land <= 1", "detect": 0.05}) if has_lands else None
    others = ("unknown", "games", "stop", "ask", "if", "option")
    try:
        question = said.condition([part for part in said.parts if not is_cue(part, *others)], None)
    except QuestionError:
        return None
    return Lead("luck", {"question": question, "hits": records[0][0], "games": records[0][1]})


def _mulligan(said: Said, is_answered: bool) -> Lead | None:
    catalog, hand = said.situation.lexicon.catalog, list[str]()
    for before, part in zip([None, *said.parts], said.parts, strict=False):
        if isinstance(part, Noun) and part.kind == "card" and part.cards:
            count = before.values[0] if isinstance(before, Amount) and before.values else 1
            hand += [catalog.first(part.cards).name] * count
    wants_a_figure = said.has(_FIGURE)
    is_shown = hand[3:] and said.has("keep|mulligan") and not wants_a_figure
    is_asked = said.has(_KEEPING) and not (is_answered and wants_a_figure)
    if not (said.has_mana and (is_shown or is_asked)):
        return None
    return Lead("mulligan", {"hold": hand} if len(hand) == said.situation.hand else {})


def _change(said: Said, is_answered: bool) -> Lead | None:
    """How many to play, or which of two lists."""
    if Cue("ask", "luck") in said.parts or (is_answered and said.has(_FIGURE)):
        return None
    if said.has_mana and said.has(_MANA) and not is_answered:
        return Lead("mana", {})
    changes = Changes(said)
    is_compared = said.has(_CHANGING) or changes.is_a_choice(is_answered=is_answered)
    if not (is_compared or said.has(_HOW_MANY)):
        return None
    if changes.is_of_the_land_count():
        return Lead("tune", {"mana_base": True})
    if not said.nouns:
        return None
    if any(re.search(_BEFORE_A_CARD, cue.words_before) for cue in said.cues("unknown")):
        return None
    if is_compared and (options := changes.compared()):
        return Lead("compare", _for_fewer_mulligans(said, options))
    if changes.is_of_some_lands():
        return Lead("mana", {})
    if not (options := changes.varied()):
        return None
    if share := re.search("mulligan.*?([0-9]+) (?:%|percent)", said.words):
        options["target"] = f"{100 - int(share[1])}%"
    return Lead("tune", _for_fewer_mulligans(said, options))


def _for_fewer_mulligans(said: Said, options: Options) -> Options:
    """In Pokémon, a change that is about mulligans is for a first hand with a Basic."""
    is_about = said.situation.lexicon.game.redraw and "mulligan" in said.words
    return options | {"goal": "basic >= 1", "no_redraw": True} if is_about else options


def _hits(said: Said, is_answered: bool) -> Lead | None:
    cards, misses = [noun for noun in said.nouns if noun.kind == "card"], said.cues("not")
    is_timed = any(isinstance(part, Time) and part.kind != "top" for part in said.parts)
    if is_timed or said.cues("size") or not (cards and said.has(_DIGGING)):
        return None
    digs = [*misses, *[cue for cue in said.cues("verb") if str(cue.spot) in ("hit", "find")]]
    is_subject = digs and cards[0].spot.start < digs[0].spot.start
    is_subject = is_subject and (misses or cards[0].words_before.endswith("does "))
    card = cards[-1] if said.has("off|with") and not is_subject else cards[0]
    is_whole = all(cue.spot.start != card.spot.stop + 1 for cue in said.cues("unknown"))
    is_whole = is_whole or said.has("mills|looks|reveals|naming|flip")
    is_sought = re.search(r"(?:find|hit)\w* (?:an? |my |the )?$", card.words_before)
    if is_sought or not (is_whole and (is_subject or not is_answered)):
        return None
    return Lead("hits", {"card": said.situation.lexicon.catalog.first(card.cards).name})
