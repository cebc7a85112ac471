"""The view of a change in a deck's score."""

from typing import Any

from deckodds.commands.ask_view import reading_lines
from deckodds.commands.score_change import ManaBaseResult, ScoreChange
from deckodds.model.wording import plural, shortened
from deckodds.report.blocks import Bar, Block, Cell, Headline, Line, Table
from deckodds.report.chances import CANNOT_TELL, signed
from deckodds.report.charts import Data, Spec, bars, label

_LONGEST_PLAN = 600


def _plan(result: ScoreChange) -> str:
    text = ", ".join(f"{count:+} {name}" for name, count in result.changes.items())
    return shortened(text, _LONGEST_PLAN)


def blocks(result: ScoreChange) -> list[Block]:
    before, after = result.before, result.after
    gain = f"{signed(result.difference, result.difference_interval)} mana"
    how = f"simulated: {plural(before.trials, 'trial')}, seed {before.seed}"
    scores = f"{before.mean:.2f} before, {after.mean:.2f} after"
    found: list[Block]
    if not isinstance(result, ManaBaseResult):
        found = [Headline(gain, [scores, how]), Line(_plan(result) or "the same cards")]
    else:
        if result.changes:
            found = [Headline(_plan(result), [gain, how]), Line(f"a score of {scores}")]
        else:
            found = [
                Headline("No change was found to help", [f"a score of {before.mean:.2f}", how])
            ]
        found.append(Line(f"the best of {plural(result.tried, 'deck')} tried, not proven"))
    if result.changes and not result.is_clear:
        found.insert(1, Line(CANNOT_TELL))
    found += reading_lines(result.reading)
    most = max((abs(each.gain) for each in (*result.spells, *result.losses)), default=0)
    for spells, verb in ((result.spells, "gain"), (result.losses, "lose")):
        rows: list[list[Cell]] = [
            [each.name, f"{each.gain:+.2f}", Bar(abs(each.gain) / most)] for each in spells
        ]
        if rows and result.is_clear:
            found.append(Table(["spell", "mana", ""], rows, f"The spells that {verb} most", [0]))
    return found


def records(result: ScoreChange) -> list[dict[str, Any]]:
    low, high = result.difference_interval
    figures = {"before": result.before.mean, "after": result.after.mean}
    figures |= {"difference": result.difference, "difference_low": low, "difference_high": high}
    changes = result.changes.items() or [("", 0)]
    return [
        {"card": n, "change": c, "score": result.reading.question, **figures} for n, c in changes
    ]


def charts(shown: Data) -> list[Spec]:
    if not shown["changes"]:
        score = shown["before"]
        low, high = score["interval"]
        row = {"x": "the deck as it is", "y": score["mean"], "low": low, "high": high}
        title = f"With no change, the score is {score['mean']:.2f} mana"
        return [bars(title, shown["reading"], [row], x="", y="mana", chance=False, sideways=True)]
    gain = signed(shown["difference"], shown["difference_interval"])
    low, high = shown["difference_interval"]
    rows = [{"x": "the whole deck", "y": shown["difference"], "low": low, "high": high}]
    spells = [*shown["spells"], *shown["losses"][::-1]]
    rows += [{"x": label(each["name"]), "y": each["gain"]} for each in spells]
    title = f"The change is worth {gain} mana"
    return [bars(title, shown["reading"], rows, x="", y="mana gained", chance=False, sideways=True)]
