"""Poker's words. In hold'em, cards 1 and 2 are the player's, and 3 to 7 are the board."""

from dataclasses import dataclass, replace

from deckodds.model.standard import RANK_WORDS, RANKS, SUITS, split_cards
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.parts import (
    ANY,
    Amount,
    Cue,
    Fact,
    Meaning,
    Noun,
    Phrasebook,
    Time,
    misplaced,
    setting,
    verb,
)
from deckodds.question.rewording import Situation

_NAMED = "ace|king|queen|jack|ten|deuce"
_PLURAL = "aces|kings|queens|jacks|tens|nines|eights|sevens|sixes|fives|fours|threes|twos|deuces|[2-9]s(?! [2-9tjqka][shdc])"
_SUIT = f"({'|'.join(suit + '?' for suit in SUITS)})"
_CARD = "(?:10|[2-9tjqka])[shdc]"
_HANDS = {
    "royals?(?: flush(?:es)?)?": "royal_flush",
    "straight flush(?:es)?": "straight_flush",
    "quads|4 of a kind": "four_of_a_kind",
    "full house|(?:full )?boat|fill(?:ing)? up": "full_house",
    "flush(?:es)?": "flush",
    "straights?": "straight",
    "3 of a kind": "three_of_a_kind",
    "trips": "trips",
    "sets?": "set",
    "2 pairs?": "two_pair",
    "top pair": "top_pair",
    "(?:1 )?pair(?:ing)?": "pair",
}
_DRAWS = {
    "flush ?draws?|fd|4 (?:to a|card) flush|4 flush": "flush_draw",
    "open ended(?: straight)?(?: draw)?|open ender|oesd|up and down(?: straight)? draw": "open_ended",
    "(?:gutshot|gutter|inside straight)(?: straight)?(?: draw)?": "gutshot",
    "straight draws?": "(open_ended or gutshot)",
}
_MADE_FROM = {
    "flush_draw": "flush",
    "open_ended": "straight",
    "gutshot": "straight",
    "(open_ended or gutshot)": "straight",
}
# With hole cards, a pair is one that they help to make.
_OWN = {
    "pair": ("(top_pair or middle_pair or weak_pair)", "weak_pair_or_better"),
    "two_pair": ("own_two_pair", "own_two_pair_or_better"),
}
_TRIPS = ("8s 8h 8d", "Kc 2s", "full_house_or_better")
# In five-card draw: the cards that are kept, those that are thrown away, and what improves them.
_KEPT = {
    "pair": ("8s 8h", "Kc 5d 2s", "two_pair_or_better"),
    "two_pair": ("8s 8h 5d 5c", "Kc", "full_house"),
    "trips": _TRIPS,
    "three_of_a_kind": _TRIPS,
    "flush_draw": ("Kh 9h 6h 2h", "4c", "flush"),
    "open_ended": ("9h 8s 7d 6c", "2c", "straight"),
    "gutshot": ("9h 8s 6d 5c", "Kc", "straight"),
}
_NOTE = "cards 1 and 2 in hand, 3 to 5 on the flop, 6 on the turn and 7 on the river"


@dataclass(frozen=True)
class _Hole(Fact):
    ranks: str = ""  # The test of the cards that would pair it.
    lowest: int = 0


def _street(first: int, last: int, *, leads: bool = False) -> Time:
    text = f"in card {last}" if first == last else f"in cards {first}..{last}"
    return Time("place", last, text, f"in cards 1..{last}", leads)


_IN_HAND, _FLOP, _RIVER = _street(1, 2), _street(3, 5), _street(3, 7)


def _rank(word: str | int) -> int:
    text = {"deuce": "two", "sixe": "six"}.get(
        str(word).removesuffix("s"), str(word).removesuffix("s")
    )
    if text.isdecimal():
        return int(text)
    return 2 + (RANK_WORDS.index(text) if text in RANK_WORDS else RANKS.index(text.upper()))


def _of_rank(rank: int) -> Noun:
    if rank >= 10:
        return Noun(RANK_WORDS[rank - 2], "kind", _cards_of(rank))
    return Noun(f"rank == {rank}", "kind", _cards_of(rank), is_compound=True)


def _cards_of(rank: int) -> int:
    return sum(1 << 13 * suit + 14 - rank for suit in range(4))


def _hole(text: str, ranks: str = "", lowest: int = 0) -> _Hole:
    return _Hole(
        f"({text}) in cards 1..2", is_placed=True, is_hand=True, ranks=ranks, lowest=lowest
    )


