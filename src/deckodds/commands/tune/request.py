"""`deckodds tune`: the counts of cards that make a goal likeliest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, overload

from deckodds.commands import keywords as kw
from deckodds.commands.score_change import ManaBaseResult, check_is_played, scoring_of
from deckodds.commands.tune.result import TuneResult
from deckodds.commands.tune.search import CountSearch
from deckodds.commands.tune.swaps import SwapSearch
from deckodds.commands.tune.tuner import SearchOptions
from deckodds.decide.tuning.ranges import SIZE, not_in_deck
from deckodds.model.cards import FILLER, Card, DeckList, members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import BudgetError, OptionError
from deckodds.model.names import fold
from deckodds.model.option_names import argument, flag, switch
from deckodds.model.run import Run
from deckodds.model.wording import quoted
from deckodds.options import kinds
from deckodds.options.request import option, refuse_together
from deckodds.options.values import DeckLike
from deckodds.options.writing import WriteOption
from deckodds.solve.attempt import past_budget
from deckodds.table.deck import catalog_of
from deckodds.table.deck_versions import join
from deckodds.table.setting import TableSetting

if TYPE_CHECKING:
    from deckodds.play.mana_score import Scoring


class TuneRequest(WriteOption, SearchOptions):
    """Find the counts of cards that make a goal likeliest.

    --vary gives a range for a name, a tag or size. The deck keeps its size, and --fill says which
    cards give way. --target finds the fewest copies that reach a chance, and --swaps ranks every
    change of one card for another. --mana-base takes no goal: it says how many lands a Magic deck
    wants, and which.
    """

    examples = (
        "tune '24 land' --size 60 '3 <= land <= 5' --turn 4 --vary land=20..28",
        "tune '9 starter' --size 40 starter --hand 5 --vary starter=1..20 --target 90%",
        "tune '8 starter, 6 extender' --size 40 'starter and extender' --hand 5 --swaps",
    )

    goal: str = option(
        kinds.QuestionText(),
        "The condition to make likely, or @FILE to read it from a file.",
        positional=True,
    )
    mana_base: bool = option(
        kinds.Flag(), "With no goal: find the best lands for the whole deck.", default=False
    )
    candidates: str | None = option(
        kinds.Cards(), f"With {flag('mana_base')}: lands to try adding or cutting, besides basics."
    )

    ideas: bool = option(
        kinds.Flag(),
        f"With {flag('mana_base')}: also try lands of the deck's colours from the card data.",
        default=False,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mana_base:
            self._check_mana_base()
            return
        if self.candidates is not None or self.ideas:
            message = f"{flag('ideas' if self.ideas else 'candidates')} needs {flag('mana_base')}."
            raise OptionError(message, f"Add {switch('mana_base')}, or use {flag('vary')}.")
        if self.goal is None:
            fix = f"Give a condition such as 'land >= 3', or use {switch('mana_base')}."
            raise OptionError(f"{argument('goal')} is missing.", fix)
        if not self.vary and not self.swaps:
            raise OptionError(
                "There is nothing to tune.",
                f"Give {flag('vary', 'land=20..28')}, or {switch('swaps')}.",
            )
        if not self.vary and (idle := self._given("target", "fill")):
            raise OptionError(
                f"{flag(idle[0])} needs {flag('vary')}.",
                f"Add a range, like {flag('vary', 'land=20..28')}.",
            )

    @property
    def playing_seconds(self) -> float:
        return 16 if self.mana_base else 10

    def _check_mana_base(self) -> None:
        fix = "It scores the whole deck, and chooses the lands itself. Leave one of them out."
        if self.goal is not None:
            raise OptionError(f"{flag('mana_base')} takes no goal.", fix)
        for name in ("vary", "swaps", "target", "let"):
            if getattr(self, name):
                raise refuse_together("mana_base", name, fix)
        if self.either_side:
            fix = f"It plays going first, or with {switch('on_the_draw')}, going second."
            raise refuse_together("mana_base", "either_side", fix)
        check_is_played(self, flag("mana_base"))

    def answer(self, run: Run) -> TuneResult | ManaBaseResult:
        sampler = self.sampler(run)
        if self.mana_base:
            from deckodds.commands.tune.mana_base import best_mana_base

            played = replace(self, goldfish=True)
            names, evaluator = self.candidates or "", self.evaluator(sampler)
            found = best_mana_base(
                played._scoring, names, self.fill, evaluator, wants_ideas=self.ideas
            )
            return self.written(found)
        table, notes = self._table(with_side=not self.vary)
        if self.turns_goldfish_on(posed := self.posed(table)):
            return replace(self, goldfish=True).answer(run)
        self.check_is_wanted(posed, "tune")
        try:
            given = self, table, notes, sampler
            result = CountSearch(*given).search() if self.vary else SwapSearch(*given).best_swap()
            if self.vary and self.swaps:
                swaps = SwapSearch(self, *self._table(with_side=True), sampler).best_swap().swaps
                result = replace(result, swaps=swaps)
        except BudgetError as error:
            from deckodds.play.evaluator import SMALLER

            raise error if error.fix else past_budget(error, self.method, SMALLER) from None
        return self.written(replace(result, notes=(*result.notes, *self.method_notes(sampler))))

    def _scoring(self, more: Sequence[Card]) -> "Scoring":
        joined = join(replace(self, tag=()).prepared(), more, self.tag)
        return scoring_of(self, self.table(joined.version(joined.first)), flag("mana_base"))

    def _table(self, *, with_side: bool) -> tuple[TableSetting, list[str]]:
        """The deal, with no copies yet of the cards that may come in, and notes on new cards."""
        prepared = replace(self, tag=()).prepared()
        deck, names = prepared.deck, [name for name, _ in self.vary] + [self.fill or ""]
        names = [name.removeprefix("name:") for name in names]
        main, side = (Catalog([DeckList(main=cards)]) for cards in (deck.main, deck.side))
        absent = [name for name in names if name and not main.own_meanings(name)]
        wanted = {at for n in absent for m in side.own_meanings(n) for at in members(m.cards)}
        more = [card for at, card in enumerate(deck.side) if with_side or at in wanted]
        if FILLER in map(fold, absent):
            more.append(Card(FILLER))
        catalog = catalog_of(prepared.deck)
        new = {fold(name): name for name in absent if self._is_new(name, catalog)}.values()
        joined = join(prepared, [*more, *map(Card, new)], self.tag)
        table = self.table(joined.version(joined.first))
        for name in new:
            if not self.knows(name, self.posed(table)):
                raise not_in_deck(catalog, name, flag("fill" if name == self.fill else "vary"))
        return table, [f"{quoted(name)} is not in the list, so is a new card." for name in new]

    def _is_new(self, name: str, catalog: Catalog) -> bool:
        """Whether a name that the list lacks may be of a card that the goal or an effect names."""
        taken = [SIZE, FILLER, *[fold(word) for word, _ in (*self.tag, *self.let)]]
        side = Catalog([DeckList(main=catalog.decks[0].side)])
        return (
            self.mentions(name)
            and fold(name) not in taken
            and not (side.own_meanings(name) or catalog.unshuffled_zone(name))
            and not catalog.meanings(name)
        )


@overload
def tune(deck: DeckLike, goal: str, **options: Unpack[kw.Tune]) -> TuneResult: ...


@overload
def tune(deck: DeckLike, goal: None = None, **options: Unpack[kw.Tune]) -> ManaBaseResult: ...


def tune(
    deck: DeckLike, goal: str | None = None, **options: Unpack[kw.Tune]
) -> TuneResult | ManaBaseResult:
    """Find the counts of cards that make a goal likeliest, or rank swaps of one card.

    The keywords are the options of `deckodds tune`: give `vary=`, `swaps=True`, or both. The result
    has the `best` deck and its chance, and `proven` says whether no other can be better. Past the
    budget, decks are simulated on shared shuffles, and nothing is proven.

    With `mana_base=True` and no goal, the result has the `best` lands, the `changes` that give
    them, and the `difference` that those make to the mana spent, with its `difference_interval`.

    Raises OptionError if no deck fits the ranges, BudgetError if `method="exact"` needs more than
    its budget, and otherwise the errors of `ask`.

    >>> result = tune("9 starter", "starter", size=40, hand=5, vary="starter=1..20", target=0.9)
    >>> result.best.counts, result.proven
    ({'starter': 14}, True)
    """
    return TuneRequest.build({"deck": deck, "goal": goal, **options}).answer(Run())
