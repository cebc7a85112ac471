"""Pay tables as people save them."""

import pytest

from deckodds import OptionError
from deckodds.poker.paytables import read_pay_table

JSON = '{"full house": 9,\n"flush": 6}'


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{JSON}\n```\n",
        f"// From the machine by the door\n{JSON}",
        JSON.replace("}", ",\n}"),
        "// Full pay, 1 coin\nfull house 9\nflush 6",
        "| Hand | Pay |\n|---|--:|\n| **Full house** | **9** |\n| Flush | 6 |",
    ],
)
def test_what_surrounds_the_pays_is_passed_over(text):
    lines = read_pay_table(text, "custom").lines
    assert [(line.name, line.pay) for line in lines] == [("full house", 9), ("flush", 6)]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (JSON.replace('"flush"', "“flush”"), "“flush”: 6"),
        (JSON.replace("6", "null"), "flush null"),
        (JSON[:-1], '"flush": 6'),
    ],
)
def test_broken_json_is_quoted(text, shown):
    with pytest.raises(OptionError) as refusal:
        read_pay_table(text, "custom")
    assert shown in refusal.value.spot.underlined()
