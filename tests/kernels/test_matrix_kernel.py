import numpy as np
import pytest

from deckodds.kernels.matrix_kernel import product


@pytest.mark.parametrize("shape", [(1, 1, 1), (2, 4, 3), (7, 131, 600), (0, 3, 2), (3, 0, 2)])
@pytest.mark.parametrize("zeros", [0, 0.9])
def test_a_product_of_whole_numbers_is_exact(shape, zeros):
    random = np.random.default_rng(1)
    left = random.integers(2**20, size=shape[:2]) * (random.random(shape[:2]) >= zeros)
    right = random.integers(2**20, size=shape[:0:-1]).T
    assert np.array_equal(product(left.astype(float), right.astype(float)), left @ right)
