"""A question that gives counts of its own, such as `3 outs in 40 cards`, is asked of such a deck."""

from dataclasses import replace

from deckodds.model.cards import FILLER
from deckodds.model.catalog import Catalog
from deckodds.model.wording import listed
from deckodds.question.english.clauses import Sentence
from deckodds.question.english.items import Item
from deckodds.question.english.parts import Amount, Cue, Fact, Noun, Time, misplaced, setting
from deckodds.question.lexer import typed
from deckodds.question.rewording import Situation

_FROM_THE_TOP = ("next", "top", "draws", "cards")


def sketch(sentence: Sentence, situation: Situation) -> None:
    """Where the sentence's counts are not the list's, put a deck that has them in its settings."""
    catalog, deck = situation.lexicon.catalog, situation.lexicon.catalog.decks[0]
    counts = {
        noun.test: (noun, copies) for noun, copies in (_count(i, catalog) for i in sentence.listed)
    }
    said = sentence.setting("size")
    size = deck.size if not said or said.value == deck.size + len(deck.commander) else said.value
    are_own = all(catalog.copies(max(n.cards, 0)) == copies for n, copies in counts.values())
    if size == deck.size and are_own:
        return
    items = (*sentence.asked, *sentence.known)
    for item in items:
        if isinstance(item.subject, Fact) and "land" in counts and not item.subject.is_placed:
            continue
        if item.noun and item.noun.test not in counts and "outs" in counts and not items[1:]:
            item.subject = counts["outs"][0]
        if not item.noun or item.action in ("cast", "play", "pay"):
            raise misplaced(
                said or sentence.listed[0].amounts[0], "Change the list, and ask again."
            )
        named = sum(noun.cards for noun, _ in counts.values() if noun.kind == "card")
        if item.noun.test not in counts and not (
            " or " in item.noun.test and item.noun.cards == named
        ):
            if size < deck.size or not said:
                raise misplaced(item.noun, "Say how many of them are in the deck.")
            counts[item.noun.test] = item.noun, catalog.copies(item.noun.cards)
    nouns = [noun for noun, _ in counts.values()]
    overlap = any(a.cards & b.cards for at, a in enumerate(nouns) for b in nouns[:at])
    rest = size - sum(copies for _, copies in counts.values())
    if overlap or rest < 0 or not all(copies for _, copies in counts.values()):
        raise misplaced(nouns[-1], "These counts do not make a deck.")
    names = {noun.test: _name(noun, at) for at, noun in enumerate(nouns)}
    lines = [f"{copies} {names[test]}" for test, (_, copies) in counts.items()]
    sentence.settings.append(Cue("note", f"This is for {size} cards with {listed(lines)}."))
    for item in items:
        if item.noun and item.noun.test in names:
            item.subject = replace(
                item.noun, test=typed(names[item.noun.test]), is_compound=False, others=()
            )
    times = [time for item in sentence.asked for time in item.times]
    is_midgame = (
        not sentence.known and size < deck.size and all(t.kind in _FROM_THE_TOP for t in times)
    )
    if is_midgame and (times or any(item.action == "topdeck" for item in items) or size < 40):
        drawn = max([time.number for time in times], default=1)
        sentence.settings += [
            setting("game", None),
            setting("hand", drawn),
            setting("no_redraw", False),
        ]
        for item in sentence.asked:
            item.times = [Time("cards", item.times[0].number if item.times else 1)]
    elif situation.lexicon.game.redraw:
        lines, rest = _with_basics(lines, list(counts.values()), rest, situation)
    elif situation.lexicon.game.name:
        sentence.settings.append(setting("game", situation.lexicon.game.name))
    sentence.settings.append(
        setting("deck", "\n".join([*lines, *[f"{rest} {FILLER}"] * bool(rest)]))
    )


def _count(item: Item, catalog: Catalog) -> tuple[Noun, int]:
    if item.noun and not item.negation and item.amount in (None, Amount("all"), Amount("both")):
        return item.noun, catalog.copies(item.noun.cards)
    if not (item.noun and item.amount and len(item.amount.values) == 1) or item.negation:
        whole = item.subject if isinstance(item.subject, Noun | Fact) else item.amounts[0]
        raise misplaced(whole, "Say how many of them are in the deck.")
    return item.noun, item.amount.values[0]


def _name(noun: Noun, at: int) -> str:
    is_named = not noun.is_compound and noun.kind != "number" and "(" not in noun.test
    return noun.test.removeprefix("name:").strip('"') if is_named else "out" + "s" * (at + 1)


def _with_basics(
    lines: list[str], counts: list[tuple[Noun, int]], rest: int, situation: Situation
) -> tuple[list[str], int]:
    """A Pokémon hand is redrawn until it has a Basic, so the deck keeps its other Basics."""
    basics = others = situation.lexicon.cards_of("basic")
    marked = []
    for line, (noun, _) in zip(lines, counts, strict=True):
        if noun.cards & basics and noun.cards & ~basics:
            raise misplaced(noun, "Change the list, and ask again.")
        marked.append(f"{line} #basic" if noun.cards & basics else line)
        others &= ~noun.cards
    copies = min(rest, situation.lexicon.catalog.copies(others))
    return [*marked, *[f"{copies} other Basic #basic"] * bool(copies)], rest - copies
