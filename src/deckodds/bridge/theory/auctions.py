"""The number of legal auctions, from the laws of bidding."""

from functools import cache

BIDS = 35  # Seven levels in five denominations.


def auctions(bids: int = BIDS, *, contested: bool = True) -> int:
    """With a given dealer, and counting the deal that is passed out.

    Unless they are contested, a named side only ever passes.
    """

    @cache
    def endings(higher: int, doubles: int | None, passes: int, turn: int, holder: int) -> int:
        """The ways to finish, when it is the turn of side 0 or side 1.

        Side `holder` made the last bid, which has been doubled or redoubled `doubles` times (None
        before any bid) and leaves `higher` bids. The last `passes` calls were passes.
        """
        if passes == (4 if doubles is None else 3):
            return 1
        other = 1 - turn
        ways = endings(higher, doubles, passes + 1, other, holder)
        if contested or turn == 0:
            ways += sum(endings(left, 0, 0, other, turn) for left in range(higher))
            # Only the other side may double a bid, and only the bidder's side redouble it.
            if doubles == (1 if turn == holder else 0):
                ways += endings(higher, 2 if doubles else 1, 0, other, holder)
        return ways

    return endings(bids, None, 0, 0, 0)