def _holding(first: str | int, second: str | int, suits: str = "") -> _Hole | None:
    high, low = _rank(first), _rank(second)
    if not 2 <= min(high, low) <= max(high, low) <= 14:
        return None
    one, other = _of_rank(high), _of_rank(low)
    if high == low:
        return _hole(f"{one.text} == 2", lowest=low)
    suited = f" and most(suit) == {2 if suits[0] == 's' else 1}" if suits else ""
    text = f"{one.text} == 1 and {other.text} == 1{suited}"
    return _hole(text, f"[{one.test} or {other.test}]", max(high, low))


def _connectors(suited: str = "") -> _Hole:
    pairs = [f"({_of_rank(low).text} and {_of_rank(low + 1).text})" for low in range(2, 14)]
    found = _hole(f"({' or '.join(pairs)}){' and most(suit) == 2' if suited else ''}")
    return replace(found, says="two ranks in a row, from 32 to AK")


def _cards(run: str) -> Meaning:
    return tuple(
        Noun(f'"{card[:-1].upper()}{card[-1]}"', "card") for card in split_cards(run) or ()
    )


def _hand(word: str, *, or_better: bool = False) -> Fact:
    return Fact(f"{word}_or_better" if or_better and word != "royal_flush" else word)


def _of_one_suit(first: str | int, join: str, second: str | int, suit: str) -> Meaning:
    one, other = (Noun(RANKS[_rank(rank) - 2] + suit[0], "card") for rank in (first, second))
    return one, Cue("join", join), replace(other, says=f"that both cards are {suit}")


OF_ONE_SUIT: Phrasebook = {
    f"({_NAMED}|[2-9]|10) (or|and) ({_NAMED}|[2-9]|10) of ({'|'.join(SUITS)})": _of_one_suit
}


def phrases(situation: Situation) -> Phrasebook:
    suited, unpaired = _hole("most(suit) == 2"), _hole("most(rank) == 1")
    ends = "(suited|off ?suit(?:ed)?|off|unsuited|s|o)"
    return {
        **{pattern: _hand(word) for pattern, word in _HANDS.items()},
        **{
            f"at least (?:a )?(?:{pattern})|(?:{pattern}) (?:or better|\\+)": _hand(
                word, or_better=True
            )
            for pattern, word in _HANDS.items()
        },
        **{f"exactly (?:a )?(?:{pattern})": Fact(f"({word})") for pattern, word in _HANDS.items()},
        **{pattern: Fact(word) for pattern, word in _DRAWS.items()},
        f"({_PLURAL})": lambda rank: _of_rank(_rank(rank)),
        "a (deuce|[2-9]|10)(?! (?:card|pair|of|flush|to|out))": lambda rank: (
            ANY,
            _of_rank(_rank(rank)),
        ),
        f"(?:a )?pair of ({_PLURAL})": lambda rank: (Amount("==", (2,)), _of_rank(_rank(rank))),
        f"(?:pocket|wired) ({_PLURAL})|(?:(?<=have )|(?<=with )|(?<=dealt )|(?<=hold )|(?<=holding ))({_PLURAL})"
        "|(?:pocket )?(?=(?:aa|kk|qq|jj|tt) ?)([akqjt]).|(?:(?<=have )|(?<=with )|pocket )"
        "(?=(?:22|33|44|55|66|77|88|99) ?)([2-9])[2-9]": lambda rank: _holding(rank, rank),
        "(?!at )(?!at$)([akqj])([kqjt2-9])(?: ?"
        + ends
        + ")?|([akqjt2-9])([kqjt2-9]) ?"
        + ends: _holding,
        f"({_NAMED}) ({_NAMED}|[2-9]|10)(?: {ends})?|([2-9]|10) (?:- )?([2-9]) {ends}": _holding,
        f"([akqjt2-9])([kqjt2-9]) of {_SUIT}": lambda high, low, suit: _cards(
            f"{high}{suit[0]}{low}{suit[0]}"
        ),
        f"((?:{_CARD}){{2,7}})": _cards,
        "(?:pocket|wired) pairs?|pp|pockets|pair in hole": _hole("pair"),
        "(?:2 )?suited(?: hole)?(?: cards| hands?)?|2 cards of same suit": suited,
        "(?:2 )?(?:unpaired|non pair(?:ed)?)(?: hole)?(?: cards| hands?)?": unpaired,
        "(suited )?connectors?": _connectors,
        "(?:a |any )?overcards?(?: to (?:it|them|pair))?": Noun("overcard", "term"),
        "monotone|(?:all )?(?:of )?(?:1|same) suit": Fact("most(suit) == 3", turn=-3),
        "rainbow": Fact("most(suit) == 1", turn=-3),
        "2 tone": Fact("most(suit) == 2", turn=-3),
        "paired|(?:(?<=board )|(?<=flop ))pair(?:s|ing)?": Fact("most(rank) >= 2", turn=-3),
        "flops?(?: (?:is|comes|has|shows|brings|contains))": replace(_FLOP, leads=True),
        "(?<=on )flop|flop(?![^ ]| (?:a|at|2|top|quads|trips) )": _FLOP,
        "flop(?:s|ping|ped)?(?= )(?! (?:is|comes|has))(?<!on flop)(?= (?:a|at|2|top|quads|trips|set|exactly|1|3|4|any))": (
            verb("hit"),
            replace(_FLOP, leads=True),
        ),
        "by turn|after turn": _street(3, 6),
        "(?:on )?turn(?: card)?": _street(6, 6),
        "(?:on )?river(?: card)?": _street(7, 7),
        "(?:on )?turn (?:or|and) (?:on )?river|(?:with )?2 (?:cards )?to come": _street(6, 7),
        "(?:from )?flop to river": _RIVER,
        "(?:with )?1 (?:card )?to come": _street(7, 7),
        "by (?:river|showdown|end)|at showdown|(?:on )?board|(?:after|with|using) all [57] cards": _RIVER,
        "pre ?flop|(?:as |in )?hole(?: cards?)?|starting hand": _IN_HAND,
        "and there (?:is|are)": Cue("if"),
        "(?:and )?draw(?:ing)? #(?: (?:new |more )?cards?)?(?= (?:to|[,.?]|how|what)|$)": lambda cards: (
            Cue("discards", cards)
        ),
        "(?:and )?(?:toss|discard|throw|pitch)(?: away)? (?:other card|#(?: cards?)?)": lambda cards=1: (
            Cue("discards", cards)
        ),
        "draw poker": (),
        "improv(?:e|es|ing)|fill(?:s|ing)?|get(?:ting)? there|com(?:e|es|ing) in": verb("hit"),
        "flopped": (verb("kept"), replace(_FLOP, leads=True)),
        "(?:texas )?(?:hold ?em|nlhe?)": Cue("target", "holdem"),
        "(?:in )?5 card (?:draw|stud|poker)|(?:a )?5 card deal|poker|before draw|pat|straight off|straight away|(?:on|off) deal": (),
        "(?:in )?7 card stud": Time("cards", 7),
        "(?:with|from|out of) # cards": lambda count: Time("cards", count),
    }


