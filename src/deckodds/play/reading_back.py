"""Saying, beside an answer, what the player was allowed to do and how it chose."""

from dataclasses import replace

from deckodds.model.cards import union
from deckodds.model.formula import card_sets
from deckodds.model.results import NO_MULLIGAN, NOT_PLAYED, Reading
from deckodds.play.choices.policy import Policy, is_given_later
from deckodds.play.evaluator import Evaluator, HandsKept
from deckodds.play.problem import Case
from deckodds.table.posed_question import Posed

CASTING = "the player has no opponent, and casts as much as it can, with ramp early"

_PLACES_WITH_EFFECTS = (
    '"by turn" counts your hand after these cards are played, and so does "opening" when it is the '
    'only place; otherwise "opening" is the hand that you were dealt'
)
_PLACES_WHEN_GOLDFISHING = (
    '"by turn" counts the cards in hand or in play, and so does "opening" when it is the only place'
)
_GIVEN_LATER = (
    "the player aims only at what comes before given: the figure is that player's share of the "
    "games that met the condition, and bounds nothing"
)
_ZONES = (
    '"in play" and "in deck" are counted as the last turn ends; '
    "with no turn, once the opening hand is played"
)


def read_back(
    reading: Reading,
    policy: Policy,
    evaluator: Evaluator,
    posed: Posed,
    second: bool,
    case: Case | None,
    hands: HandsKept | None,
    whose: str = "as listed, ",
) -> Reading:
    """It gives the `hands` that the player keeps, or else works them out for the `case`."""
    counted = union(card_sets(each.asked.formula for each in posed.questions))
    cards, lines = policy.cards, choice_lines(policy, evaluator, second=second)
    lines += [_PLACES_WHEN_GOLDFISHING] if cards.goldfish and counted else []
    lines += [_ZONES] if posed.uses_zones else []
    lines += [_GIVEN_LATER] if cards and is_given_later(posed) else []
    if case and policy.mulligans:
        hands = evaluator.hands_kept(case, hands)
    if hands:
        reading, lines = replace(reading, **hands._asdict()), [*lines, f"{whose}{hands}"]
    deal = (*reading.deal, *lines, *cards.assumptions(counted))
    setting = [mulligan_words(policy) if each == NO_MULLIGAN else each for each in reading.setting]
    if cards or cards.goldfish:
        setting = [*(each for each in setting if each != NOT_PLAYED), _playing_words(policy)]
    return replace(
        reading,
        deal=deal,
        setting=tuple(setting),
        played=cards.played,
        left_out=cards.left_out_for(counted),
    )


def mulligan_words(policy: Policy | None) -> str:
    return policy.mulligans.words if policy and policy.mulligans else NO_MULLIGAN


def _playing_words(policy: Policy) -> str:
    if policy.is_ordinary:
        return "playing the deck as usual"
    return f"playing the deck to {'avoid' if policy.avoids else 'get'} it"


def choice_lines(policy: Policy, evaluator: Evaluator, *, second: bool) -> list[str]:
    chosen, played = "is the best for the goal", "as best serves the goal"
    if policy.avoids:
        chosen, played = "is made to avoid this", "so as to avoid this"
    elif evaluator.has_played and evaluator.has_counted:
        chosen += ", or where simulated, the best that practice found"
        played += ", or where simulated, as well as practice taught"
    elif evaluator.has_played:
        chosen, played = "is the best that practice found", "for the goal, as practice taught"
    cards, lines = policy.cards, policy.mulligans.lines(second, chosen) if policy.mulligans else []
    if policy.is_ordinary:
        return [*lines, f"{CASTING}, whatever the question"]
    if cards.goldfish:
        return [*lines, f"cards are played {played}, with no opponent"]
    if not cards:
        return lines
    stay = " unless they stay" if any(each.stays for each in cards.effects) else ""
    return [
        *lines,
        *(f"effect of {each.label}: {each.explained}" for each in cards.effects),
        f"effects cost nothing, leave the hand{stay}, and are played {played}",
        _PLACES_WITH_EFFECTS,
    ]
