"""The specification of every choice: list each order of a small deck, and try every play.

A choice is made once for a whole belief, so it cannot depend on a hidden card. `cards.program` says
in words what this does. `tests.random_games` and `tests.random_programs` make games for it.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

from deckodds.cards import program as r
from deckodds.cards.steps import Move, draws
from tests.listing import evaluate
from tests.twin.beliefs import joined, moved, observing, shuffled, without
from tests.twin.moves import Doing, Moves
from tests.twin.table import NOBODY, TOKEN, Card, State, Thing, Waiting

# What a tier of a goal is worth beside the one above: less than any chance in so small a game.
NEXT_TIER = Fraction(1, 10**40)

# Where a way's card may be. For "hand", the first that has the card is used.
SOURCES = {
    "hand": ("lent", "lent longer", "command", "hand"),
    "graveyard": ("graveyard", "discarded"),
}
OVERNIGHT = {"discarded": "graveyard", "free": "exile", "lent": "exile", "lent longer": "lent"}


class Game(Moves):
    def __init__(self, problem):
        super().__init__(problem.rules or r.Rules(cards={}))
        self.problem, self.worth = problem, cache(self.worth)

    def opened(self, kept, deck, bottom=()):
        belief = moved(shuffled(deck), lambda order: order[self.problem.hidden :])
        zones = {"hand": kept, "bottom": bottom, "command": self.rules.commanders}
        cards = joined([Card(zone, card) for zone in zones for card in zones[zone]], ())
        return self.worth(State(belief, cards=cards, todo=self.rules.setup))

    def worth(self, state):
        if state.todo:
            return self.next_move(state)
        if state.waiting:
            (todo, it, is_barrable), *rest = state.waiting
            return self.worth(
                state._replace(todo=todo, it=it, is_barrable=is_barrable, waiting=tuple(rest))
            )
        state = state._replace(it=NOBODY, is_barrable=False)
        if not state.turn:
            return self.end_turn(state)
        payable = [
            target
            for target, purchases in self.rules.targets.items()
            if any(self.could_buy(state, each) for each in purchases)
        ]
        state = state._replace(met=tuple(sorted({*state.met, *payable})))
        return self.best(self.plays(state), self.end_turn(state))

    def could_buy(self, state, purchase):
        if purchase.card in state.zone("hand"):
            state = state.less(Card("hand", purchase.card))
        return self.passes(state, purchase.needs) and self.paying(state, *purchase[:2])

    # Turns

    def end_turn(self, state):
        cards = [card for each in state.play for card in each.attached]
        cards = [c for c in cards if any(way.goes == "attached" for way in self.program(c).ways)]
        cards += [each.card for each in state.play]
        in_play = joined([card for card in cards if card != TOKEN], state.met)
        windows, turn = self.problem.windows, state.turn
        is_looked_at = any(turn in (first - 1, last) for first, last, _ in windows)
        past = (*state.past, joined(state.zone("hand"), in_play) if is_looked_at else ())
        if turn == len(self.problem.draws):
            known = (*state.top, *state.zone("bottom"))
            decks = observing(state.belief, lambda order: joined(order, known))
            return sum(chance * self.verdict(past, in_play, deck) for chance, deck, _ in decks)
        pool = [each for each in state.pool if self.things[each.kinds][0].lasts]
        pool += [self.unit(mana) for each in self.rules.income[turn : turn + 1] for mana in each]
        cards = [
            Card(OVERNIGHT.get(zone, zone), card, age + (zone == "aside"))
            for zone, card, age in state.cards
        ]
        state = State(
            state.belief,
            state.top,
            joined(cards, ()),
            tuple(each._replace(age=each.age + 1) for each in state.play),
            joined(pool, ()),
            turn + 1,
            past,
            state.met,
            todo=(r.Step("draw", self.problem.draws[turn]),),
        )
        for thing in state.play:
            state = self.untapping(state, thing)
        return self.worth(self.setting_off(state, state.play, "turn begins"))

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

    # Plays

    def plays(self, state):
        for card in {each.card for each in state.cards}:
            for way in self.program(card).ways:
                for each in self.copies_for(state, card, way):
                    yield from self.playing(state.less(each), each, way)
        for thing in state.play:
            for ability in self.permanent(thing).abilities:
                yield from self.using(state, thing, ability)

    def copies_for(self, state, card, way):
        is_any = way.source != "hand" or way.kind != "ability"
        zones = SOURCES.get(way.source, [way.source]) if is_any else ["hand"]
        found = [each for zone in zones for each in state.cards if each[:2] == (zone, card)]
        return found[:1] if way.source == "hand" else set(found)

    def playing(self, state, own, way):
        card, traits = own.card, self.program(own.card).traits
        drops = self.rules.land_drops + state.extra_lands
        drops += sum(self.permanent(each).extra_lands for each in state.play)
        it = Thing(NOBODY, card, self.number(r.Permanent()), age=own.age)
        # The one card that may draw takes its turn to do so, whichever of its options is taken.
        will_draw = draws(r.within(way.steps) if way.no_draws else way.steps)
        if (
            not self.may_begin(state, way, it)
            or (will_draw and state.bans_draws)
            or state.turn < way.from_turn
            or state.notes & set(way.groups)
            or (way.no_draws and state.has_drawn)
            or (way.kind == "land" and len(state.lands) >= drops)
        ):
            return
        going = Doing(Move("all", "played", way.goes, takes_any=True), r.Step("move all"))
        for after in self.paying(state, way.cost, traits if way.kind == "spell" else None, it):
            after = after if way.source == "discarded" else after.with_discards_buried()
            after = after._replace(
                lands=joined(state.lands, [card] if way.kind == "land" else []),
                spells=joined(state.spells, [card] if way.kind == "spell" else []),
                notes=state.notes | set(way.groups),
                has_drawn=state.has_drawn or will_draw,
                bans_draws=state.bans_draws or way.no_draws,
            )
            if way.kind == "spell":
                after = self.setting_off(after, after.play, "cast", traits)
            if way.permanent:
                thing = self.new_thing(after, card, way.permanent)
                after = after.awaiting(Waiting(way.steps, thing.name, not way.no_draws))
                yield self.entering(after, thing)
            else:
                steps = Waiting((*way.steps, going), NOBODY, not way.no_draws)
                yield after.plus(Card("played", card)).awaiting(steps)

    def using(self, state, thing, ability):
        own = [each for each in state.pool if each.owner == thing.name] if ability.taps else []
        if (
            not self.may_begin(state, ability, thing)
            or (draws(ability.steps) and state.bans_draws)
            or (ability.taps and len(own) < max(len(self.permanent(thing).makes), 1))
        ):
            return
        state = state._replace(
            pool=without(state.pool, own), has_drawn=state.has_drawn or draws(ability.steps)
        )
        for after in self.paying(state, ability.cost, None, thing):
            after = after.with_discards_buried().awaiting(Waiting(ability.steps, thing.name, True))
            yield self.leaving(after, thing, "graveyard") if ability.sacrifices else after


def parts(cards, sizes):
    return {part for size in sizes for part in combinations(sorted(cards), size)}


def hands_of(cards, size):
    hands = Counter(combinations(cards, size))
    return [(hand, Fraction(ways, hands.total())) for hand, ways in hands.items()]


def meets(rule, hand):
    return evaluate(rule, defaultdict(lambda: hand))


def after_bottoming(order, hand, size):
    hand = sorted(hand, key=order.ranking.index)

    def count(cards):
        return sum(cards >> card & 1 for card in hand)

    for cards, floors in (*order.steps, (-1, ())):
        while len(hand) > size and count(cards) and all(count(c) > stay for c, stay in floors):
            hand.remove(next(card for card in hand if cards >> card & 1))
    return tuple(sorted(hand))


def chance_by_playing(problem, copies, game_for=Game):
    """The chance of the goal together with the given condition, and of that alone."""
    cards = tuple(card for card, count in enumerate(copies) for _ in range(count))
    game, mulligans = game_for(problem), problem.mulligans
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
        order = mulligans.bottoms.get(size)
        options = [after_bottoming(order, hand, size)] if order else parts(hand, [size])
        keep = max(game.opened(kept, rest, without(hand, kept)) for kept in options)
        if later is None:
            return keep
        return (keep if meets(rule, hand) else later) if rule else max(keep, later)

    later = None
    for size in reversed(mulligans.sizes):
        later = sum(p * judged(hand, size, later) for hand, p in hands_of(cards, problem.hand))
    return later, 1
