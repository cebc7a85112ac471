"""What each move of a step is worth, to a player who makes its choices in the best way."""

from typing import NamedTuple

from deckodds.cards import program as r
from deckodds.cards.steps import Move, draws, moves_of
from tests.twin.beliefs import joined, moved, observing, reshuffled, shuffled, uncovering, without
from tests.twin.table import NOBODY, TOKEN, Table


class Doing(NamedTuple):
    """A move of a step that has begun."""

    move: Move
    step: r.Step


def again(state, move, step):
    """With the rest of a move to do first."""
    rest = [Doing(move._replace(number=move.number - 1), step)] * (move.number > 1)
    return state._replace(todo=(*rest, *state.todo))


class Moves(Table):
    def worth(self, state):
        raise NotImplementedError

    def best(self, states, best=0):
        for state in states:
            if best < 1:
                best = max(best, self.worth(state))
        return best

    def next_move(self, state):
        first, *rest = state.todo
        if isinstance(first, r.Step):
            times = self.amount(state, first.per, state.named(state.it)) if first.per else 1
            step = first._replace(number=first.number * times)
            first, *rest = *(Doing(move, step) for move in moves_of(step)), *rest
        state = state._replace(todo=tuple(rest))
        if not first.move.number:
            return self.worth(state)
        return getattr(self, first.move.do.replace(" ", "_"))(*first, state)

    # Cards

    def fits(self, step, card):
        if isinstance(step.cards, int):
            return step.cards >> card & 1
        return step.cards is None or r.is_of(self.program(card).traits, step.cards)

    def offered(self, move, step, state):
        """What a move can take: permanents, Cards, or the numbers of cards."""
        if move.source == "play":
            return [each for each in state.play if r.is_of(self.permanent(each).traits, step.cards)]
        if move.source == "attached":
            it = state.named(state.it)
            return [card for card in (it.attached if it else ()) if self.fits(step, card)]
        if move.source == "library":  # It has been looked through, and shuffled.
            return [card for card in min(state.belief)[0] if self.fits(step, card)]
        return [c for c in state.within(move.source) if move.takes_any or self.fits(step, c.card)]

    def carrying(self, move, step, state, one):
        to, it = move.to, state.named(state.it)
        if move.source == "play":
            return self.leaving(state, state.named(one.name), to, step)
        if move.source == "attached":
            state = state.changing(it, attached=without(it.attached, [one]))
        elif move.source == "library":
            state = state._replace(belief=shuffled(without(min(state.belief)[0], [one])))
        else:
            state, one = state.less(one), one.card
            to = "discarded" if (move.source, to) == ("hand", "graveyard") else to
        return self.sending(state, one, to, step)

    def may_choose(self, move, step, state):
        it = state.named(state.it)
        needs_it = move.to in ("attached", "evolved") or move.do == "copy"
        return (it or not needs_it) and self.passes(state, step.needs, it)

    def choose(self, move, step, state):
        offered = set(self.offered(move, step, state)) if self.may_choose(move, step, state) else ()
        states = [self.carrying(move, step, again(state, move, step), each) for each in offered]
        return self.best(states + [state] * (move.is_optional or not states))

    def first(self, move, step, state):
        """The machine picks by a rule of thumb, which the best choice is as good as."""
        return self.choose(move, step._replace(needs=()), state)

    def all(self, move, step, state):
        for each in self.offered(move, step, state):
            state = self.carrying(move, step, state, each)
        return self.worth(state)

    def seeing_the_top(self, state, then):
        """The worth of `then(state, card)`, once the top card is off the library."""
        if state.top:
            return self.worth(then(state._replace(top=state.top[1:]), state.top[0]))
        return sum(
            chance * self.worth(then(state._replace(belief=rest), *seen) if seen else state)
            for chance, seen, rest in uncovering(state.belief, 1)
        )

    def take(self, move, step, state):
        if move.to == "face down" and not state.top:
            belief = moved(state.belief, lambda order: order[move.number :])
            return self.worth(state._replace(belief=belief))
        return self.seeing_the_top(
            state, lambda after, card: self.sending(again(after, move, step), card, move.to, step)
        )

    def take_until(self, move, step, state):
        def then(after, card):
            rest = [Doing(move, step)] * (not self.fits(step, card))
            return self.sending(after._replace(todo=(*rest, *after.todo)), card, move.to)

        return self.seeing_the_top(state, then)

    def shuffle(self, move, step, state):
        belief = reshuffled(state.belief, joined(state.top, state.zone("bottom")))
        cards = without(state.cards, state.within("bottom"))
        return self.worth(state._replace(belief=belief, top=(), cards=cards))

    def look_through(self, move, step, state):
        decks = observing(state.belief, lambda order: joined(order, ()))
        return sum(chance * self.worth(state._replace(belief=rest)) for chance, _, rest in decks)

    # The turn

    def add(self, move, step, state):
        more = map(self.unit, step.mana * move.number)
        return self.worth(state._replace(pool=joined(state.pool, more)))

    def extra_land(self, move, step, state):
        return self.worth(state._replace(extra_lands=state.extra_lands + move.number))

    def note(self, move, step, state):
        return self.worth(state._replace(notes=state.notes | {step.name}))

    def branch(self, move, step, state):
        states, it = [], state.named(state.it)
        for option in step.options:
            will_draw = state.is_barrable and draws(option.steps)
            if self.may_begin(state, option, it) and not (will_draw and state.bans_draws):
                todo, has_drawn = option.steps + state.todo, state.has_drawn or will_draw
                after = state._replace(todo=todo, has_drawn=has_drawn)
                states += self.paying(after, option.cost, None, it)
            if states and not move.is_optional:
                break
        return self.best(states or [state])

    # Permanents

    def create(self, move, step, state):
        for _ in range(move.number):
            thing = self.new_thing(state, TOKEN, step.creates)
            state = self.entering(state, thing, step if move.to == "tapped" else None)
        return self.worth(state)

    def pick(self, move, step, state):
        things = self.offered(move, step, state)
        names = [each.name for each in things if self.passes(state, step.needs, each)]
        return self.best(state._replace(it=name) for name in names or [NOBODY])

    def counter(self, move, step, state):
        if it := state.named(state.it):
            state = state.changing(it, counters=max(it.counters + move.number, 0))
        return self.worth(state)

    def leave(self, move, step, state):
        it = state.named(state.it)
        return self.worth(self.leaving(state, it, move.to, step) if it else state)

    def copy(self, move, step, state):
        def as_a_copy(kind):
            it = state.named(state.it)
            thing = it._replace(kind=kind)
            after = self.setting_off(self.lifting(state, it), [thing] * (not it.age), "enters")
            return self.standing(after, thing, step if move.to == "tapped" else None)

        things = self.offered(move, step, state) if self.may_choose(move, step, state) else ()
        kinds = {
            each.kind
            for each in things
            if all(own.kind != "copy" for own in self.permanent(each).all_steps())
        }
        return self.best([*map(as_a_copy, kinds)] or [state])
