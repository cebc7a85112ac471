"""The search behind `tune` with a goal: counted where that is in reach, and else simulated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, cast

from deckodds.commands.tune.result import Build, CurvePoint, Margin, SwapRow, TuneResult
from deckodds.decide.tuning.ranges import SIZE, Ranges
from deckodds.decide.tuning.search import Dealt, DeckJob, Judge, Search, classes_of
from deckodds.decide.tuning.space import Point, Space
from deckodds.model import formula as f
from deckodds.model.cards import members
from deckodds.model.deal import Deal
from deckodds.model.errors import BudgetError, DeckOddsError, OptionError, QuestionError
from deckodds.model.estimates import Estimate
from deckodds.model.notes import caveat
from deckodds.model.option_names import command, escape_marks, flag
from deckodds.model.places import WHOLE_DECK
from deckodds.model.results import Chance
from deckodds.model.run import WORK_PER_SECOND
from deckodds.model.wording import plural
from deckodds.options import kinds
from deckodds.options.choices import Counts, EvaluatorOptions, GoalOptions
from deckodds.options.request import option
from deckodds.play.choices.policy import Policy
from deckodds.play.evaluator import HandsKept
from deckodds.play.problem import Case, Problem
from deckodds.play.reading_back import read_back
from deckodds.simulate.sampling import Sampler
from deckodds.solve import METHODS, never_holds
from deckodds.table.changed_lists import recounted
from deckodds.table.deck import Deck
from deckodds.table.deck_versions import copy_limit
from deckodds.table.setting import TableSetting, changes_the_deal

if TYPE_CHECKING:
    from deckodds.decide.tuning.racing import Race

_RUNNERS_UP = 9
_MOST_SWAPS_RACED, _PROMISING = 60, 5
_STEP = 0.15  # Of the work of racing, for one step of a climb.
_DECKS_OF_BUDGET = 20  # A search may take this many times the budget of one deck.

_Parts = dict[str, Any]  # Some fields of a TuneResult.


class SearchOptions(EvaluatorOptions, GoalOptions):
    exact_uses_workers: ClassVar[bool] = True

    vary: tuple[tuple[str, range], ...] = option(
        kinds.Named(Counts(kinds.Whole()), "NAME=A..B"),
        "Try these counts of a card, a tag, or size.",
        default=(),
    )
    fill: str | None = option(
        kinds.Text("NAME"),
        "What makes up the size: other, or else the cards that the goal ignores.",
    )
    target: Fraction | None = option(
        kinds.Probability(), "Find the fewest copies that reach this chance: 0.9 or 90%."
    )
    swaps: bool = option(
        kinds.Flag(), "Rank swaps of one card in the list as it is.", default=False
    )
    method: str = option(
        kinds.Choice(METHODS),
        "auto counts for about 3 s a deck and 60 s in all, and else simulates. exact counts for 20 "
        "times that.",
        default="auto",
    )
    budget: float | None = option(kinds.Seconds(), "The work that the whole search may take.")


class Tuner:
    """Runs the search, or ranks the swaps, for one request."""

    def __init__(
        self, request: SearchOptions, table: TableSetting, notes: list[str], sampler: Sampler
    ) -> None:
        self._request, self._table, self._run = request, table, sampler.run
        self._evaluator = request.evaluator(sampler)
        self._hands: HandsKept | None = None  # Of the list as it is, if it was played.
        self._posed, self._policy = request.posed(table), request.policy(table, request.let)
        self._budget = self._evaluator.budget()
        self._seconds = request.budget or self._budget.seconds * _DECKS_OF_BUDGET
        self._deal: Deal = self._posed.deal(second=request.on_the_draw)
        self._goal, self._copies = self._posed_goal(), table.layout.pools[0].copies
        self._notes = [*table.catalog.decks[0].notes, *notes, *request.idle_options(self._posed)]
        self._notes += self._policy.notes if self._policy else ()

    def _posed_goal(self) -> Problem | Dealt:
        posed, question = self._posed, self._posed.questions[0]
        goal, given = question.condition.formula, posed.given(question)
        for use in posed.compiled.places:
            if use.name == WHOLE_DECK:
                why = "A deck that is tried may not have this card, so tune takes no position()."
                raise QuestionError(why, "Count instead: land >= 3 in cards 1..10.", use.spot)
        policy = self._policy
        if self._table.swapped_in and not policy:  # Only a player weighs the swap for each deck.
            policy = Policy(self._table, None, self._request.playing())
        if policy:
            return policy.case(posed, second=self._request.on_the_draw).problem
        formulas = (f.all_of([given.condition, goal]), given.condition) if given else (goal,)
        return Dealt(formulas, self._deal)

    def _judge(self, most: Sequence[int], first: Sequence[int]) -> Judge:
        task = DeckJob(self._goal, tuple(most), self._budget.seconds, self._budget.megabytes)
        return Judge(task, first, self._request.crew(), self._run)

    def _result(self, lines: Sequence[str], **parts: Any) -> TuneResult:
        question, second = self._posed.questions[0], self._request.on_the_draw
        text = question.reading(question.condition)
        reading = self._posed.reading(text, self._deal, second=second)
        if policy := self._policy:
            case, posed = Case(self._problem(), self._copies), self._posed
            reading = read_back(reading, policy, self._evaluator, posed, second, case, self._hands)
        terms = reading.terms and (f"as listed, {reading.terms[0]}", *reading.terms[1:])
        reading = replace(reading, terms=terms, deal=(*reading.deal, *lines))
        return TuneResult(reading=reading, notes=tuple(self._notes), **parts)

    def _text(self, copies: Sequence[int]) -> str:
        """The list that has these copies shuffled."""
        deck = cast(Deck, self._table.catalog.decks[0])
        own = zip(deck.main, copies, self._copies, strict=False)
        return recounted(deck, [card.count + new - old for card, new, old in own])

    def _never_holds(self) -> QuestionError:
        return never_holds(self._posed.questions[0].given_spot)

    def _space(self, ranges: Ranges) -> Space:
        classes, _ = classes_of(self._goal, ranges.envelope(), self._budget)
        # A card is not ignored just because the list has too few of it to matter.
        plenty = [ranges.largest + 2] * len(self._copies)
        _, ignored = classes_of(self._goal, plenty, self._budget)
        space = ranges.space(classes, ignored, self._request.target)
        if space.sizes[0] < (fewest := self._fewest_cards(ranges.size)):
            message = f"{flag('vary', SIZE)}: this deal takes {plural(fewest, 'card')}."
            raise OptionError(message, f"Start the range at {fewest}.")
        return space

    def search(self) -> TuneResult:
        request = self._request
        ranges = Ranges(self._table, request.vary, request.fill)
        space = self._space(ranges)
        names = [each.name for each in ranges.varied] + ([SIZE] if ranges.sizes else [])
        found = self._evaluator.attempt(lambda: self._counted_search(ranges, space, names))
        found = found or self._simulated_search(ranges, space, names)
        best, cautions = found["best"], (*ranges.uncovered(space), *found.pop("cautions", ()))
        self._notes += ranges.notes + ranges.size_notes(best.size)
        fill = ranges.fill and ranges.fill.name
        made_up = (
            caveat(f"the size is made up with {fill}")
            if fill
            else "the varied cards make up the size"
        )
        return self._result(
            [made_up, *ranges.assumptions],
            **found | {"proven": found["proven"] and not cautions},
            cautions=cautions,
            decks=space.count(),
            varied=tuple(names),
            fill=fill,
            target=request.target,
            reached=request.target and (best.fraction or best.probability) >= request.target,
        )

    def _counted_search(self, ranges: Ranges, space: Space, names: list[str]) -> _Parts:
        listed = space.copies(space.listed)
        judge = self._judge(_most(space), space.copies(next(space.points(nearest_first=True))))
        if isinstance(self._goal, Problem) and self._goal.rules and self._request.method == "auto":
            # With more cards to play, a deck can be far slower to count than the first was.
            heaviest = self._judge(_most(space), space.copies(space.fullest()))
            if space.count() * (judge.work + heaviest.work) / 2 > self._seconds * WORK_PER_SECOND:
                raise BudgetError(f"Counting every deck takes more than {self._seconds:g} s.")
        found = Search(space, judge, self._seconds).run()
        if not found.ranked:
            raise self._never_holds()
        best, *others = [
            _build(ranges, space, names, point, fraction=chance)
            for point, chance in found.ranked[: 1 + _RUNNERS_UP]
        ]
        parts = {
            "best": best,
            "list": self._text(space.copies(found.ranked[0][0])),
            "proven": found.proven,
            "current": _chance(judge.chances([listed])[0]),
            "tried": found.tried,
            "runners_up": tuple(others),
            "margins": self._margins(ranges, space, names, found.ranked[0][0], judge),
            "points": _points(names, found.scores),
        }
        if not found.proven:
            self._notes.append(
                "There are too many decks to prove this the best. "
                f"{flag('budget', 'SECONDS')} allows more work, and narrower ranges need less."
            )
        return parts

    def _problem(self) -> Problem:
        """The goal as the simulated player takes it, even if it has no choices to make."""
        if isinstance(self._goal, Problem):
            return self._goal
        try:
            policy = Policy(self._table, None, self._request.playing())
            return policy.case(self._posed, second=self._request.on_the_draw).problem
        except DeckOddsError:
            raise BudgetError(
                "tune can simulate only a goal that counts cards in the opening hand or by turn, "
                "with any given about the opening hand.",
                f"Count this one with {flag('method', 'exact')}, or simulate each deck with "
                f"{command('ask')}.",
            ) from None

    def _simulated_search(self, ranges: Ranges, space: Space, names: list[str]) -> _Parts:
        from deckodds.decide.tuning.racing import MOST_RACED, SimulatedTuning, Target

        target = None if space.target is None else Target(float(space.target), space.cost)
        listed = Case(self._problem(), space.copies(space.listed))
        tuning = SimulatedTuning(listed, _most(space), space.copies, self._evaluator, target)
        if space.count() <= MOST_RACED:
            order = tuning.race.run(sorted(space.points(), key=space.distance))
        else:
            start = next(space.points(nearest_first=True))
            order = tuning.race.climb(start, space.neighbours, _STEP)
        leaders = order[: 1 + _RUNNERS_UP]
        found = tuning.measure([*leaders, space.listed])
        if order[0] not in found:
            raise self._never_holds()
        best, *others = [
            _build(
                ranges,
                space,
                names,
                point,
                estimate=found[point].chance.estimate,
                difference_interval=_ends(found[point].lead) if point != order[0] else None,
            )
            for point in sorted(found, key=lambda p: (p != order[0], -found[p].chance.probability))
            if point in leaders
        ]
        ties = [
            _spelt(each)
            for each in others
            if each.difference_interval and each.difference_interval[1] >= 0
        ]
        cautions = (
            [f"These games cannot tell it from: {'; '.join(ties)}."] if ties and not target else []
        )
        if target and best.interval and best.interval[0] < target.chance <= best.interval[1]:
            cautions.append("These games cannot tell whether it reaches the target.")
        now = found.get(space.listed)
        self._hands = now.hands if now else None
        scores = {point: found[point].chance.probability for point in leaders if point in found}
        return {
            "best": best,
            "list": self._text(space.copies(order[0])),
            "proven": False,
            "current": now and now.chance,
            "difference_interval": _ends(now.lead, -1)
            if now and order[0] != space.listed
            else None,
            "tried": len(tuning.race.tried),
            "runners_up": tuple(others),
            "points": _points(names, scores if len(scores) == space.count() else {}),
            "cautions": cautions,
        }

    def _fewest_cards(self, size: int) -> int:
        """The smallest list that the deal fits in."""
        pool, layout = self._deal.pools[0], self._table.layout
        stops = [span.stop for place in self._deal.places for span in place if not span.pool]
        piles = sum(pile.size - sum(pile.held.values()) for pile in layout.piles if not pile.deck)
        return size - pool.size + (1 if pool.replace else max([1, piles, *stops]))

    def _margins(
        self, ranges: Ranges, space: Space, names: list[str], best: Point, judge: Judge
    ) -> tuple[Margin, ...]:
        """One copy more or fewer is shown even if it is out of range, so long as it is legal."""
        legal = [*ranges.legal, range(self._fewest_cards(ranges.size), best[-1] + 2)]
        near = {}
        for at in range(len(names)):
            for step in (-1, 1):
                point = (*best[:at], best[at] + step, *best[at + 1 :])
                if not ranges.fill and ranges.sizes and at < len(space.axes):
                    point = (*point[:-1], point[-1] + step)
                allowed = all(count in each for count, each in zip(point, legal, strict=True))
                if allowed and space.filler(point) in space.fill.counts:
                    near[at, step] = space.copies(point)
        found = dict(zip(near, map(_chance, judge.chances(list(near.values()))), strict=True))
        return tuple(
            Margin(name=name, fewer=found.get((at, -1)), more=found.get((at, 1)))
            for at, name in enumerate(names)
        )

    def best_swap(self) -> TuneResult:
        catalog, own = self._table.catalog, self._table.catalog.of_deck(0)
        most = [count + (own >> at & 1) for at, count in enumerate(self._copies)]
        classes, _ = classes_of(self._goal, most, self._budget)
        may_come = 0
        for cards in catalog.same_name(own):
            printings = [catalog.cards[at] for at in members(cards)]
            limit = copy_limit(self._table.layout.game, printings)
            may_come |= cards if limit is None or catalog.copies(cards) < limit else 0
        may_go = sum(1 << at for at, count in enumerate(self._copies) if count)
        fixed = changes_the_deal(self._table)
        may_go, may_come = may_go & ~fixed, may_come & ~fixed
        pairs = [
            (out & may_go, into & may_come)
            for out in classes
            for into in classes
            if out != into and out & may_go and into & may_come
        ]
        found = self._evaluator.attempt(lambda: self._counted_swaps(most, pairs))
        found = found or self._simulated_swaps(most, pairs)
        now, rows = found["current"], found["swaps"]
        best = Build(**now.parts(), counts={}, size=catalog.copies(own))
        copies = list(self._copies)
        if rows and (
            rows[0].fraction > now.fraction if rows[0].fraction else rows[0].difference > 0
        ):
            steps = {rows[0].remove[0]: -1, rows[0].add[0]: 1}
            counts = {
                n: catalog.copies(catalog.meanings(n, "name")[0].cards & own) + step
                for n, step in steps.items()
            }
            best = replace(best, **rows[0].parts(), counts=counts)
            for name, step in steps.items():
                entries = members(catalog.meanings(name, "name")[0].cards & own)
                copies[max(entries, key=copies.__getitem__)] += step
            found["difference_interval"] = rows[0].difference_interval
        tried, text = len(pairs), self._text(copies)
        return self._result([], best=best, decks=tried, tried=tried, list=text, **found)

    def _row(self, pair: tuple[int, int], **figures: Any) -> SwapRow:
        return SwapRow(remove=self._names(pair[0]), add=self._names(pair[1]), **figures)

    def _counted_swaps(self, most: list[int], pairs: list[tuple[int, int]]) -> _Parts:
        judge = self._judge(most, self._copies)
        if len(pairs) * judge.work > self._seconds * WORK_PER_SECOND:
            raise BudgetError(f"Trying {len(pairs):,} swaps takes more than {self._seconds:g} s.")
        now, *chances = judge.chances([self._copies, *[self._swapped(*pair) for pair in pairs]])
        if now is None:
            raise self._never_holds()
        rows = [
            self._row(pair, fraction=chance, difference=float(chance - now))
            for pair, chance in zip(pairs, chances, strict=True)
            if chance is not None
        ]
        rows.sort(key=lambda row: -row.fraction)
        return {"current": Chance(fraction=now), "swaps": tuple(rows), "proven": True}

    def _simulated_swaps(self, most: list[int], pairs: list[tuple[int, int]]) -> _Parts:
        """Only the leaders of the race get figures."""
        from deckodds.decide.tuning.racing import SimulatedTuning

        listed, problem = tuple(self._copies), self._problem()
        tuning = SimulatedTuning[tuple[int, ...]](
            Case(problem, listed), most, tuple, self._evaluator
        )
        decks = {tuple(self._swapped(*pair)): pair for pair in self._promising(pairs, tuning.race)}
        leaders = tuning.race.run(list(decks))[: 1 + _RUNNERS_UP]
        found = tuning.measure([listed, *leaders])
        if listed not in found:
            raise self._never_holds()
        rows = [
            self._row(
                decks[deck],
                estimate=value.chance.estimate,
                difference=value.chance.probability - found[listed].chance.probability,
                difference_interval=_ends(value.lead),
            )
            for deck, value in found.items()
            if deck != listed
        ]
        self._hands = found[listed].hands
        rows[1:] = sorted(rows[1:], key=lambda row: -row.difference)
        return {"current": found[listed].chance, "swaps": tuple(rows), "proven": False}

    def _promising(
        self, pairs: list[tuple[int, int]], race: "Race[tuple[int, ...]]"
    ) -> list[tuple[int, int]]:
        """Among many swaps, cuts are first raced for one card, and additions for the best cut."""
        if len(pairs) <= _MOST_SWAPS_RACED:
            return pairs

        def best(some: list[tuple[int, int]]) -> list[tuple[int, int]]:
            decks = {tuple(self._swapped(*pair)): pair for pair in some}
            return [decks[deck] for deck in race.run(list(decks), 1 / 3)[:_PROMISING]]

        plenty = max((into for _, into in pairs), key=self._table.catalog.copies)
        outs = [out for out, _ in best([pair for pair in pairs if pair[1] == plenty])]
        intos = [into for _, into in best([pair for pair in pairs if pair[0] == outs[0]])]
        return [(out, into) for out, into in pairs if out in (*outs, plenty) and into in intos]

    def _swapped(self, out: int, into: int) -> list[int]:
        copies = list(self._copies)
        copies[next(members(out))] -= 1
        copies[next(members(into))] += 1
        return copies

    def _names(self, cards: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._table.catalog.cards[at].name for at in members(cards)))


def _chance(fraction: Fraction | None) -> Chance | None:
    return None if fraction is None else Chance(fraction=fraction)


def _points(names: Sequence[str], scores: Mapping[Point, float]) -> tuple[CurvePoint, ...]:
    return tuple(
        CurvePoint(counts=dict(zip(names, point, strict=False)), probability=chance)
        for point, chance in (sorted(scores.items()) if len(names) <= 2 else ())
    )


def _most(space: Space) -> list[int]:
    return [max(pair) for pair in zip(space.most(), space.copies(space.listed), strict=True)]


def _build(ranges: Ranges, space: Space, names: list[str], point: Point, **figures: Any) -> Build:
    fill = space.filler(point) if ranges.fill else None
    return Build(counts=dict(zip(names, point, strict=False)), size=point[-1], fill=fill, **figures)


def _spelt(build: Build) -> str:
    return ", ".join(f"{escape_marks(name)} = {count}" for name, count in build.counts.items())


def _ends(lead: Estimate | None, sign: int = 1) -> tuple[float, float]:
    assert lead
    return (lead.low, lead.high) if sign > 0 else (-lead.high, -lead.low)
