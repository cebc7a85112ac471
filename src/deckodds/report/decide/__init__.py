"""The views of `mulligan`, `tune` and `compare`."""
