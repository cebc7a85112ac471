"""The specification of every choice: list each order of a small deck, and try every play.

A belief is the orders that the player cannot yet tell apart, each with its weight. A choice is
made once for a whole belief, so it cannot depend on a hidden card. `cards.program` says in
words what this does. `tests.random_games` makes games for it.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import factorial, gcd
from typing import NamedTuple

from deckodds.cards import program as r
from deckodds.cards.steps import cards_needed, draws
from tests.listing import evaluate

# What a tier of a goal is worth beside the one above: less than any chance in so small a game.
NEXT_TIER = Fraction(1, 10**40)


@cache
def shuffled(cards):
    return frozenset((order, 1) for order in set(permutations(cards)))


def without(cards, taken):
    rest = sorted(cards)
    for card in taken:
        rest.remove(card)
    return tuple(rest)


def joined(cards, more):
    return tuple(sorted([*cards, *more]))


def parts(cards, sizes):
    return {part for size in sizes for part in combinations(sorted(cards), size)}


def rows(cards, sizes):
    return {row for size in sizes for row in permutations(cards, size)}


def belief_of(weights):
    divisor = gcd(*weights.values())
    return frozenset((order, weight // divisor) for order, weight in weights.items())


def moved(belief, change):
    found = Counter()
    for order, weight in belief:
        found[change(order)] += weight
    return belief_of(found)


@cache
def reshuffled(belief, more):
    """With more cards shuffled in. The player learns nothing by it."""
    found = Counter()
    for cards, weight in moved(belief, lambda order: joined(order, more)):
        for order, _ in shuffled(cards):
            found[order] += weight * factorial(len(cards)) // len(shuffled(cards))
    return belief_of(found)


def observing(belief, sight):
    """Each thing that the player may see: its chance, it, and the belief that it leaves."""
    split = defaultdict(dict)
    for order, weight in belief:
        split[sight(order)][order] = weight
    total = sum(weight for _, weight in belief)
    return [
        (Fraction(sum(orders.values()), total), seen, belief_of(orders))
        for seen, orders in split.items()
    ]


@cache
def uncovering(belief, depth):
    """The same for the top cards, which leave the deck."""
    return [
        (chance, seen, moved(orders, lambda order: order[depth:]))
        for chance, seen, orders in observing(belief, lambda order: order[:depth])
    ]


@cache
def topped(belief, top):
    return moved(belief, top.__add__)


class State(NamedTuple):
    belief: frozenset
    bottom: tuple
    hand: tuple
    commanders: tuple  # Not yet played.
    turn: int = 0
    past: tuple = ()  # The cards held as each turn ended, from turn 0.
    steps: tuple = ()
    play: tuple = ()  # Of each permanent, the number of its card and its Permanent.
    pool: tuple = ()  # Of each mana, the number of its Mana and what it came from.
    met: tuple = ()  # Targets.
    lands: tuple = ()  # Played this turn.
    extra_lands: int = 0
    groups: frozenset = frozenset()
    has_drawn: bool = False
    bans_draws: bool = False


class Game:
    def __init__(self, problem):
        self.problem, self.rules = problem, problem.rules or r.Rules(cards={})
        self.things = []  # A state names permanents and mana by their places here.
        self.worth, self.number = cache(self.worth), cache(self.number)
        self.payments = cache(self.payments)

    def number(self, *thing):
        self.things.append(thing)
        return len(self.things) - 1

    def program(self, card):
        return self.rules.cards.get(card, r.CardProgram())

    def permanents(self, state):
        return [self.things[each][1] for each in state.play]

    def opened(self, kept, deck, bottom=()):
        belief = moved(shuffled(deck), lambda order: order[self.problem.hidden :])
        return self.worth(
            State(belief, joined(bottom, ()), joined(kept, ()), self.rules.commanders)
        )

    def worth(self, state):
        if state.steps:
            step, state = state.steps[0], state._replace(steps=state.steps[1:])
            name = "sacrifice" if step.kind == "return" else step.kind.replace(" ", "_")
            return getattr(self, name)(step, state)
        if not state.turn:
            return self.end_turn(state)
        payable = [
            target
            for target, purchases in self.rules.targets.items()
            if any(self.paying(state, *purchase[:2]) for purchase in purchases)
        ]
        state = state._replace(met=tuple(sorted({*state.met, *payable})))
        return self.best(self.plays(state), self.end_turn(state))

    def best(self, states, best=0):
        for state in states:
            if best < 1:
                best = max(best, self.worth(state))
        return best

    # Turns

    def end_turn(self, state):
        cards = [self.things[each][0] for each in state.play]
        in_play = joined([card for card in cards if card is not None], state.met)
        windows, turn = self.problem.windows, state.turn
        is_looked_at = any(turn in (first - 1, last) for first, last, _ in windows)
        past = (*state.past, joined(state.hand, in_play) if is_looked_at else ())
        if turn == len(self.problem.draws):
            decks = observing(state.belief, lambda order: joined(order, state.bottom))
            return sum(chance * self.verdict(past, in_play, deck) for chance, deck, _ in decks)
        pool = [each for each in state.pool if self.things[each][0].lasts]
        pool += [mana for each in state.play for mana in self.mana_of(each)]
        pool += [
            self.number(mana, None) for each in self.rules.income[turn : turn + 1] for mana in each
        ]
        steps = [r.Step("draw", self.problem.draws[turn])]
        steps += [step for each in self.permanents(state) for step in each.steps_on("turn begins")]
        return self.worth(
            State(*state[:4], turn + 1, past, tuple(steps), state.play, joined(pool, ()), state.met)
        )

    def verdict(self, past, in_play, deck):
        def place(first, last, zone):
            if first > last:
                return ()
            if zone != "held":
                return in_play if zone == "play" else deck
            return without(past[last], past[first - 1] if first else ())

        value = evaluate(self.problem.goal, [place(*window) for window in self.problem.windows])
        below = self.problem.tiers - value
        return NEXT_TIER**below if value and below else min(value, 1)

    # Mana

    def mana_of(self, thing):
        """What a permanent puts in the pool. If it makes no mana, a mark that it is untapped."""
        makes = self.things[thing][1].makes or (r.Mana(""),)
        return [self.number(mana, thing) for mana in makes]

    def paying(self, state, cost, spell=None):
        """The state after each way to pay. `spell` has the traits of a spell."""
        discounts = [each for permanent in self.permanents(state) for each in permanent.discounts]
        less = sum(n for kinds, n in discounts if spell is not None and r.is_of(spell, kinds))
        pips = (*cost.pips, *[None] * (cost.generic - less))
        return [state._replace(pool=pool) for pool in self.payments(state.pool, pips, spell)]

    def payments(self, pool, pips, spell):
        if not pips:
            return {pool}
        found = set()
        for each in set(pool):
            mana = self.things[each][0]
            is_meant = spell is not None and r.is_of(spell, mana.only_for)
            colours = mana.colours + (mana.restricted if is_meant else "")
            if any(pips[0] is None or colour in pips[0] for colour in colours):
                found |= self.payments(without(pool, [each]), pips[1:], spell)
        return found

    # Plays

    def passes(self, state, test):
        def holds(among, kinds, least, most, *_):
            cards = state.hand if among == "hand" else state.lands
            things = self.permanents(state) if among == "play" else map(self.program, cards)
            count = sum(r.is_of(each.traits, kinds) for each in things)
            return count >= least and (most is None or count <= most)

        return test is not None and all(holds(*condition) for condition in test)

    def may_begin(self, state, play):
        """`play` is a way or an ability."""
        return (
            self.passes(state, play.needs)
            and len(state.hand) >= cards_needed(play.steps)
            and not (state.bans_draws and draws(play.steps))
        )

    def begun(self, state, play):
        return state._replace(steps=play.steps, has_drawn=state.has_drawn or draws(play.steps))

    def plays(self, state):
        for card in set(state.hand):
            yield from self.playing(state._replace(hand=without(state.hand, [card])), card)
        for card in state.commanders:
            rest = without(state.commanders, [card])
            yield from self.playing(state._replace(commanders=rest), card)
        for thing in set(state.play):
            for ability in self.things[thing][1].abilities:
                yield from self.using(state, thing, ability)

    def playing(self, state, card):
        program = self.program(card)
        drops = self.rules.land_drops + state.extra_lands
        drops += sum(each.extra_lands for each in self.permanents(state))
        for way in program.ways:
            if (
                not self.may_begin(state, way)
                or state.turn < way.from_turn
                or state.groups & set(way.groups)
                or (way.no_draws and state.has_drawn)
                or (way.kind == "land" and len(state.lands) >= drops)
            ):
                continue
            for paid in self.paying(
                state, way.cost, program.traits if way.kind == "spell" else None
            ):
                after = self.begun(paid, way)._replace(
                    lands=joined(state.lands, [card] if way.kind == "land" else []),
                    groups=state.groups | set(way.groups),
                    bans_draws=state.bans_draws or way.no_draws,
                )
                after = after._replace(steps=self.on_cast(state, way, program) + after.steps)
                yield self.entering(after, card, way.permanent) if way.permanent else after

    def on_cast(self, state, way, program):
        return tuple(
            step
            for permanent in self.permanents(state)
            for event, steps, kinds in permanent.triggers
            if (event, way.kind) == ("cast", "spell") and r.is_of(program.traits, kinds)
            for step in steps
        )

    def using(self, state, thing, ability):
        own = self.mana_of(thing) if ability.taps else []
        if self.may_begin(state, ability) and Counter(own) <= Counter(state.pool):
            play = without(state.play, [thing] if ability.sacrifices else [])
            state = state._replace(pool=without(state.pool, own), play=play)
            yield from (self.begun(paid, ability) for paid in self.paying(state, ability.cost))

    def entering(self, state, card, permanent, tapped_by=None):
        thing, steps = self.number(card, permanent), state.steps + permanent.steps_on("enters")
        if "land" in permanent.traits:
            steps += tuple(
                step for each in self.permanents(state) for step in each.steps_on("another enters")
            )
        after = state._replace(play=joined(state.play, [thing]), steps=steps)
        if tapped_by:
            is_untapped = self.passes(after, tapped_by.untapped_if)
        else:
            is_untapped = self.passes(state, permanent.untapped_if)
        return after._replace(pool=joined(state.pool, self.mana_of(thing) if is_untapped else []))

    # Steps

    def fits(self, step, card):
        if isinstance(step.cards, int):
            return step.cards >> card & 1
        return step.cards is None or r.is_of(self.program(card).traits, step.cards)

    def sending(self, step, state, cards):
        """With these cards where the step sends them, one after another."""
        if step.to == "hand":
            return state._replace(hand=joined(state.hand, cards))
        if step.to == "top":
            return state._replace(belief=topped(state.belief, cards))
        for card in cards if step.to != "graveyard" else ():
            tapped_by = step if step.to == "tapped" else None
            state = self.entering(state, card, self.program(card).permanent, tapped_by)
        return state

    def seeing(self, step, state, choices):
        """The worth of the best of `choices(seen, state)`, once the top cards are off the deck."""
        return sum(
            chance * self.best(choices(seen, state._replace(belief=rest)))
            for chance, seen, rest in uncovering(state.belief, step.number)
        )

    def shuffling(self, state, more=()):
        return state._replace(
            belief=reshuffled(state.belief, joined(state.bottom, more)), bottom=()
        )

    def draw(self, step, state):
        return self.seeing(step, state, lambda seen, s: [s._replace(hand=joined(s.hand, seen))])

    def token(self, step, state):
        for _ in range(step.number):
            state = self.entering(state, None, step.creates)
        return self.worth(state)

    def banish(self, step, state):
        belief = moved(state.belief, lambda order: order[step.number :])
        return self.worth(state._replace(belief=belief))

    def mill(self, step, state):
        return self.seeing(step, state, lambda seen, state: [state])

    def look(self, step, state):
        def choices(seen, state):
            allowed = [card for card in seen if self.fits(step, card)]
            most = min(step.takes, len(allowed))
            for taken in rows(allowed, [most] if step.cards is None else range(most + 1)):
                rest, after = without(seen, taken), state
                if step.rest == "shuffle":
                    after = self.shuffling(state, rest)
                elif step.rest == "bottom":
                    after = state._replace(bottom=joined(state.bottom, rest))
                yield self.sending(step, after, taken)

        return self.seeing(step, state, choices)

    def scry(self, step, state):
        def choices(seen, state):
            for top in rows(seen, range(len(seen) + 1)):
                bottom = joined(state.bottom, without(seen, top) if step.kind == "scry" else ())
                yield state._replace(belief=topped(state.belief, top), bottom=bottom)

        return self.seeing(step, state, choices)

    surveil = scry

    def search(self, step, state):
        def choices(deck):
            for found in parts([card for card in deck if self.fits(step, card)], [0, 1]):
                left = state._replace(belief=shuffled(without(deck, found)), bottom=())
                yield self.sending(step, left, found)

        decks = observing(state.belief, lambda order: joined(order, state.bottom))
        return sum(chance * self.best(choices(deck)) for chance, deck, _ in decks)

    def discard(self, step, state):
        chosen = parts(state.hand, [min(step.number, len(state.hand))])
        return self.best(state._replace(hand=without(state.hand, cards)) for cards in chosen)

    def put_back(self, step, state):
        return self.best(
            state._replace(hand=without(state.hand, top), belief=topped(state.belief, top))
            for top in rows(state.hand, [min(step.number, len(state.hand))])
        )

    def discard_hand(self, step, state):
        return self.worth(state._replace(hand=()))

    def shuffle_hand(self, step, state):
        return self.worth(self.shuffling(state, state.hand)._replace(hand=()))

    def bottom_hand(self, step, state):
        return self.worth(state._replace(hand=(), bottom=joined(state.bottom, state.hand)))

    def add(self, step, state):
        times = 1
        if step.per is not None:
            times = sum(r.is_of(each.traits, step.per.kinds) for each in self.permanents(state))
        more = [self.number(mana, None) for mana in step.mana * times]
        return self.worth(state._replace(pool=joined(state.pool, more)))

    def extra_land(self, step, state):
        return self.worth(state._replace(extra_lands=state.extra_lands + step.number))

    def deploy(self, step, state):
        chosen = parts([card for card in state.hand if self.fits(step, card)], [0, 1])
        return self.best(
            self.sending(step, state._replace(hand=without(state.hand, cards)), cards)
            for cards in chosen
        )

    def sacrifice(self, step, state):
        """It also returns a permanent to the hand."""
        states = []
        for thing in set(state.play):
            card, permanent = self.things[thing]
            if r.is_of(permanent.traits, step.cards):
                hand = joined(state.hand, [card] if step.kind == "return" else [])
                states.append(state._replace(play=without(state.play, [thing]), hand=hand))
        return self.best(states or [state])


def hands_of(cards, size):
    hands = Counter(combinations(cards, size))
    return [(hand, Fraction(ways, hands.total())) for hand, ways in hands.items()]


def meets(rule, hand):
    return evaluate(rule, defaultdict(lambda: hand))


def after_bottoming(order, hand, size):
    hand = sorted(hand, key=order.ranking.index)
    for cards, beyond in (*order.steps, (-1, 0)):
        while len(hand) > size and len(among := [c for c in hand if cards >> c & 1]) > beyond:
            hand.remove(among[0])
    return tuple(sorted(hand))


def chance_by_playing(problem, copies):
    """The chance of the goal together with the given condition, and of that alone."""
    cards = tuple(card for card, count in enumerate(copies) for _ in range(count))
    game, mulligans = Game(problem), problem.mulligans
    if not mulligans:
        held = tuple(Counter(problem.held).elements())
        hands = hands_of(cards, problem.hand - len(held))
        hands = [(h, p) for h, p in hands if not problem.given or meets(problem.given, h + held)]
        wins = sum(p * game.opened(h + held, without(cards, h)) for h, p in hands)
        return wins, sum(p for _, p in hands)

    def replacing(hand, kept):
        return sum(
            p * game.opened(kept + new, without(cards, kept + new))
            for new, p in hands_of(without(cards, hand), len(hand) - len(kept))
        )

    def judged(hand, size, later):
        rule, rest = mulligans.rules.get(size), without(cards, hand)
        if mulligans.keep_cards is not None:
            kept = tuple(card for card in hand if mulligans.keep_cards >> card & 1)
            return replacing(hand, hand if rule and meets(rule, hand) else kept)
        if mulligans.partial:
            sizes = range(max(0, size - len(rest)), size + 1)
            if rule:
                sizes = sizes[-1:] if meets(rule, hand) else sizes[:-1] or sizes
            return max(replacing(hand, kept) for kept in parts(hand, sizes))
        order = mulligans.bottom
        options = [after_bottoming(order, hand, size)] if order else parts(hand, [size])
        keep = max(game.opened(kept, rest, without(hand, kept)) for kept in options)
        if later is None:
            return keep
        return (keep if meets(rule, hand) else later) if rule else max(keep, later)

    later = None
    for size in reversed(mulligans.sizes):
        later = sum(p * judged(hand, size, later) for hand, p in hands_of(cards, problem.hand))
    return later, 1
