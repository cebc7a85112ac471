"""The page keeps what a player entered. tests/site runs these on the static site too."""
