"""Products of large matrices."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckodds.model.lazy import load


def product(left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """`left @ right`. In a browser numpy has no BLAS, and for floats a kernel is far quicker."""
    if sys.platform == "emscripten" and left.dtype == right.dtype == np.float64:
        return np.asarray(load("deckodds.kernels.matrix_kernel:product")(left, right))
    return np.asarray(left @ right)
