"""A database that a release wrote opens in every later one. Add versions here; change none."""

import sqlite3
from contextlib import closing

from deckodds import ask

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
