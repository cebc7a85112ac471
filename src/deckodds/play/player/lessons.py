"""Compiled: turning the positions of a game into values to learn, by TD(lambda)."""

from typing import Any

from deckodds.kernels.compiling import called
from deckodds.play.player import sight
from deckodds.play.player.records import Desk, Setup, Task

_LAMBDA = 0.3


@called
def note(setup: Setup, task: Task, desk: Desk, positions: Any, phase: int) -> None:
    """Keep the game's position, if there is room."""
    if desk.noted < min(len(positions), desk.first_noted + len(desk.lessons)):
        sight.look(desk, 0)
        sight.see(setup, task, desk.frames[0].game, desk, positions[desk.noted], phase)
        lesson = desk.lessons[desk.noted - desk.first_noted]
        lesson.reward, lesson.is_searched, lesson.has_strayed = 0.0, False, False
        desk.noted += 1


@called
def hear_of_search(desk: Desk, value: float, has_strayed: bool) -> None:
    if desk.noted > desk.first_noted:
        lesson = desk.lessons[desk.noted - desk.first_noted - 1]
        if not lesson.is_searched:
            lesson.searched, lesson.is_searched = value + lesson.reward, True
        lesson.has_strayed |= has_strayed


@called
def hear_of_reward(desk: Desk, reward: float) -> None:
    if desk.noted > desk.first_noted:
        desk.lessons[desk.noted - desk.first_noted - 1].reward += reward


@called
def set_targets(desk: Desk, positions: Any, final: float) -> None:
    """Backwards from the end of a game. What followed a random choice is not trusted."""
    later = final
    for at in range(desk.noted - 1, desk.first_noted - 1, -1):
        lesson, position = desk.lessons[at - desk.first_noted], positions[at]
        later += lesson.reward
        if lesson.is_searched:
            trust = 0.0 if lesson.has_strayed else _LAMBDA
            later = trust * later + (1 - trust) * lesson.searched
        position.target = later - position.known
