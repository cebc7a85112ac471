"""Magic's costs and lands, and the chance that the one can be paid with the other."""
