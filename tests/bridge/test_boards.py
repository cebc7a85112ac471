import random

from endplay.parsers import pbn as endplay_pbn
from endplay.types import Player, Vul

from deckodds.bridge.boards import FullDeal, Hand, diagram, numbered, pbn


def shuffled(seed):
    cards = random.Random(seed).sample(range(52), 52)
    return FullDeal.of(sum(1 << card for card in cards[at::4]) for at in range(4))


def test_a_hand_is_written_from_the_top_down():
    hand = Hand.of(0b1_0000_0001_0011 | 1 << 28 | 1 << 51)
    assert (str(hand), hand.hcp) == ("AKT2..Q.2", 9)


def test_endplay_reads_the_boards_and_agrees_on_their_cycle():
    boards = [numbered(shuffled(n), n, case='a "b" \\ é\n') for n in range(1, 34)]
    read = endplay_pbn.loads(pbn(boards))
    assert len(read) == len(boards)
    for ours, theirs in zip(boards, read, strict=True):
        assert theirs.deal.to_pbn() == str(ours)
        assert theirs.board_num == ours.board
        assert ours.dealer == Player.from_board(ours.board).name
        assert theirs.vul == Vul.from_board(ours.board)


def test_a_diagram_has_west_on_the_left():
    lines = diagram(FullDeal.of(0x1FFF << 13 * suit for suit in range(4)))
    assert lines[0].split() == ["S", "AKQJT98765432"]
    assert lines[5].split() == ["H", "-", "H", "AKQJT98765432"]
    assert lines[7].split() == ["C", "AKQJT98765432", "C", "-"]
