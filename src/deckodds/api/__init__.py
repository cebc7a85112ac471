"""One request for each command. The command line and Python both go through these."""
