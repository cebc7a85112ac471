"""Files of known cards as people save them."""

import pytest

from deckodds import OptionError
from deckodds.tcg.known_cards import KnownCard, read_known_cards

FILE = 'version = 1\n\n[pokemon."Lucky Net"]\nsteps = "draw 2"\n'


@pytest.mark.parametrize(
    "text",
    [
        f"```toml\n{FILE}```",
        f"```toml\n{FILE}```\n".replace("\n", "\r\n"),
        FILE.replace(" ", "\xa0"),
        FILE.replace("1", '"1"'),
    ],
)
def test_a_pasted_file_reads_as_the_clean_one(text):
    assert read_known_cards(text) == {"pokemon": {"luckynet": KnownCard("draw 2")}}


@pytest.mark.parametrize(
    ("text", "shown", "fix"),
    [
        (FILE.replace('"draw 2"', "“draw 2”"), "steps = “draw 2”", "straight quotes"),
        (f"```\n{FILE}".replace('"Lucky Net"', "Lucky Net"), "[pokemon.Lucky Net]", "Write a card"),
        (FILE.replace("1", '"one"'), '"one" is not', "version = 1"),
        (FILE.replace("1", '"2"'), "of version 2", "Upgrade"),
        (FILE + "a." * 20_000 + "b = 1", "more than 16 parts", "Write a card"),
    ],
    ids=range(5),
)
def test_a_refusal_quotes_the_input_and_names_the_fix(text, shown, fix):
    with pytest.raises(OptionError) as refusal:
        read_known_cards(text)
    assert shown in str(refusal.value)
    assert fix in refusal.value.fix
