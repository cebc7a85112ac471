"""The product of two matrices of floats, compiled, for where numpy's is slow."""

from typing import Any

import numpy as np

from deckodds.kernels.compiling import plain_kernel

_DEPTH, _WIDTH = 64, 256  # A block of the right matrix, which stays in the processor's cache.


def product(left: Any, right: Any) -> Any:
    rows, depth = left.shape
    # With zeros added, the kernel can always take two rows, and four terms of each sum, at once.
    left = np.pad(left, ((0, rows % 2), (0, -depth % 4)))
    right = np.pad(right, ((0, -depth % 4), (0, 0)))
    found = np.zeros((len(left), right.shape[1]))
    _add_product(found, np.ascontiguousarray(left), np.ascontiguousarray(right))
    return found[:rows]


@plain_kernel
def _add_product(found: Any, left: Any, right: Any) -> None:
    depth, width = right.shape
    for first in range(0, depth, _DEPTH):
        for start in range(0, width, _WIDTH):
            part = slice(start, min(start + _WIDTH, width))
            for row in range(0, len(left), 2):
                upper, lower = found[row, part], found[row + 1, part]
                for at in range(first, min(first + _DEPTH, depth), 4):
                    a, b, c, d = left[row, at : at + 4]
                    e, f, g, h = left[row + 1, at : at + 4]
                    if not (a or b or c or d or e or f or g or h):
                        continue
                    ws, xs = right[at, part], right[at + 1, part]
                    ys, zs = right[at + 2, part], right[at + 3, part]
                    for column in range(len(upper)):
                        w, x, y, z = ws[column], xs[column], ys[column], zs[column]
                        upper[column] += (a * w + b * x) + (c * y + d * z)
                        lower[column] += (e * w + f * x) + (g * y + h * z)
