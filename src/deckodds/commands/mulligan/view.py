"""The view of `mulligan`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from deckodds.commands.ask_view import reading_lines
from deckodds.commands.mulligan.result import CardAdvice, HandRow, MulliganResult, Spare
from deckodds.model import figures
from deckodds.model.estimates import Estimate
from deckodds.model.option_names import flag
from deckodds.model.results import Chance
from deckodds.model.wording import plural
from deckodds.report.blocks import Block, Headline, Line, Table
from deckodds.report.chances import (
    CANNOT_TELL,
    exactness,
    headline,
    percent,
    points,
    signed,
    simulation,
)
from deckodds.report.charts import Data, Spec, side_by_side
from deckodds.report.data import data_of, flattened


def _cards(counts: Mapping[str, int]) -> str:
    return "; ".join(name if n == 1 else f"{n} {name}" for name, n in counts.items())


def _order(spares: Sequence[Spare]) -> str:
    return ", then ".join(f"{s.cards} beyond {s.beyond}" if s.beyond else s.cards for s in spares)


def _copies(advice: CardAdvice) -> str:
    return f"{advice.first} to {advice.last}" if advice.last > advice.first else str(advice.first)


def _is_unclear(interval: Sequence[float] | None) -> bool:
    return interval is not None and interval[0] <= 0 <= interval[1]


def _beside(label: str, key: str, result: MulliganResult) -> list[Block]:
    """One of the result's other chances, and how far it is from the policy's."""
    chance, best = getattr(result, key), result.policy[0].chance
    if interval := result.difference_intervals.get(key):
        change = f" ({signed(chance.probability - best.probability, interval, 100)} points)"
    else:
        gap = chance.fraction - best.fraction
        change = f" ({points(gap)} points)" if gap else ""
    line = Line(f"{label}: {percent(chance)}{change}")
    return [line, Line(CANNOT_TELL)] if _is_unclear(interval) else [line]


def _price(result: MulliganResult) -> list[Block]:
    if not result.card_price:
        return []
    price = f"each card lost is priced at {100 * result.card_price:g} points"
    return [Line(f"{price}: choices weigh that, but the chances are the goal's own")]


def _short(rule: str, result: MulliganResult) -> str:
    for word, cards in result.shorthand.items():
        rule = rule.replace(cards, word)
    return rule


def _rules(result: MulliganResult) -> list[Block]:
    """The policy, the words that it uses, and what is lost by following it to the letter."""
    hold = f"{flag('hold')} judges any hand"
    if not result.by_rules:
        return [Line(f"A partial mulligan that is simulated has no rules. {hold}.")]
    found = _policy(result)
    for word, cards in result.shorthand.items():
        found.append(Line(f"{word} stands for {cards}", quiet=True))
    if result.estimate:
        if any(row.size < result.policy[0].size for row in result.policy):
            found.append(Line("Put back the cards that help the goal least."))
        if result.by_rules.probability == result.probability:
            found.append(Line("These rules give the chance above.", quiet=True))
        else:
            found += _beside("These rules are simplified, and give", "by_rules", result)
        return [*found, Line(f"{hold}, and says what to put back.", quiet=True)]
    if result.by_rules.fraction == result.fraction:
        chance = "that chance" if result.card_price else "the best chance"
        return [*found, Line(f"These rules give {chance} exactly.", quiet=True)]
    if any(row.bottom for row in result.policy):
        found.append(Line("Within each of those, put back the card that helps least.", quiet=True))
    simplified = _beside("These rules are simplified, and give", "by_rules", result)
    return [*found, *simplified, Line(f"{hold} exactly.", quiet=True)]


def _policy(result: MulliganResult) -> list[Block]:
    if result.kind == "partial":
        rows = [
            [each.cards, _copies(each), rule] if not at else ["", "", f"or {rule}"]
            for each in result.policy[0].cards
            for at, rule in enumerate(_short(text, result) for text in each.keep)
        ]
        title = "Keep these cards, and replace the rest"
        table = Table(["card", "copy", "with"], rows, title, text_columns=[0, 1, 2])
        return [table if rows else Line("Replace every card.")]
    rows = []
    for row in result.policy:
        first, *others = [_short(rule, result) for rule in row.keep] or ["no hand"]
        shares = [percent(each) for each in (row.reached, row.kept, row.chance)]
        rows.append([str(row.mulligans), str(row.size), *shares, first])
        rows += [["", "", "", "", "", f"or {rule}"] for rule in others]
    headers = ["mulligans", "cards", "reached", "kept", "chance", "keep with"]
    bottoms = [f"For {r.size}, put back {_order(r.bottom)}." for r in result.policy if r.bottom]
    title = "The best rules found" if result.estimate else "The best rules"
    return [Table(headers, rows, title, text_columns=[5]), *map(Line, bottoms)]


def _lead(row: HandRow) -> str:
    interval = row.difference_interval
    return signed(row.difference or 0, interval, 100) if interval else ""


def _verdict(result: MulliganResult) -> list[Block]:
    first = result.hold[0]
    beside = [f"{percent(first.keep)} if kept"]
    if first.mulligan:
        beside.append(f"{percent(first.mulligan)} after a mulligan")
    method = simulation([result.estimate]) if result.estimate else exactness(result.fraction)
    found: list[Block] = [Headline(first.decision.capitalize(), [*beside, method])]
    if first.difference_interval:
        priced = ", after the price" if result.card_price else ""
        found.append(Line(f"keep less mulligan{priced}: {_lead(first)} points"))
        found += [Line(CANNOT_TELL)] if _is_unclear(first.difference_interval) else []
    found += [Line(f"hand: {_cards(result.hand or {})}"), *_price(result)]
    if result.kind == "partial":
        label = "replace" if first.decision == "mulligan" else "the best mulligan would replace"
        found.append(Line(f"{label}: {_cards(first.put_back)}"))
    if result.by_keep:
        own, best = percent(result.by_keep), percent(result.policy[0].chance)
        found.append(Line(f"over all hands, your own rules give {own}, and the best ones {best}"))
    found += reading_lines(result.reading)
    if result.kind != "london" or len(result.hold) == 1:
        return found
    rows = [
        [
            str(row.mulligans),
            str(row.size),
            percent(row.keep),
            percent(row.mulligan) if row.mulligan else "",
            *([_lead(row)] if result.estimate else []),
            "too close to tell" if _is_unclear(row.difference_interval) else row.decision,
            _cards(row.put_back),
        ]
        for row in result.hold
    ]
    numbers = ["mulligans", "cards", "keep", "mulligan", *(["points"] if result.estimate else [])]
    headers, texts = [*numbers, "decision", "if kept, put back"], [len(numbers), len(numbers) + 1]
    return [*found, Table(headers, rows, "This hand, after each number of mulligans", texts)]


def blocks(result: MulliganResult) -> list[Block]:
    if result.hold:
        return _verdict(result)
    found: list[Block] = [headline(result), *_beside("with no mulligan", "never", result)]
    if result.by_keep:
        found += _beside("with your own rules", "by_keep", result)
    return [*found, *_price(result), *reading_lines(result.reading), *_rules(result)]


def records(result: MulliganResult) -> list[dict[str, Any]]:
    """Every row ends with the goal and the headline's chance."""
    whole = {"goal": result.reading.question, "result": data_of(Chance(**result.parts()))}
    if result.hold:
        rows = [data_of(row) | {"put_back": _cards(row.put_back)} for row in result.hold]
    elif result.kind == "partial":
        cards = result.policy[0].cards
        rows = [data_of(each) | {"keep": " or ".join(each.keep)} for each in cards] or [{}]
    else:
        rows = [
            data_of(row) | {"keep": " or ".join(row.keep), "bottom": _order(row.bottom)}
            for row in result.policy
        ]
    return [flattened({k: v for k, v in row.items() if v is not None} | whole) for row in rows]


