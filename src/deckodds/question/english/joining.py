"""How far each `and`, `or` and `not` reaches. English leaves some of that open."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from deckodds.question.english.items import Item
from deckodds.question.english.names import any_of
from deckodds.question.english.parts import ANY, NONE, Amount, Choices, Noun, Part, misplaced


def written(items: Sequence[Item], write: Callable[[Item], str], choose: Choices) -> str:
    """The whole clause as one condition. `write` gives that of one item."""
    items = with_lists(items, choose)
    texts, joins = [write(item) for item in items], [item.join for item in items[1:]]
    if "or" not in joins or "and" not in joins:
        return f" {joins[0] if joins else ''} ".join(dict.fromkeys(texts))
    starts = [at for at, join in enumerate(joins) if join == "or" and joins[at - 1 : at] != ["or"]]
    stops = [
        at + 1 for at, join in enumerate(joins) if join == "or" and joins[at + 1 : at + 2] != ["or"]
    ]
    is_closed = all(
        items[start].is_either or (not start and items[stop].closes)
        for start, stop in zip(starts, stops, strict=True)
    )
    first, last = ("or", "and") if is_closed or choose("or first", True, False) else ("and", "or")
    groups = [[texts[0]]]
    for join, text in zip(joins, texts[1:], strict=True):
        groups += [] if join == first else [[]]
        groups[-1].append(text)
    inner = [f"({f' {first} '.join(group)})" if group[1:] else group[0] for group in groups]
    return f" {last} ".join(inner)


def with_lists(items: Sequence[Item], choose: Choices) -> list[Item]:
    """The items joined only by `and` and `or`, with each list that is counted together as one."""
    rest, found = _with_plain_joins(items), []
    while rest:
        head, size = rest[0], 1
        if facts := _ruled_out(rest):
            found.append(
                Item(
                    [replace(i, negation=None, amounts=[]) for i in facts],
                    join=head.join,
                    negation=head.negation or NONE,
                )
            )
            rest = rest[len(facts) :]
            continue
        while (
            size < len(rest)
            and head.noun
            and rest[size].is_bare
            and rest[size].times == head.times
            and rest[size].join == rest[1].join
            and not (size > 1 and rest[size - 1].closes)
        ):
            size += 1
        together = _as_one(head, rest[1:size], choose) if size > 1 and not head.closes else None
        found += together or [head]
        rest = rest[size if together else 1 :]
    return found


def _ruled_out(items: Sequence[Item]) -> list[Item]:
    """`not screwed or flooded` is neither, and so is any such list with a whole condition in it."""
    head, *others = items
    if bool(head.negation) == (head.amount == NONE) or head.amount not in (None, ANY, NONE):
        return []
    if isinstance(head.subject, list):  # Its parentheses say how far the `not` reaches.
        return []

    def is_listed(item: Item) -> bool:
        is_plain = not item.negation and item.verb is None and item.amount in (None, ANY)
        return item.join == "or" and is_plain

    listed = [head, *takewhile(is_listed, others)]
    are_nouns = head.noun and all(item.is_bare for item in listed[1:])
    return [] if are_nouns or not listed[1:] else listed


def _with_plain_joins(items: Sequence[Item]) -> list[Item]:
    """A comma is the join that ends its list: `A, B or C`."""
    found = [replace(item) for item in items]
    for at in reversed(range(1, len(found))):
        item, before = found[at], found[at - 1]
        if not item.join and not _may_adjoin(before, item):
            whole = item.subject if isinstance(item.subject, Part) else ANY
            raise misplaced(whole, "Join it to what comes before with and, or or.")
        if item.join == "vs":
            raise misplaced(item.noun or ANY, "Ask about each of them by itself.")
        goes_on = found[at + 1 : at + 2] and found[at + 1].join == "or" and found[at + 1].is_bare
        is_listed = item.is_bare and not (before.amount and before.amount.values[-1:] > (1,))
        is_choice = item.join in (",", "") and goes_on and is_listed and before.times == item.times
        if item.join == "," and goes_on and not is_choice:
            item.is_either = True
        if item.join in ("with", "but") and item.verb is None:
            item.verb = item.action
        item.join = "or" if item.join == "or" or is_choice else "and"
    return found


def _may_adjoin(before: Item, item: Item) -> bool:
    """Whether two counts need no word between them, as in `3 lands 4 spells`."""
    if before.closes or before.times != item.times or not (before.noun and item.noun):
        return True
    start = (item.negation or next(iter(item.amounts), item.noun)).spot.start
    between = before.noun.spot.text[before.noun.spot.stop : start]
    are_apart = item.amounts or item.negation or before.noun.kind == item.noun.kind == "card"
    return bool(are_apart or item.noun.kind in ("term", "number")) and not re.search(
        "[a-z]", between
    )


def _as_one(head: Item, others: list[Item], choose: Choices) -> list[Item] | None:
    """What a list means, or None if what is said of its first noun stays with that noun."""
    nouns = [item.noun for item in (head, *others) if item.noun]
    amount, key = head.amount or ANY, nouns[0].spot
    is_or, has_article = others[0].join == "or", bool(others[0].amounts)
    if nouns[0].kind in ("term", "number", "commander") or any(
        n.kind == "commander" for n in nouns
    ):
        return None
    if any(noun.test == nouns[0].test for noun in nouns[1:]):
        return None
    one = replace(head, subject=any_of(nouns), closes=others[-1].closes)
    if is_or and (head.lone or others[-1].lone):
        return [replace(one, lone=head.lone or others[-1].lone)]
    if head.negation and amount == ANY:
        if is_or:
            each = [replace(item, negation=head.negation) for item in (head, *others)]
            if re.match("miss|lack", str(head.negation.spot).lower()):
                return choose(key, [one], each)
            return [one] if head.verb is not None or choose(key, True, False) else None
        each = [replace(item, negation=None) for item in (head, *others)]
        not_all = Item(each, join=head.join, negation=head.negation)
        return choose(key, *([[one], None] if head.verb == "" else [[one], [not_all], None]))
    if amount == NONE:
        is_plain = amount.has_list or (is_or and not has_article)
        return [one] if is_plain or (is_or and choose(key, True, False)) else None
    if amount.sign == "any" or (amount.sign, amount.values) == (">=", (1,)):
        is_closed = amount.has_list or amount.sign != "any" or head.is_either
        if is_or:
            return [one] if is_closed or amount.is_new else None
        is_list = amount.has_list and not has_article
        has_and = re.search(r" and |[&+]", str(key.through(nouns[-1].spot)).lower())
        return (
            [one] if is_list and (not has_and or others[1:] or choose(key, True, False)) else None
        )
    if has_article or (amount.sign in ("nth", "all", "both", "only") and not amount.values):
        return [one] if is_or and amount.sign in ("all", "only") and not has_article else None
    if amount.has_list:
        different = Noun(f"distinct({any_of(nouns).test})", "number", spot=key)
        return [choose(key, one, replace(one, subject=different))]
    is_named = nouns[1].kind == "card" and not nouns[1].is_plural and nouns[0].kind != "card"
    is_open = not is_named if is_or else nouns[1].is_plural and amount != Amount("bare", (1,))
    return [one] if is_open and choose(key, True, False) else None
