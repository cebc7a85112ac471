"""The command lines that the overview prints."""

from deckodds.commands.overview.lines import arguments


def test_a_rule_for_one_hand_size_is_written_as_its_flag_takes_it():
    rules = {"keep": {"6": "land"}, "bottom": {"6": "land"}}
    assert arguments(rules) == "--keep 6:land --bottom 6:land"