def arrange(sentence: Sentence) -> None:
    """Give hold'em's counts the streets that go without saying."""
    every = (*sentence.known, *sentence.asked)
    streets = [time for item in every for time in item.times if time.whole]
    is_holdem = streets or any(item.is_hand for item in every) or sentence.setting("target")
    if any(item.noun and item.noun.test == "outs" for item in (*sentence.listed, *every)):
        return _count_outs(sentence)
    if sentence.setting("discards"):
        return _draw_to(sentence)
    if not is_holdem and not any(_text(item) in _DRAWS.values() for item in every):
        for item in every:
            if (word := _text(item).removesuffix("_or_better")) in ("trips", "set"):
                item.subject = Fact(_text(item).replace(word, "three_of_a_kind"))
        return None
    _move_held(sentence)
    for item in sentence.known:
        if not item.times or item.times[0].kind == "hand":
            item.times = [_FLOP if _text(item) in _DRAWS.values() else _IN_HAND]
    now = max([item.times[0].number for item in sentence.known], default=0)
    hole = next((item.subject for item in sentence.known if isinstance(item.subject, _Hole)), None)
    for item in sentence.asked:
        _ask(item, now, hole)
    _hold_named_cards(sentence)
    sentence.settings.append(Cue("note", f"The deal is {_NOTE}."))
    return None


def _text(item: Item) -> str:
    return str(item.subject.text) if isinstance(item.subject, Fact) else ""


def _move_held(sentence: Sentence) -> None:
    """What follows `with` is known, as in `a flush by the river with a flush draw`."""
    items = sentence.asked
    for at, item in enumerate(items[1:], 1):
        is_draw = _text(item) in _DRAWS.values()
        if item.join in ("with", "") and (item.is_hand or is_draw or (item.noun and item.join)):
            sentence.asked, sentence.known = items[:at], sentence.known + items[at:]
            for each in items[at:]:
                each.times = each.times if each.closes and each.times[0].number < 7 else []
            return
    only, *others = items
    if (
        not others
        and _text(only) in _MADE_FROM
        and (
            only.action == "hit"
            or only.times == [_RIVER]
            or any(each.subject == only.subject for each in sentence.known)
        )
        and only.times != [replace(_FLOP, leads=True)]
    ):
        if not sentence.known:
            sentence.known = [Item(only.subject)]
        only.subject = Fact(_MADE_FROM[_text(only)])


