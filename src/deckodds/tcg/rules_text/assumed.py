"""What a reading takes for granted. An answer lists each with the cards that it touches."""

from deckodds.model.notes import Abridged

LIFE = "Life is always paid."
HIGH_LIFE = "Every player's life stays high, so these enter tapped."
OPPONENTS_COLOURS = "Opponents' lands can make every colour."
OPPONENTS_LANDS = "Opponents have few lands, so these enter tapped."
MANY_OPPONENTS = "There are two or more opponents."
ONE_OPPONENT = "There is one opponent."
OPPONENTS_DECLINE = "Opponents decline every offer."
HALF_ARE_LANDS = "Half of the players reveal a land, of four in Commander and otherwise two."
HAS_TARGET = "From turn 2, an opponent has a target for these."
NO_TOKENS = "These count only the tokens that are listed as read, and no Treasure."
FREE_CREATURE = "Any permanent with no tap ability of its own is free to be tapped for these."
PLAIN_CAST = "These are cast for no extra effect, such as buyback, overload or storm."
X_FROM_TWO = "These are cast with at least 2 mana for X."
NO_ANSWERS = "With no opposing spell to answer, these are never cast."
NO_WIPES = "These are cast only while they would destroy nothing of yours."
USED_ONCE = "These are tapped for mana once, and never untapped."
UNTAPS_ONCE = "These untap themselves once in a game."
ONCE_A_TURN = "An ability of these that could be repeated is used once a turn."
STAYS_ALIVE = "These live through the counters that they take."
PRINTED_POWER = "A creature has its printed power, if the card data gives it."
DELVES_ALL = "Delve exiles as many cards as it can."
HELPERS_TAP = (
    "Convoke and improvise pay generic mana, for one spell a turn, with permanents that have no "
    "tap ability."
)
NEVER_CAST = "These have another use, and nothing makes their colours, so they are never paid for."
NO_LESSON = "To learn is to discard and draw: no Lesson comes from the sideboard."
COPIES_YOURS = "These copy only your own permanents."
TYPES_NOT_GRANTED = "Other lands get the mana of the land type, and are not counted as that type."
AS_A_FILTER = "The enchanted land's new colours are played as: pay 1, and add one of them."
NEXT_TURN = "The extra mana starts on the next turn, from what is in play as a turn begins."
AFTER_DRAW = "A trigger of the upkeep or the end step happens after the next draw for the turn."
UNTAPPED_LAND = "To give up an untapped land is counted as paying one mana, and losing a land."
LOOK_AND_SHUFFLE = "To reorder the top cards and draw is played as: take one, and shuffle."
NO_RIDER = "What happens when their mana is spent, such as a scry, is left out."
UNTAP_AS_MANA = "To untap a land is counted as one more mana that such a land makes."
DOUBLED_COLOURS = "The extra mana from a land is taken to be of any of the deck's colours."
X_IS_SMALL = "X is at most 6."
ONE_LEGEND = "A second copy of a legendary permanent is not played."
PLAIN_LAND = "Not all the rules of these are read, so each is a land that makes one mana."
NO_COMMANDER = "The commander's colours are not known, so they are taken to be the deck's."
NO_DATA = Abridged(
    "With no card data, these do only what the list says.",
    "Cards with no data do only what the list says.",
)
NO_TEXT = Abridged(
    "The card data has no rules text for these, so they make no mana and find no cards.",
    "Cards whose data has no rules text do nothing.",
)


def chosen(what: str, choice: str) -> str:
    return f"The chosen {what} is {choice}."


def colour_when_put_in(colour: str) -> str:
    return f"The player picks the colour, but it is {colour} if another card puts these into play."
