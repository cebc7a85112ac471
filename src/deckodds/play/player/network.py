"""Compiled: a network with one hidden layer, which gives a position's value, and how it learns."""

from typing import Any

from deckodds.kernels import vectors as v
from deckodds.kernels.compiling import called, plain_kernel
from deckodds.kernels.random import below, stream
from deckodds.play.player.records import Network, Position

_LEAK = 0.05
_SCORE_SCALE = 12.0  # The score that an output of 1 stands for.


@called
def _hidden(network: Network, position: Position) -> v.Vector:
    found = v.spread(0.0)
    for at in range(position.size):
        found = v.plus(found, v.load(network.weights[position.inputs[at]]))
    return found


@called
def _slopes(hidden: v.Vector) -> v.Vector:
    return v.if_positive(hidden, v.spread(1.0), v.spread(_LEAK))


@called
def _output(network: Network, position: Position, hidden: v.Vector) -> float:
    active = v.times(hidden, _slopes(hidden))
    output = float(v.total(v.times(active, v.load(network.outputs[position.head]))))
    if not position.is_chance:
        return output
    odds = 1 - max(-20.0, min(output, 20.0)) / 256
    for _ in range(8):  # This is nearly exp, whose last bit differs between libraries.
        odds *= odds
    return 1 / (1 + odds)


@called
def value_of(network: Network, position: Position) -> float:
    """A chance is a little under 1, so that a sure win is always preferred."""
    output = _output(network, position, _hidden(network, position))
    if position.is_chance:
        return 0.9999 * min(position.known + output, 1.0)
    return position.known + _SCORE_SCALE * output


@plain_kernel
def learn(networks: Any, positions: Any, steps: int, rate: int, seed: int) -> None:
    """Stochastic gradient descent on some of the positions. The rate is in millionths."""
    network: Network = networks[0]
    random = stream(seed, 0)
    for _ in range(steps):
        random, at = below(random, len(positions))
        position: Position = positions[at]
        hidden = _hidden(network, position)
        target = position.target if position.is_chance else position.target / _SCORE_SCALE
        error = max(-1.0, min(_output(network, position, hidden) - target, 1.0))
        step = v.times(_slopes(hidden), v.spread(error * rate * 1e-6))
        outputs = network.outputs[position.head]
        change = v.times(step, v.load(outputs))
        v.store(outputs, v.minus(v.load(outputs), v.times(step, hidden)))
        for each in range(position.size):
            weights = network.weights[position.inputs[each]]
            v.store(weights, v.minus(v.load(weights), change))
