"""Short ways to write lists, and to look at what was read."""

from collections import Counter

from deckodds.model.cards import copies


def counts(cards):
    total = Counter()
    for card in cards:
        total[card.name] += card.count
    return dict(total)


def sizes(deck):
    """Main, side, extra and commander."""
    return tuple(map(copies, deck.zones.values()))


def tags(deck):
    return dict(Counter(tag for card in deck.main for tag in card.tags * card.count))


def noted(deck, words):
    return any(words in note for note in deck.notes)


def spells(total, each=4, name="Spell"):
    """Lines for `total` cards, `each` to a line."""
    starts = range(0, total, each)
    return "".join(f"{min(each, total - start)} {name} no{start}\n" for start in starts)
