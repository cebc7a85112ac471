"""The state of a game, and what takes no choice: counting, paying, and moving one card."""

from functools import cache
from itertools import count
from typing import NamedTuple

from deckodds.cards import program as r
from deckodds.cards.steps import INTO_PLAY, cards_needed
from tests.twin.beliefs import joined, reshuffled, without

NOBODY, TOKEN = 0, -1  # In the place of a permanent's name, and of a card.


class Card(NamedTuple):
    """One that is neither in play nor among the library's top or unseen cards."""

    zone: str  # A Zone, or "command", "discarded" or "played".
    card: int
    age: int = 0


class Thing(NamedTuple):
    """A permanent in play."""

    name: int
    card: int
    kind: int  # The number of its Permanent.
    counters: int = 0
    age: int = 0
    attached: tuple = ()
    under: tuple = ()


class Unit(NamedTuple):
    """One mana. An untapped permanent that makes none has one of no colour."""

    kinds: int  # The number of the kinds of Mana that it can be.
    owner: int


class Waiting(NamedTuple):
    steps: tuple
    it: int
    is_barrable: bool = False


class State(NamedTuple):
    belief: frozenset
    top: tuple = ()  # The cards known to be above those, from the first.
    cards: tuple = ()
    play: tuple = ()
    pool: tuple = ()
    turn: int = 0
    past: tuple = ()  # The cards held as each turn ended, from turn 0.
    met: tuple = ()  # Targets.
    todo: tuple = ()  # The steps that have begun.
    it: int = NOBODY
    is_barrable: bool = False  # Whether `no_draws` rules out their options that draw.
    waiting: tuple = ()
    lands: tuple = ()  # Played this turn.
    spells: tuple = ()
    extra_lands: int = 0
    notes: frozenset = frozenset()  # With the groups.
    has_drawn: bool = False
    bans_draws: bool = False

    def within(self, zone):
        zones = ("graveyard", "discarded") if zone == "graveyard" else (zone,)
        return [each for each in self.cards if each.zone in zones]

    def zone(self, zone):
        return [each.card for each in self.within(zone)]

    def plus(self, card):
        return self._replace(cards=joined(self.cards, [card]))

    def less(self, card):
        return self._replace(cards=without(self.cards, [card]))

    def named(self, name):
        return next((each for each in self.play if each.name == name), None)

    def changing(self, thing, **changes):
        return self._replace(play=joined(without(self.play, [thing]), [thing._replace(**changes)]))

    def awaiting(self, *more):
        return self._replace(waiting=(*self.waiting, *(each for each in more if each.steps)))

    def with_discards_buried(self):
        buried = [Card("graveyard", card) for card in self.zone("discarded")]
        return self._replace(cards=joined(without(self.cards, self.within("discarded")), buried))


