"""A database that a release wrote opens in every later one. Add versions here; change none."""

import sqlite3
from contextlib import closing

import pytest

from deckodds import QuestionError, ask
from deckodds.tcg.data import store
from deckodds.tcg.data.records import Entry

VERSION_2 = r"""
PRAGMA user_version = 2;
CREATE TABLE cards (
    game TEXT, key TEXT, rank INTEGER, record TEXT, crc INTEGER, PRIMARY KEY (game, key)
);
INSERT INTO cards VALUES ('magic', 'ridge', 0,
    '{"name": "Ridge", "layout": "normal", "mana_cost": "", ' ||
    '"type_line": "Land \u2014 Mountain Forest", "oracle_text": "This land enters tapped.", ' ||
    '"colors": [], "produced_mana": ["R", "G"], "cmc": 0}',
    2202466681);
"""


def test_version_2(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    with closing(sqlite3.connect(tmp_path / "cards-2.sqlite")) as base:
        base.executescript(VERSION_2)
    assert ask("3 Ridge, 7 Island", "source(G)", game="magic", hand=10).mean == 3


# Version 2 once filed a prepare card under its spell's name too, and kept no dates.
TUTOR = (
    '{"name": "Tutor // Spark", "layout": "prepare", "card_faces": '
    '[{"name": "Tutor", "type_line": "Creature"}, {"name": "Spark", "type_line": "Instant"}]}'
)
MISFILED = [
    ("magic", "tutorspark", 0, TUTOR, 2965379730),
    ("magic", "tutor", 1, TUTOR, 831227286),
    ("magic", "spark", 2, TUTOR, 2871537759),
    ("yugioh", "123456", 0, '{"name": "Imp", "type": "Effect Monster"}', 4288581707),
]


def test_a_misfiled_prepare_card_is_mended_and_nothing_else_is_lost(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_CACHE", str(tmp_path))
    with closing(sqlite3.connect(tmp_path / "cards-2.sqlite")) as base, base:
        base.executescript(VERSION_2)
        base.executemany("INSERT INTO cards VALUES (?, ?, ?, ?, ?)", MISFILED)
    with pytest.raises(QuestionError, match='none for "Spark"'):
        ask("4 Spark, 6 Island", "instant")
    # The lowest rank wins, and a reversible printing's is higher than the misfiled row's.
    store.write("magic", {"spark": Entry(3, {"name": "Spark", "type_line": "Instant"})})
    deck = "4 Spark, 2 Tutor, 1 Tutor // Spark, 3 Ridge"
    assert [ask(deck, word, hand=10).mean for word in ("instant", "creature", "land")] == [4, 3, 3]
    assert ask("4 123456, 6 Other", "imp", game="yugioh", hand=10).mean == 4
    assert store.old("magic", ["ridge", "spark"]) == {"ridge"}
