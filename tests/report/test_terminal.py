from deckodds.report import terminal
from deckodds.report.blocks import Bar, Table


def test_a_long_table_is_laid_out_like_a_short_one(monkeypatch):
    rows = [("青眼の白龍", "3", Bar(0.3), "é\x1b"), ("a", "1,000", Bar(1), "")]
    table = Table(["name", "n", "", "tags"], rows, "Title", text_columns=[0, 3])
    short = terminal.draw([table], terminal.Screen())
    monkeypatch.setattr(terminal, "_MOST_WRAPPED", 1)
    monkeypatch.delattr(terminal, "_wrapped")
    assert terminal.draw([table], terminal.Screen()) == short
