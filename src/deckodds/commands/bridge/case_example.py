"""A hand that a bidding system has no case for."""

from collections.abc import Sequence

from deckodds.bridge.boards import FullDeal
from deckodds.bridge.game import BRIDGE, SEATS
from deckodds.bridge.seats import seats_of_places
from deckodds.commands.bridge.deal_cases import LAST_FOUR, with_seats
from deckodds.model import formula as f
from deckodds.model.deal import Deal
from deckodds.model.errors import BudgetError
from deckodds.model.run import ClockBudgetError, Run
from deckodds.model.standard import pack
from deckodds.simulate.sampling import Sampler
from deckodds.table.posed_question import Posed

_CANDIDATES = 200


def is_ordinary_deal(posed: Posed) -> bool:
    """Whether one standard pack is dealt to four seats, and the questions look at nothing else."""
    table, places = posed.table, posed.compiled.places
    return (
        table.layout.game is BRIDGE
        and not table.layout.pools[0].replace
        and table.catalog.cards == pack().main
        and len(table.layout.piles) == len(SEATS)
        and all(part.kind in ("pile", "opening") for use in places for part in use.name)
    )


def fitting_no_case(
    posed: Posed, deal: Deal, cases: Sequence[f.Formula], run: Run
) -> dict[str, str] | None:
    """By seat, the hands that the cases look at, in a deal that fits none of them.

    It is the strongest of a sample: a weak hand would show no gap, since it is meant to pass.
    None if this is not an ordinary bridge deal, or if no such deal is found.
    """
    if not is_ordinary_deal(posed):
        return None
    from deckodds.bridge import uniform_deals

    given = posed.given(posed.questions[0])
    condition = f.all_of([*map(f.negation, cases), *([given.condition] if given else [])])
    deal = with_seats(posed, deal)
    try:
        drawn = uniform_deals.deals_meeting(
            condition, deal, _CANDIDATES, Sampler(run, seed=0), seats=LAST_FOUR, seconds=1
        )
    except ClockBudgetError:
        raise  # The clock must not decide, unseen, whether there is an example.
    except BudgetError:
        return None
    by_place = seats_of_places(deal)
    looked_at = {seat for case in cases for leaf in f.leaves(case) for seat in by_place[leaf.place]}
    seats = sorted({seat for own in by_place[: len(posed.compiled.places)] for seat in own})
    found = [FullDeal.of(hands).hands for hands in drawn.hands.tolist()]
    best = max(found, key=lambda hands: sum([hands[at].hcp for at in looked_at]), default=None)
    return best and {SEATS[seat]: str(best[seat]) for seat in seats}