def _ask(item: Item, now: int, hole: _Hole | None) -> None:
    fact, text = item.subject, _text(item)
    if hole and text == hole.text:  # `how often do I miss the flop`
        if not hole.ranks:
            raise misplaced(hole, "Say which hand it is to make.")
        fact, text = Fact("pair"), "pair"
    elif item.is_hand:
        return
    if not item.times or item.times[0].kind == "hand":
        is_texture = isinstance(fact, Fact) and fact.turn == -3
        is_dealt = item.noun and not now
        item.times = [
            _IN_HAND if is_dealt else _FLOP if is_texture or text in _DRAWS.values() else _RIVER
        ]
    time = item.times[0]
    if isinstance(fact, Fact) and fact.turn == -3:
        item.subject, item.times = replace(fact, turn=None), [replace(time, whole=time.text)]
    elif item.noun and item.noun.test == "overcard":
        if not (hole and hole.lowest):
            raise misplaced(item.noun, "Say which cards are in hand.")
        item.subject = replace(
            item.noun, test=f"rank > {hole.lowest}", kind="kind", is_compound=True
        )
    elif text.removesuffix("_or_better") in _OWN and text not in _OWN and now:
        item.subject = Fact(_OWN[text.removesuffix("_or_better")][1])
    elif text == "pair" and hole and hole.ranks:
        item.subject = Fact(f"{hole.ranks} >= 1", spot=hole.spot, says="")
        item.times = [replace(time, whole=_street(3, time.number).text)]
    elif (
        isinstance(fact, Fact)
        and text in _HANDS.values()
        and text != "royal_flush"
        and time.number > 2
    ):
        exact, better = (
            _OWN.get(text, (text, f"{text}_or_better")) if now else (text, f"{text}_or_better")
        )
        item.subject = replace(fact, text=exact, other=better)
    if item.noun and 2 < now < time.number and time.text.startswith("in cards 3"):
        item.times = [_street(now + 1, time.number)]


def _hold_named_cards(sentence: Sentence) -> None:
    """Cards that are named one by one are dealt so, which is quicker than waiting for them."""
    named = [item for item in sentence.known if item.noun and item.noun.kind == "card"]
    if len(named) not in (2, 5, 6) or any(item.negation or item.join == "or" for item in named):
        return
    named.sort(key=lambda item: item.times[0].number)
    names = [item.noun.test.strip('"') for item in named if item.noun]
    if sum(item.times[0].number == 2 for item in named) not in (0, 2, len(named)):
        return
    sentence.known = [item for item in sentence.known if all(item is not each for each in named)]
    holds, piles = [" ".join(names[:2])], []
    for pile, cards in (("flop", names[2:5]), ("turn", names[5:])):
        holds += [f"{pile}={' '.join(cards)}"] if cards else []
        piles += [f"{pile}={len(cards)}"] if cards else []
    sentence.settings += [setting("hand", 2), setting("hold", holds), setting("pile", piles)]


def _draw_to(sentence: Sentence) -> None:
    """Five-card draw. Every hand of a kind improves alike, so one stands for all."""
    items = [*sentence.known, *sentence.asked]
    cue, kept = sentence.setting("discards"), items[0]
    assert cue is not None
    if kept.noun and kept.noun.test in SUITS and kept.amounts == [Amount("bare", (4,))]:
        kept.subject = Fact("flush_draw")
    name = _text(kept) if _text(kept) in _KEPT else f"{_text(kept)}_draw"
    hold, gone, made = _KEPT.get(name, ("", "", ""))
    if len(gone.split()) != cue.value or sentence.known[1:]:
        raise misplaced(cue, "Use the command poker discard, with the five cards.")
    asked = [item for item in items[1:] if item.subject != kept.subject]
    negation = next((item.negation for item in items if item.negation), None)
    sentence.known, sentence.asked = [], asked or [Item(Fact(made), negation=negation)]
    for item in sentence.asked:
        item.subject = (
            Fact(_text(item).replace("trips", "three_of_a_kind")) if _text(item) else item.subject
        )
    sentence.settings += [setting("hold", hold), setting("gone", gone)]


def _count_outs(sentence: Sentence) -> None:
    """Outs are counted in the cards not yet seen: 47 on the flop, and 46 on the turn."""
    items = [*sentence.listed, *sentence.known, *sentence.asked]
    outs = next(item for item in items if item.noun and item.noun.test == "outs")
    times = [time for item in items for time in item.times]
    is_river = any(time.text == "in card 7" for time in times)
    is_turn = (
        not is_river and all(t.number < 7 for t in times) and any(t.number == 6 for t in times)
    )
    negation = next((item.negation for item in sentence.asked if item.negation), None)
    sentence.listed, sentence.known = [Item(outs.subject, outs.amounts[-1:])], []
    time = Time("next", 1 if is_river or is_turn else 2)
    sentence.asked = [Item(outs.subject, [ANY], negation=negation, times=[time])]
    sentence.settings.append(Cue("size", 46 if is_river else 47))
