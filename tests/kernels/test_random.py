import numpy as np
from scipy import stats

from deckodds.kernels import random


def test_the_generator_follows_its_definition():
    def rotated(bits, by):
        return (bits << by | bits >> 64 - by) % 2**64

    s = [1, 2, 3, 4]
    state = tuple(s)
    for _ in range(50):
        state, bits = random.word(tuple(map(np.uint64, state)))
        assert bits == (rotated((s[0] + s[3]) % 2**64, 23) + s[0]) % 2**64
        shifted = (s[1] << 17) % 2**64
        s[2] ^= s[0]
        s[3] ^= s[1]
        s[1] ^= s[2]
        s[0] ^= s[3]
        s[2] ^= shifted
        s[3] = rotated(s[3], 45)


def test_first_draws_of_neighbouring_streams_are_unbiased():
    # Without the second draw, this bound would make multiples of three twice as likely as the rest.
    starts = [random.stream(seed, index) for seed in range(60) for index in range(60)]
    draws = np.array([random.below(tuple(map(np.uint64, s)), 3 * 2**30)[1] for s in starts])
    assert len(set(starts)) == len(starts)
    assert stats.chisquare(np.bincount(draws % 3 + 3 * (draws >> 30))).pvalue > 0.001
