"""Bridge's words. The player is north, and their partner south."""

import re
from collections.abc import Callable

from deckodds.model.standard import SUITS
from deckodds.question.english.parts import (
    COMMA,
    NOT,
    Amount,
    Cue,
    Fact,
    Meaning,
    Noun,
    Phrasebook,
    Time,
)

_SUIT = "(spade|heart|diamond|club)s?"
_LENGTHS = {"void": 0, "singleton": 1, "stiff": 1, "doubleton": 2}
_SHORT = f"({'|'.join(_LENGTHS)})s?"
_OURS, _THEIRS = "north+south", "east+west"
_SEATS = {
    "i|my(?: hand)?|you|declarer": "north",
    "(?:my )?(?:partners?|pard|dummy)(?: hand)?": "south",
    "we|our (?:side|partnership|2 hands|hands|combined hands)|our|(?:a )?partnership|n ?s"
    "|north (?:and |\\+ )?south"
    "|(?:my )?partner and i|(?:i|you) and (?:my )?partner"
    "|between (?:we|them|(?:our )?2 hands|2 of we)"
    "|between (?:i and (?:my )?partner|(?:my )?partner and i)|combined": _OURS,
    "opponents|opps|defenders|they|east (?:and |\\+ )?west|e ?w": _THEIRS,
    "lho|left hand opponent": "east",
    "rho|right hand opponent": "west",
    "(?:a|1|either) (?:opponent|defender)|1 of (?:opponents|defenders)": "east|in west",
    "someone|somebody|anyone|(?:any|some|at least 1) (?:player|hand)(?: at table)?": (
        "north|in east|in south|in west"
    ),
}


def _seat(seats: str) -> Time:
    return Time("place", text=f"in {seats}", leads=True)


OUR_SIDE = _seat(_OURS)


def _finesses(kings: str) -> Fact:
    given = " and ".join(f"{king} == 0 in {_OURS}" for king in kings.split()[::2])
    return Fact(f"({kings}) in east", is_placed=True, given=given, says="kings that east must hold")


