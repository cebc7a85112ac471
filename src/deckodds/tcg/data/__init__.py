"""Card data: where it comes from, and where it is kept."""