def _choice(word: str, row: Data, is_only: bool) -> str:
    """A free mulligan leaves a hand its size, so the size alone does not name a round."""
    if is_only:
        return word
    taken = f"after {plural(row['mulligans'], 'mulligan')}" if row["mulligans"] else "first hand"
    return f"{taken}: {word} at {row['size']}" if word == "keep" else f"{taken}: {word}"


def charts(shown: Data) -> list[Spec]:
    if rows := shown.get("hold"):
        choices = {
            _choice(word, row, len(rows) == 1): row[word]
            for row in rows
            for word in ("keep", "mulligan")
        }
        title = f"This hand: {rows[0]['decision']}, for {_figure(shown)}"
        return [side_by_side(title, shown["reading"], choices)]
    is_best = shown["method"] == "exact" and not shown.get("card_price")
    policies = {
        "no mulligan": shown["never"],
        "your rule": shown.get("by_keep"),
        "best play" if is_best else "this policy": shown,
    }
    title = f"What mulligans are worth: {_figure(shown)} with them"
    return [side_by_side(title, shown["reading"], policies)]


def _figure(shown: Data) -> str:
    """The headline's figure, from its JSON."""
    if shown["method"] == "exact":
        return figures.percent(Fraction(shown["probability"]))
    low, high = shown["interval"]
    estimate = Estimate(shown["probability"], low, high, shown["trials"], shown["seed"])
    return f"about {percent(Chance(estimate=estimate))}"