def phrases(said: str) -> Phrasebook:
    named = set(re.findall(rf"\b{_SUIT}\b", said))
    trumps = f"{named.pop()}s" if len(named) == 1 else "spades"
    hcp = Noun("hcp", "number")

    def split(first: int, second: int) -> Fact | None:
        ways = [f"{trumps} == {length} in east" for length in dict.fromkeys((first, second))]
        given = f"{trumps} == {13 - first - second} in {_OURS}"
        says = f"that east and west hold {first + second} {trumps}, {first}-{second} either way"
        return (
            Fact(" or ".join(ways), is_placed=True, given=given, says=says)
            if first + second <= 13
            else None
        )

    def fit(length: int, suits: tuple[str, ...], *, is_least: bool) -> Meaning:
        is_known = re.search("split|break|broke|divide", said) or len(suits) == 1
        lengths = [trumps] if is_known and len(suits) != 1 else suits
        longest = f"max({', '.join(lengths)})" if lengths[1:] else lengths[0]
        amount = Amount(">=" if is_least else "bare", (length,))
        return OUR_SIDE, amount, Noun(longest, "number")

    def fits(*words: str | int) -> Meaning:
        numbers = [word for word in words if isinstance(word, int)]
        kinds = {"major": SUITS[:2], "minor": SUITS[2:]} | {suit[:-1]: (suit,) for suit in SUITS}
        suits = next((kinds[word] for word in words if word in kinds), SUITS)
        is_least = not numbers or any(word not in kinds for word in words if isinstance(word, str))
        return fit(next(iter(numbers), 8), suits, is_least=is_least)

    def lacking(rank: str, length: int = 0) -> Meaning:
        """What two hands are missing is known, and never asked."""
        held = f" and {trumps} == {length} in {_OURS}" if length else ""
        missing = Fact(f"{rank[0].upper()}{trumps[0]} == 0 in {_OURS}{held}", is_placed=True)
        return (Cue("if"), missing, COMMA) if length else missing

    def falls(word: str = "") -> Fact | None:
        """A missing honour drops if it has no more company than there are higher cards."""
        honours = set(re.findall(r"(?<!ace and )\b(king|queen)\b", said))
        if len(honours) != 1:
            return None
        card, most = f"{(name := honours.pop())[0].upper()}{trumps[0]}", 1 + (name == "queen")
        length = f"== {_LENGTHS[word]}" if word else f"<= {most}"
        return Fact(
            " or ".join(f"({card} and {trumps} {length}) in {seat}" for seat in ("east", "west")),
            is_placed=True,
            given=f"{card} == 0 in {_OURS}",
            says=f"that the {name} is {word or ' or '.join(('singleton', 'doubleton')[:most])}",
        )

    def shape(*lengths: int) -> Fact | None:
        digits = "".join(map(str, lengths))
        return Fact(f"shape(any {digits})") if sum(map(int, digits)) == 13 else None

    def short(word: str, suit: str = "") -> Fact:
        suits = [f"{suit}s"] if suit else SUITS
        return Fact(" or ".join(f"{each} == {_LENGTHS[word]}" for each in suits))

    more, kind = (
        "(\\+|or (?:better|more|longer))",
        "(spade|heart|diamond|club|major|minor)s?(?: suit)?",
    )
    book: dict[str, Meaning | Callable[..., Meaning | None]] = {
        **{pattern: _seat(seats) for pattern, seats in _SEATS.items()},
        "neither (?:i or (?:dummy|(?:my )?partner)|of we)": (_seat(_OURS), NOT),
        "(?:at|in) (?:my |our |local )?(?:bridge )?club|in (?:my|a|1) hand|(?:bridge )?hand"
        "|in [1-7] ?(?:[shdc]|nt)(?= on| with| and)|in (?:my |a )?(?:slam|contract)|bridge"
        "|deals?|boards?|shape|distribution"
        "|pattern|table": (),
        "(?:high card )?(?:points?|pts|hcps?|count)": hcp,
        "# (?:-|to) #(?= (?:and )?balanced)": lambda *ends: (Amount("..", ends), hcp),
        "# cards?": lambda count: Amount("bare", (count,)),
        "# cards? or (?:more|longer|better)": lambda count: Amount(">=", (count,)),
        "(?:other|remaining|missing|outstanding) #(?: cards| trumps)?"
        "(?= (?:will |to )?(?:split|break|divide))": (),
        "suits?": Noun("longest", "number"),
        f"{_SUIT} (?:suit|support)": lambda suit: Noun(f"{suit}s", "kind"),
        "(major|minor)s?(?: suit)?": lambda word: Noun(word, "number"),
        "trumps?": Noun(trumps, "kind"),
        "(?:missing|lacking) #(?: cards| trumps| (?:spades|hearts|diamonds|clubs))?"
        "(?: in (?:a )?suit)?"
        "|# (?:cards |trumps |(?:spades|hearts|diamonds|clubs) )?(?:missing|outstanding|out)"
        "(?! (?:ace|king|queen|jack))(?: in (?:a )?suit)?": (
            lambda count: (_seat(_OURS), Amount("==", (13 - count,)), Noun(trumps, "kind"))
        ),
        "(?:(?:they|trumps|suit|missing (?:cards|trumps)|rest|spades|hearts|diamonds|clubs) )?"
        "(?:(?:will|are|to) )?(?:split|break|broke|divide)(?:s|ing)? # -? ?#"
        "|# -? ?# (?:(?:trump|spade|heart|diamond|club) )?(?:split|break)"
        "(?: in (?:spades|hearts|diamonds|clubs))?": split,
        f"(?:(at least) )?(?:a )?(?:# (?:{more} )?card (?:{more} )?)?(?:{kind} |trump )?fit"
        f"(?: {more})?(?: in (?:a )?{kind})?": fits,
        "([1-9]) - ([0-9])(?= (?:[.,?]|and|or|vs|with|more)|$)": lambda first, second: (
            split(first, second) if first >= second else None
        ),
        "(?:exactly )?# - # - # - #|(?:exactly )?([0-9]{4})": shape,
        f"{_SHORT}(?: in {_SUIT})?|{_SHORT} {_SUIT}": short,
        f"{_SUIT} {_SHORT}": lambda suit, word: short(word, suit),
        "(?:a )?finesse(?: (?:works?|working|wins?|winning|is on|succeeds?))?": _finesses("Ks"),
        "(?:at least |either |any )?1 of 2 finesses"
        "(?: (?:to )?(?:works?|working|wins?))?": _finesses("Ks or Kh"),
        "(?:both|2) finesses (?:to )?(?:work|working|win)": _finesses("Ks and Kh"),
        "(?:missing|without|lacking) (ace|king|queen|jack)": lacking,
        "(?:(?:we|i|(?:dummy|partner) and i) (?:have|hold) )?(?:a )?# "
        "(?:trumps|cards|card (?:fit|suit)|spades|hearts"
        "|diamonds|clubs)(?: between we)?(?: ,)? (?:missing|without|lacking) (ace|king"
        "|queen|jack)": (lambda length, rank: lacking(rank, length)),
        "(?:it|he|she|king|queen) (?:will )?(?:drops?|falls?)"
        "(?: (?:singleton or doubleton|under ace(?: and king)?))?": falls,
        "(?:it|he|she|king|queen) (?:(?:is|being|will be|be) )?(?:a )?(singleton|stiff|doubleton)"
        "(?! or)": falls,
        "in (?:any|a|some) suit": (),
        "yarborough": Fact("[rank >= 10] == 0", says="no card above a nine"),
        "(?:strong )?(?:1nt|1 (?:nt|no ?trump)|no ?trump)(?: (?:opener|opening|hand))?": Fact(
            "15 <= hcp <= 17 and balanced", says="15 to 17 points, balanced"
        ),
        "opening (?:hand|bid|values|points|strength)": Fact("hcp >= 12", says="12 points or more"),
        "game (?:values|points|strength)": (
            _seat(_OURS),
            Fact("hcp >= 25", says="25 points or more between the two hands"),
        ),
    }
    return book
