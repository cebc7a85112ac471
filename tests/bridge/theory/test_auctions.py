import pytest

from deckodds.bridge.theory.auctions import auctions


def legal_calls(calls, bids):
    """Seats that are an odd number of calls apart are opponents."""
    made = [(at, call) for at, call in enumerate(calls) if call != "pass"]
    highest = max((call for _, call in made if isinstance(call, int)), default=0)
    yield "pass"
    yield from range(highest + 1, bids + 1)
    if made and (len(calls) - made[-1][0]) % 2:
        if isinstance(made[-1][1], int):
            yield "double"
        elif made[-1][1] == "double":
            yield "redouble"


def every_auction(bids, calls=()):
    if len(calls) >= 4 and calls[-3:] == ("pass",) * 3:
        yield calls
    else:
        for call in legal_calls(calls, bids):
            yield from every_auction(bids, (*calls, call))


@pytest.mark.parametrize("bids", range(4))
def test_the_count_is_that_of_listing_a_short_ladder(bids):
    listed = list(every_auction(bids))
    assert auctions(bids) == len(set(listed)) == len(listed)
    for silent_side in (0, 1):
        quiet = [calls for calls in listed if set(calls[silent_side::2]) == {"pass"}]
        assert auctions(bids, contested=False) == len(quiet)


def test_the_full_ladder_gives_the_known_closed_forms():
    assert auctions() == (4 * 22**35 - 1) // 3
    assert auctions(contested=False) == 2**36 - 1
