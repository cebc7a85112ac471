"""Reading all of one card's text: when each part can be used, and what is left out."""

import re
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple

from deckodds.cards.program import Condition, Step, Test, within
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import Action, action_of
from deckodds.tcg.pokemon.board import Board, maybe, when
from deckodds.tcg.pokemon.clauses import NeedsOpponentError, condition_of
from deckodds.tcg.pokemon.nouns import UNMARKED, cards_called, is_pokemon
from deckodds.tcg.pokemon.printed import Cards, Printed
from deckodds.tcg.pokemon.standing import Rule, Supply, rule_of, supply_of
from deckodds.tcg.reading.shapes import UnreadError

for _sentences in ("drawing", "searching", "moving", "framing"):
    import_module(f"deckodds.tcg.pokemon.{_sentences}")

_PLAYED = (
    "[Ww]hen you play this Pokémon from your hand (?:onto your Bench|to evolve 1 of your Pokémon)"
)
_ABILITY = re.compile(
    r"(?:You must (?P<cost>[^.]+) in order to use this Ability\. )?"
    rf"(?P<when>(?:Once|As often as you like) during your (?:first )?turn(?:, {_PLAYED})?"
    rf"|{_PLAYED} during your turn), (?:if (?P<given>[^.]+?), )?you (?P<mood>may|must) "
    r"(?:(?:(?P<price>[^.]+) in order to )?use this Ability\. )?(?P<text>.+?)"
    r"(?: You can't use more than 1 (?P<shared>[^.]+) (?:each|during your) turn\.)?"
    r"(?P<late> You can't use this Ability during your first turn\.)?"
)
_TRAINER = re.compile(
    r"(?P<first>If you go first, you may use this card during your first turn\. )?"
    r"(?:You can use this card only "
    r"(?:if you (?P<cost>discard [^.]+)|(?:if|when) (?P<given>[^.]+))\. )?"
    r"(?P<text>.+?)(?P<late> You can't use this card during your first turn\.)?"
)
_STADIUM = re.compile(
    r"Once during your turn, (?:if (?P<given>[^.]+?), )?you may "
    r"(?:(?P<cost>[^.]+) in order to )?(?P<text>.+)"
)
_AS_YOU = {
    **{"each player's": "your", "their": "your", "that player": "you", "they": "you"},
    **{"a player searches": "you search", "Then, that player shuffles": "Then, shuffle"},
}
_THIRD_PERSON = re.compile(rf"\b(?:{'|'.join(_AS_YOU)})\b(?! name)")
_SENTENCE = re.compile(r"(?<=\.) (?!Then)")
_ON_ATTACHING = re.compile(
    r"When you attach this card from your hand to (?:an?|1 of your) (.+?), (.+)"
)
_ONLY_FOR = re.compile(
    r"This card can only be attached to an? ([^.]+)\. If this card is attached to anything other "
    r"than an? \1, discard this card\. "
)
_FLEETING = "If this card is attached to 1 of your Pokémon, discard it at the end of your turn."

# For text that is not read. What is left of it, once the opponent's cards are taken out:
_THEIRS = re.compile(
    r"(?i:[^.,]*\b(?:your opponent|they)(?: \w+)? (?:draws?|discards?|shuffles?|reveals?|plays?"
    r"|attaches|can't|flips?)\b[^.,]*|your opponent's [^.,]*|their (?!deck for)\w+"
    rf"|{_PLAYED}|can't be put [^.]*|whenever you attach)"
)
# ... may help the player,
_USEFUL = re.compile(
    r"\bdraws?\b|search|your deck|into your hand|onto your Bench|each player puts|\battach\b"
    r"|can evolve|to evolve it|devolve 1 of your|no Retreat Cost|\bcosts? .*less|provides"
    r"|ignore all .*Energy|switch (?:your|it|this|1 of your)|move [^.]*Energy from (?:\w+ of )?your"
    r"|setting up|as if it were|up to 8|(?:in|from) your discard pile|use (?:any|the) attack"
    r"|can use attacks|attack for|it is \S+ and \S+ type",
    re.IGNORECASE,
)
# ... or may hold the player back.
_DRAWBACK = re.compile(
    r"can't attack|can't retreat|have no (?:Abilities|effect)|(?:cost|is) (?:\{C\})+ more"
    r"|into play only|you must|provides|can only be"
)
_NEEDS_OPPONENT = re.compile(
    r"(?:[Ii]f|[Ww]hen|for each|as 1 of|^Ask|^Tell)[^.,]*(?:opponent|Knocked Out)|^Your opponent"
)
_SETS_UP = re.compile(
    r"[Ss]earch your deck|(?:^|\. |may |and )(?:[Dd]raw|[Aa]ttach) "
)  # An attack.


