"""`python -m deckodds`."""

from deckodds.cli.main import main

main()
