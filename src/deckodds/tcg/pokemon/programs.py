"""The rules of a Pokémon turn, and each card's program under them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from deckodds.cards.program import (
    Ability,
    CardProgram,
    Condition,
    Option,
    Permanent,
    Step,
    Test,
    Trigger,
    Way,
    within,
)
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import Action
from deckodds.tcg.pokemon.board import Board, Choice, kinds_of, when
from deckodds.tcg.pokemon.clauses import played_note
from deckodds.tcg.pokemon.printed import Printed
from deckodds.tcg.pokemon.standing import Rule
from deckodds.tcg.pokemon.texts import CardText
from deckodds.tcg.reading.card_reading import GOING_SECOND
from deckodds.tcg.turn_rules import SUPPORTER

RETREAT = "retreat"
# To a player with no goal, for each turn that is left.
_BENCHING, _EVOLVING, _ATTACHING, _STADIUM = 0.7, 1.5, 1.0, 0.2
# "It" is the Active Pokémon, and changes places with one on the Bench.
_SWITCH_OUT = (Step("counter", 1), b.THE_BENCH.pick, Step("counter", 1), *b.UNMARK)


def _opening(note: str) -> Step:
    """A permanent that says, on turn 1, who went first."""
    trigger = Trigger("turn begins", when((Condition("turn", most=1),), Step("note", name=note)))
    return Step("token", to="play", creates=Permanent(frozenset({note}), triggers=(trigger,)))


def traits_of(card: Printed) -> frozenset[str]:
    return frozenset({b.trait_of(card), card.category, card.kind} - {""})


def _worth_of(steps: Sequence[Step]) -> float:
    """What is put into play. The cards that come to the hand have a worth of their own."""
    worths = {"play": _BENCHING, "evolved": _EVOLVING, "attached": _ATTACHING}
    gains = {
        step.to for step in within(steps) if step.kind != "move all"
    }  # That only moves Energy.
    return sum(worths.get(zone, 0) for zone in gains)


def _each_use(action: Action) -> list[tuple[tuple[Step, ...], Test]]:
    """An Item cannot be played for nothing, so each of its options is a play of its own."""
    first, *rest = action.steps
    if first.kind != "choose" or not all(option.needs for option in first.options):
        return [(action.steps, action.needs)]
    return [((*option.steps, *rest), action.needs + option.needs) for option in first.options]


class Programs:
    """Without `attacks`, it leaves out the plays that only move Energy or the Active Pokémon.

    Those multiply the ways to play a turn, so a player who has no use for them learns sooner.
    """

    def __init__(self, board: Board, texts: Sequence[CardText], *, attacks: bool = True) -> None:
        self.board, self.texts, self.attacks = board, texts, attacks

    @property
    def setup(self) -> tuple[Step, ...]:
        """A Pokémon that is benched at once could as well wait for turn 1, so none is."""
        second = Option((_opening(b.OPENS_SECOND),), (b.noted(GOING_SECOND),))
        sides = (second, Option((_opening(b.OPENS_FIRST),)))
        basics = self.board.for_the_bench(lambda card: card.is_basic)
        first = Step("move", cards=basics, to="play")
        anyhow = first._replace(cards=self.board.kinds(lambda card: card.is_basic))
        choice = (Option((first,), (Condition("hand", basics, 1),)), Option((anyhow,)))
        return (Step("if", options=sides), Step("if", options=choice), *b.FILL_ACTIVE_SPOT)

    @cached_property
    def goes_on(self) -> Test:
        """That no card has ended the turn."""
        actions = [action for text in self.texts for action in text.actions]
        can_end = any(step.name == b.TURN_OVER for each in actions for step in each.steps)
        return (b.not_noted(b.TURN_OVER),) * can_end

    def rules(self, kind: str, card: Printed) -> Iterator[Rule]:
        """Those of a kind that may hold for a Pokémon."""
        for source, text in zip(self.board.cards, self.texts, strict=True):
            for rule in () if text.is_stopped else text.rules:
                if rule.kind == kind and rule.about(card):
                    is_boon = kind not in ("no abilities", "may attack")
                    unlocked = self._unlocked(source) if is_boon else ()
                    yield rule._replace(needs=rule.needs + unlocked)

    def _unlocked(self, card: Printed) -> Test:
        """That nothing in play takes a Pokémon's Abilities away, wherever it is."""
        locks = self.rules("no abilities", card) if card.is_pokemon else ()
        return tuple(rule.needs[-1]._replace(least=0, most=0) for rule in locks)

    def of(self, card: Printed) -> CardProgram:
        text, traits = self.texts[card.number], traits_of(card)
        becomes = self.permanent(card) if card.is_pokemon else None
        if text.is_stopped:
            return CardProgram(traits, becomes=becomes)
        return CardProgram(traits, tuple(self.ways(card, self._steps_of(text.played))), becomes)

    def _steps_of(self, action: Action) -> Action:
        return action if self.attacks or not action.is_for_attacks else Action()

    def ways(self, card: Printed, action: Action) -> Iterator[Way]:
        """The ways to play a card from the hand, if it then does this."""
        for way in self._ways(card, action):
            worth = way.worth + _worth_of(way.steps)
            yield way._replace(needs=self.goes_on + way.needs, worth=worth)

    def _ways(self, card: Printed, action: Action) -> Iterator[Way]:
        text = self.texts[card.number]
        if card.is_basic:
            steps, own = when(self._unlocked(card), *action.steps), self.permanent(card)
            yield Way(
                "spell",
                steps,
                permanent=own,
                needs=(b.BENCH_HAS_ROOM,),
                name="bench",
                worth=_BENCHING,
            )
        elif card.is_pokemon:
            for bases, needs in self._evolutions(card):
                yield Way(
                    "spell",
                    (bases.pick,),
                    needs=(*needs, bases.exists),
                    goes="evolved",
                    name="evolve into",
                    worth=_EVOLVING,
                )
        elif card.is_energy and card.is_whole and (self.attacks or action.steps):
            holders = Choice(self.board.kinds(lambda c: c.is_pokemon and text.holders(c)))
            steps = (holders.pick, *action.steps)
            yield Way(
                "spell",
                steps,
                needs=(holders.exists,),
                groups=("energy",),
                goes="attached",
                name="attach",
                worth=_ATTACHING,
            )
        elif card.kind == "tool" and card.is_whole and self.attacks:
            tools = self.board.kinds(lambda each: each.kind == "tool")
            free = Choice(where=(Condition("attached", tools, most=0),))
            yield Way(
                "spell",
                (free.pick,),
                needs=(free.exists,),
                goes="attached",
                name="attach",
                worth=_STADIUM,
            )
        elif card.kind == "stadium" and card.is_whole:
            yield self._stadium(card)
        elif card.kind == "supporter" and action.steps:
            needs = self.supporter_needs(card) + action.needs
            groups = (SUPPORTER, *self._notes_asked_for & {played_note(card)})
            yield Way("spell", action.steps, needs=needs, groups=groups)
        elif action.steps:
            yield from (Way("spell", steps, needs=needs) for steps, needs in _each_use(action))

    def supporter_needs(self, card: Printed) -> Test:
        return () if self.texts[card.number].opens_the_game else (b.not_noted(b.OPENS_FIRST),)

    @cached_property
    def _notes_asked_for(self) -> set[str]:
        tests = [use.action.needs for text in self.texts for use in text.uses]
        noted = [each for test in tests for each in test if each.among == "noted"]
        return {name for each in noted for kind in each.kinds for name in kind}

    def _evolutions(self, card: Printed) -> Iterator[tuple[Choice, Test]]:
        """The Pokémon that a card can be put onto, and when."""
        earlier = self.board.earlier_stage(card)
        if earlier:
            yield Choice(kinds_of(earlier), (b.SETTLED,)), (b.AFTER_TURN_ONE,)
        for base in earlier:
            for rule in self.rules("evolves at once", base):
                if rule.cards(card):
                    yield Choice(kinds_of([base]), rule.where), rule.needs

    def _stadium(self, card: Printed) -> Way:
        """It takes the place of any other, but not of one of its own name."""
        alike = self.board.kinds(lambda each: each.name == card.name)
        others = self.board.kinds(lambda c: c.kind == "stadium" and c.name != card.name)
        steps = (Step("move", cards=others, source="play", to="graveyard"),) if others else ()
        needs, own = (Condition("play", alike, most=0),), self.permanent(card)
        return Way("spell", steps, permanent=own, needs=needs, groups=("stadium",), worth=_STADIUM)

    def permanent(self, card: Printed) -> Permanent:
        text, limits = self.texts[card.number], self.goes_on + self._unlocked(card)
        abilities = [
            Ability(
                action.steps,
                taps=is_once,
                needs=limits + action.needs,
                name=f"use {name} of" if name else "use",
                worth=_worth_of(action.steps),
            )
            for name, action, is_once in text.uses
            if self._steps_of(action).steps
        ]
        triggers = []
        if card.is_pokemon and not card.is_basic and (steps := self._steps_of(text.played).steps):
            triggers.append(Trigger("enters", when(self._unlocked(card), *steps)))
        if card.is_pokemon and (
            lost := self.board.kinds(lambda c: self.texts[c.number].is_fleeting)
        ):
            discard = Step("move all", cards=lost, source="attached", to="graveyard")
            triggers.append(Trigger("turn begins", (discard,)))
        if card.is_pokemon and self.attacks:
            abilities += self._retreats(card)
        return Permanent(traits_of(card), abilities=tuple(abilities), triggers=tuple(triggers))

    def _retreats(self, card: Printed) -> list[Ability]:
        """One for each cost that it may have. Each pays the least that it can."""
        if card.retreat is None:
            return []
        costs: list[tuple[int, Test]] = [(card.retreat, ())]
        for rule in self.rules("cheaper retreat", card) if card.retreat else ():
            costs.append((max(card.retreat - rule.amount, 0), rule.needs + rule.where))
        options = tuple(
            Option(
                (Step("move", cost, cards=b.ENERGY, source="attached", to="graveyard"),)
                * bool(cost),
                needs + (Condition("attached", b.ENERGY, cost),) * bool(cost),
            )
            for cost, needs in sorted(dict.fromkeys(costs), key=lambda each: each[0])
        )
        paying = (Step("if", options=options),) if options[1:] else options[0].steps
        steps = (Step("note", name=RETREAT), *paying, *_SWITCH_OUT)
        able = (b.ACTIVE, b.not_noted(RETREAT), b.HAS_A_BENCH, *self.goes_on)
        return [
            Ability(steps, taps=False, needs=able + o.needs, name=RETREAT, worth=_ATTACHING)
            for o in options
        ]
