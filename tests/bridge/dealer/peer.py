"""Debian's dealer, which the tests compare with."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from deckodds.bridge.dealer.expressions import CARD_WORDS

EXAMPLES = Path("/usr/share/doc/dealer/examples")


def require(present, what):
    if not present:
        assert not os.environ.get("CI"), f"CI must have {what}"
        pytest.skip(f"{what} is not installed")


def dealer(script, *, seed=1, summary=False):
    program = shutil.which("dealer", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    require(program, "Debian's dealer")
    assert "trick" not in script  # For that, dealer runs another program.
    command = [program, "-s", str(seed), *["-v"] * (not summary)]  # -v turns the summary off.
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout


def masks(line):
    """The four hands of a line that printoneline wrote."""
    return [
        sum(
            CARD_WORDS[rank + suit]
            for suit, cards in zip("SHDC", hand.split("."), strict=True)
            for rank in cards
        )
        for hand in line.split()[1:8:2]
    ]
