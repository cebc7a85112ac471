"""Bridge deals from a real shuffle, and what an audit counts in them, by the plainest means."""

import numpy as np

POINTS = np.array([4, 3, 2, 1] + [0] * 9)


def shuffled(random, deals):
    """The seat that holds each card: an array of deals, suits and ranks from the ace down."""
    seats = np.tile(np.arange(52, dtype=np.int8) // 13, (deals, 1))
    return random.permuted(seats, axis=1).reshape(deals, 4, 13)


def riffled(random, deals, riffles):
    """Tricks of four cards in a suit are gathered, riffled too few times, and dealt."""
    by_suit = random.permuted(np.tile(np.arange(52).reshape(4, 13), (deals, 1, 1)), axis=2)
    tricks = np.concatenate([by_suit[:, :, :12].reshape(deals, 12, 4), by_suit[:, None, :, 12]], 1)
    order = random.permuted(np.tile(np.arange(13), (deals, 1)), axis=1)
    pack = np.take_along_axis(tricks, order[:, :, None], axis=1).reshape(deals, 52)
    for _ in range(riffles):  # The Gilbert-Shannon-Reeds model.
        halves = random.integers(2, size=(deals, 52))
        pack = np.take_along_axis(pack, halves.argsort(axis=1, kind="stable").argsort(axis=1), 1)
    return (pack.argsort(axis=1) % 4).reshape(deals, 4, 13)


def as_hands(owners):
    bits = 1 << np.arange(52, dtype=np.int64)
    seats = [((owners.reshape(-1, 52) == seat) * bits).sum(axis=1) for seat in range(4)]
    return list(map(tuple, np.stack(seats, axis=1).tolist()))


def tallies(owners):
    """For each measure, each deal's number of hands or suits in each class."""
    held = np.stack([owners == seat for seat in range(4)], axis=1)
    lengths, points = held.sum(axis=3), (held * POINTS).sum(axis=(2, 3))
    longest = np.sort(lengths, axis=2)[:, :, ::-1]
    code = longest @ [1000, 100, 10, 1]
    common = [code == each for each in (4333, 4432, 5332, 5422, 6322, 5431)]
    patterns = np.select([*common, longest[..., 0] > 6, longest[..., 3] == 0], [*range(6), 8, 7], 6)
    ours = lengths[:, 0] + lengths[:, 2] < 7
    pair = np.where(ours[:, None], lengths[:, [0, 2]], lengths[:, [1, 3]])
    split = 10 * pair.max(axis=1) + pair.min(axis=1)
    named = ([33], [42], [51, 60], [32], [41, 50], [22], [31, 40])
    last_card = 52 - held.reshape(-1, 4, 52)[:, :, ::-1].argmax(axis=2)
    classes = {
        "patterns": (patterns, 9),
        "points": (np.digitize(points, [4, 7, 9, 12, 14, 17, 20]), 8),
        "splits": (np.select([np.isin(split, each) for each in named], range(7), 7), 8),
        "seats": ((100 * points + last_card).argmax(axis=1)[:, None], 4),
    }
    return {
        name: (found[:, :, None] == np.arange(size)).sum(axis=1)
        for name, (found, size) in classes.items()
    }
