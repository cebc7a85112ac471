"""Logs as sheets save them and people type them."""

import pytest

from deckodds import OptionError
from tests.table.game_log.test_layout import seen


@pytest.mark.parametrize(
    "log",
    [
        'lands,times\n1,40\n2,"1,269"',
        'k,count\n2,"1,269"\n1,40',
        "lands;times\n1;40\n2;1\u202f269",
        "lands;times\n1;40\n2;1'269",
        "1 land: 40\n2 lands: 1,269 games",
        "lands，times\n１，４０\n２，１２６９",
        "lands,times\n-,-\n1E+00,40\n2.00E+00,1269",
        "| lands | times |\n|---|--:|\n| 1 | 40 |\n| 2 | 1,269 |\n| Total | 1,309 |",
    ],
)
def test_a_tally_is_read_however_its_numbers_are_written(log):
    assert seen(log) == {1: 40, 2: 1269}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_cell_may_have_several_lines(ending):
    log = 'notes,lands\n"kept,\n\n4\nsaid ""no""",3\n"won",2\n'
    assert seen(log.replace("\n", ending)) == {3: 1, 2: 1}
    assert seen('game,hand\n1,"2 Forest\n5 Bear"\n2,7 Bear'.replace("\n", ending)) == {2: 1, 0: 1}


def test_a_quote_that_is_left_open_takes_no_games_with_it():
    assert seen('lands,notes\n3,"kept\n2,lost\n2,"won"') == {3: 1, 2: 2}


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ('lands,notes\n3,"a\nb"\n2,c\nn/a,d', 'line 5, "n/a": this is no count'),
        ("game,lands\n1,about 3\n2,2\n3,4", 'line 2, "about 3": this is no count'),
        ("3\n2\n1E+01", 'line 3, "1E+01": this is no count'),
        ("lands;times\n1;40\n2;1.269", "write 1269."),
        ("lands,times\n0,\n1,\n2,", 'line 2, "0,": "" is no number of games'),
        ("0,1,269\n2,4,100", "this has 3 numbers"),
    ],
)
def test_what_is_unclear_is_refused_by_its_line(log, message):
    with pytest.raises(OptionError) as refusal:
        seen(log)
    assert message in str(refusal.value)