class Table:
    def __init__(self, rules):
        self.rules = rules
        self.things = []  # A state names permanents and mana by their places here.
        self.number, self.payments = cache(self.number), cache(self.payments)

    def number(self, thing):
        self.things.append(thing)
        return len(self.things) - 1

    def program(self, card):
        return self.rules.cards.get(card, r.CardProgram())

    def permanent(self, thing):
        return self.things[thing.kind]

    # Conditions. `it` is a Thing, or None.

    def count(self, state, condition, it):
        among, kinds, _, _, by, where = condition
        if among == "turn":
            return state.turn
        if among == "noted":
            return len(state.notes & frozenset().union(*kinds))
        if among in ("counters", "age"):
            return getattr(it, among, 0)
        if among in ("play", "it"):
            things = state.play if among == "play" else [it] * (it in state.play)
            found = [self.permanent(each) for each in things if self.passes(state, where, each)]
        else:
            own = {"lands played": state.lands, "spells cast": state.spells}
            own["attached"] = it.attached if it else ()
            found = map(self.program, own[among] if among in own else state.zone(among))
        met = [{at for at, kind in enumerate(kinds) if kind <= each.traits} for each in found]
        if by == "kinds":
            return len(set().union(*met))
        return sum(map(len if by == "total" else bool, met))

    def amount(self, state, condition, it):
        found = self.count(state, condition, it)
        return found if condition.most is None else min(found, condition.most)

    def passes(self, state, test, it=None):
        return test is not None and all(
            each.least <= self.count(state, each, it) == self.amount(state, each, it)
            for each in test
        )

    def may_begin(self, state, play, it):
        """`play` is a way, an ability or an option."""
        has_cards = len(state.zone("hand")) >= cards_needed(play.steps)
        return has_cards and self.passes(state, play.needs, it)

    # Mana

    def unit(self, mana, owner=NOBODY):
        return Unit(self.number((mana,)), owner)

    def untapping(self, state, thing):
        own = [self.unit(mana, thing.name) for mana in self.permanent(thing).makes or [r.Mana("")]]
        return self.granting(state._replace(pool=joined(state.pool, own)))

    def granting(self, state):
        """What was granted stays so until the turn ends."""
        grants = [grant for each in state.play for grant in self.permanent(each).grants]

        def widened(unit):
            if not (thing := state.named(unit.owner)):
                return unit
            own, kinds = self.permanent(thing), self.things[unit.kinds]
            if len(own.makes) > 1 or ("creature" in own.traits and not (thing.age or own.makes)):
                return unit
            more = [each.mana for each in grants if r.is_of(own.traits, each.kinds)]
            return unit._replace(kinds=self.number(tuple(dict.fromkeys([*kinds, *more]))))

        return state._replace(pool=joined(map(widened, state.pool), ())) if grants else state

    def paying(self, state, cost, spell=None, it=None):
        """The state after each way to pay. `spell` has the traits of a spell."""
        discounts = [each for thing in state.play for each in self.permanent(thing).discounts]
        less = sum(n for kinds, n in discounts if spell is not None and r.is_of(spell, kinds))
        less += sum(self.amount(state, each, it) for each in cost.less)
        pips = (*cost.pips, *[None] * (cost.generic - less))
        return [state._replace(pool=pool) for pool in self.payments(state.pool, pips, spell)]

    def payments(self, pool, pips, spell):
        if not pips:
            return {pool}
        found = set()
        for unit in set(pool):
            for mana in self.things[unit.kinds]:
                is_meant = spell is not None and r.is_of(spell, mana.only_for)
                colours = mana.colours + (mana.restricted if is_meant else "")
                if any(pips[0] is None or colour in pips[0] for colour in colours):
                    found |= self.payments(without(pool, [unit]), pips[1:], spell)
        return found

    # Permanents

    def setting_off(self, state, things, event, about=None):
        """`about` has the traits of what the event is about."""
        found = [
            Waiting(trigger.steps, thing.name)
            for thing in things
            for trigger in self.permanent(thing).triggers
            if trigger.event == event and (about is None or r.is_of(about, trigger.kinds))
        ]
        return state.awaiting(*found)

    def new_thing(self, state, card, permanent):
        """Its name tells little of when it came, so that more states are equal."""
        name = next(name for name in count(1000 * (card + 2)) if not state.named(name))
        return Thing(name, card, self.number(permanent))

    def entering(self, state, thing, tapped_by=None):
        state = self.setting_off(state, [thing], "enters")
        state = self.setting_off(state, state.play, "another enters", self.permanent(thing).traits)
        return self.standing(state, thing, tapped_by)

    def standing(self, state, thing, tapped_by):
        after = self.granting(state._replace(play=joined(state.play, [thing])))
        if tapped_by:
            is_untapped = self.passes(after, tapped_by.untapped_if, after.named(after.it))
        else:
            is_untapped = self.passes(state, self.permanent(thing).untapped_if)
        return self.untapping(after, thing) if is_untapped else after

    def lifting(self, state, thing):
        """Without a permanent. Its unspent mana stays in the pool."""
        pool = [u._replace(owner=NOBODY) if u.owner == thing.name else u for u in state.pool]
        return state._replace(play=without(state.play, [thing]), pool=joined(pool, ()))

    def leaving(self, state, thing, to, step=None):
        """One that goes into play is a new permanent, and what was on it is exiled."""
        state = self.lifting(state, thing)
        if to == "graveyard":
            state = self.setting_off(state, [thing], "dies")
            state = self.setting_off(
                state, state.play, "another dies", self.permanent(thing).traits
            )
        state = state._replace(
            it=NOBODY if state.it == thing.name else state.it,
            waiting=tuple(
                w._replace(it=NOBODY) if w.it == thing.name else w for w in state.waiting
            ),
        )
        for card in (*thing.attached, *thing.under):
            state = self.sending(state, card, "exile" if to in (*INTO_PLAY, "attached") else to)
        return self.sending(state, thing.card, to, step)

    def sending(self, state, card, to, step=None):
        """With a card that was nowhere, where a step sends it."""
        it = state.named(state.it)
        if card == TOKEN or to == "face down":
            return state
        if to in ("attached", "evolved") and not it:
            to = "graveyard"
        if card in self.rules.commanders and to in ("top", "library", "bottom"):
            to = "exile"
        if to == "top":
            return state._replace(top=(card, *state.top))
        if to == "library":
            return state._replace(belief=reshuffled(state.belief, (card,)))
        if to == "attached":
            return state.changing(it, attached=joined(it.attached, [card]))
        if to not in INTO_PLAY:
            return state.plus(Card(to, card))
        thing = self.new_thing(state, card, self.program(card).permanent)
        if to == "evolved":
            state, under = self.lifting(state, it), joined(it.under, [it.card])
            thing = it._replace(card=card, kind=thing.kind, age=0, under=under)
        return self.entering(state, thing, step if to == "tapped" else None)