class Use(NamedTuple):
    """What a Pokémon or a Stadium can do while it is in play."""

    name: str
    action: Action
    is_once: bool = True  # In a turn, for each copy.


@dataclass
class CardText:
    """What was read of a card."""

    played: Action = field(default_factory=Action)  # As it is played from the hand.
    uses: list[Use] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    opens_the_game: bool = False  # Whether the first player may play this Supporter on turn 1.
    supplies: list[Supply] = field(default_factory=list)  # The last one that fits counts.
    holders: Cards = is_pokemon  # Those that it can be attached to.
    is_fleeting: bool = False  # Whether it is discarded as the turn ends.
    words: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    dormant: list[str] = field(default_factory=list)
    is_stopped: bool = False  # By a drawback that is not read.

    @property
    def actions(self) -> list[Action]:
        return [self.played, *(use.action for use in self.uses)]

    def leave_out(self, part: str, text: str, problem: UnreadError, *, stands: bool) -> None:
        """`stands` says whether the text holds for as long as the card is in play."""
        own = _THEIRS.sub("", text)
        if stands and _DRAWBACK.search(own) and not text.startswith("Once during"):
            self.is_stopped = True
        elif _USEFUL.search(own):
            is_dormant = isinstance(problem, NeedsOpponentError) or _NEEDS_OPPONENT.search(text)
            why = ", which flips a coin" if re.search("flips? (?:a|[0-9]) coin", text, re.I) else ""
            (self.dormant if is_dormant else self.unread).append(part + why)


def text_of(card: Printed, board: Board) -> CardText:
    found = CardText()
    if card.is_energy and card.kind == "basic":
        found.supplies.append(Supply(card.types))
    elif card.is_energy and card.is_whole:
        _read_energy(card, board, found)
    parts = card.abilities if card.is_pokemon else [("its text", card.text)]
    for name, text in parts if card.is_whole and not card.is_energy else ():
        try:
            _check_tags(text, board)
            _read_part(name, text, card, board, found)
        except UnreadError as problem:
            stands = card.kind not in ("item", "supporter")
            found.leave_out(f"{name}{''.join(problem.args)}", text, problem, stands=stands)
    found.dormant += [each.name for each in card.attacks if _SETS_UP.search(each.text)]
    return found


def _check_tags(text: str, board: Board) -> None:
    for word in UNMARKED:
        is_asked = re.search(rf"(?<!except for )\b{word} Pokémon", text)
        if is_asked and not any(word.lower() in card.tags for card in board.cards):
            raise UnreadError(f", until the {word} Pokémon are tagged #{word.lower()}")


def _read_part(name: str, text: str, card: Printed, board: Board, found: CardText) -> None:
    if card.kind in ("item", "supporter") and (frame := _TRAINER.fullmatch(text)):
        action = _framed(frame, board)
        found.played, found.opens_the_game = action, bool(frame["first"])
        found.words += [action.words + ", even going first" * found.opens_the_game] * bool(
            action.steps
        )
    elif card.is_pokemon and (frame := _ABILITY.fullmatch(text)):
        _read_ability(name, frame, board, found)
    elif card.kind == "stadium" and text.startswith("Once"):
        if not (frame := _STADIUM.fullmatch(_THIRD_PERSON.sub(lambda m: _AS_YOU[m[0]], text))):
            raise UnreadError
        if (action := _framed(frame, board)).steps:
            found.uses.append(Use("", action))
            found.words.append(f"once a turn: {action.words}")
    else:
        found.rules.append(rule_of(text, card, board))
        found.words.append(found.rules[-1].words)


def _framed(frame: re.Match[str], board: Board) -> Action:
    """A text's action, with the cost and the conditions that come before it and after it."""
    parts = frame.groupdict()
    needs = condition_of(parts["given"], board) if parts["given"] else ()
    action = action_of(parts["text"], board)
    if not action.steps or all(step.kind == "note" for step in action.steps):
        return Action()
    if cost := parts["cost"] or parts.get("price"):
        if any(step.source == "graveyard" for step in within(action.steps)):
            raise UnreadError  # It could take back what was just discarded.
        action = action_of(cost, board).then(action)
    words = f"if {parts['given']}: {action.words}" if parts["given"] else action.words
    if parts.get("late"):
        needs, words = (*needs, b.AFTER_TURN_ONE), f"from turn 2: {words}"
    return action._replace(needs=needs + action.needs, words=words)


def _read_ability(name: str, frame: re.Match[str], board: Board, found: CardText) -> None:
    action, timing = _framed(frame, board), frame["when"]
    if not action.steps:
        return
    limits: Test = (Condition("turn", most=1),) if "first" in timing else ()
    steps, shared = action.steps, ""
    if frame["shared"]:
        note = re.sub('Ability that has "|" in its name| Ability', "", frame["shared"])
        steps, limits = (Step("note", name=note), *steps), (*limits, b.not_noted(note))
        shared = ", for all copies"
    action = action._replace(steps=steps, needs=limits + action.needs)
    if "you play" in timing:
        only_helps = all(step.kind in ("draw", "search", "note") for step in steps)
        if frame["mood"] == "must" or only_helps:
            steps = when(action.needs, *steps)
        else:
            steps = (maybe(action.needs, *steps),)
        found.played = action._replace(steps=steps, needs=())
        how = "evolved" if "evolve" in timing else "benched"
        lead = f"when {how} from the hand{shared and ', once a turn'}{shared}"
    else:
        # An Ability that uses nothing up could go on for ever.
        uses_up = any(s.to == "attached" and s.kind == "move" and s.source != "seen" for s in steps)
        is_once = timing.startswith("Once") or not uses_up
        found.uses.append(Use(name, action, is_once))
        lead = ("once on turn 1" if "first" in timing else "once a turn") if is_once else "any time"
        lead += shared
    found.words.append(f"{lead}: {action.words}")


def _read_energy(card: Printed, board: Board, found: CardText) -> None:
    text = card.text
    if only := _ONLY_FOR.match(text):
        try:
            found.holders, text = cards_called(only[1]), text[only.end() :]
            found.words.append(f"only for {only[1]}")
        except UnreadError:
            pass  # Its sentences are then a drawback that is not read.
    for each in _SENTENCE.split(text):
        try:
            _read_energy_sentence(each, card, board, found)
        except UnreadError as problem:
            is_bonus = bool(found.supplies) and "more Prize cards" in each
            found.leave_out("part of its text", each, problem, stands=not is_bonus)


def _read_energy_sentence(text: str, card: Printed, board: Board, found: CardText) -> None:
    if text == _FLEETING:
        found.is_fleeting = True
        found.words.append("discarded as the turn ends")
    elif supplied := supply_of(text):
        supply, holders = supplied
        found.supplies.append(supply)
        found.words.append(f"provides {supply.words}" + f" to {holders}" * (holders != "Pokémon"))
    elif frame := _ON_ATTACHING.fullmatch(text):
        action = action_of(frame[2].replace("that Pokémon", "this Pokémon"), board)
        spot = (b.BENCHED,) if frame[1].startswith("Benched ") else ()
        holder = Condition("it", board.kinds(cards_called(frame[1].removeprefix("Benched "))), 1)
        steps = when((holder, *spot, *action.needs), *action.steps)
        found.played = action._replace(steps=steps, needs=())
        found.words += [f"when attached from the hand to a {frame[1]}: {action.words}"] * bool(
            steps
        )
    else:
        found.rules.append(rule_of(text, card, board))
        found.words.append(found.rules[-1].words)
