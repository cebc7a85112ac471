"""Leaving out the plays that cannot serve a goal, so that a player learns the others sooner.

A card is of use if the goal counts it, if it finds or pays for one that is, or if such a card
evolves from it. The others are never searched for or played, and are the first to be discarded.
Energy goes to an attacker's line or to the Active Pokémon, which retreats only for a Pokémon that
has something to do in its place. With no goal, an attacker that is ready stays Active.
"""

from collections.abc import Iterable, Iterator, Sequence

from deckodds.cards.program import (
    Ability,
    CardProgram,
    Condition,
    Kinds,
    Option,
    Permanent,
    Purchase,
    Step,
    Test,
    Way,
    within,
)
from deckodds.cards.steps import reads_top
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import Action
from deckodds.tcg.pokemon.board import Choice, kinds_of
from deckodds.tcg.pokemon.printed import Printed
from deckodds.tcg.pokemon.programs import RETREAT, Programs
from deckodds.tcg.pokemon.texts import CardText


def _finds(step: Step) -> bool:
    """Whether it takes some of its `cards` from the deck or the discard pile."""
    is_source = step.kind in ("search", "look") or step.source in ("graveyard", "seen")
    return is_source and isinstance(step.cards, tuple) and step.to != "graveyard"


def _kinds(step: Step) -> Kinds:
    assert isinstance(step.cards, tuple)
    return step.cards


def _only_switches(steps: tuple[Step, ...]) -> bool:
    return set(b.SWITCH_IN) <= set(steps) and not any(map(reads_top, within(steps)))


def _used_note(kinds: Kinds) -> str:
    return f"used the Active Spot: {sorted(trait for kind in kinds for trait in kind)}"


class Focus:
    def __init__(
        self,
        programs: Programs,
        counted: Iterable[Printed],
        targets: Sequence[Purchase],
        *,
        has_goal: bool,
    ) -> None:
        self._programs, self._board, self._of_use = programs, programs.board, set(counted)
        self._cards = dict(zip(kinds_of(self._board.cards), self._board.cards, strict=True))
        self._of_use.update(self._named(each for target in targets for each in target.needs))
        size = -1
        while size < len(self._of_use):
            size = len(self._of_use)
            for card in self._board.cards:
                self._of_use.update(self._brought_in(card))
        ready = [target.needs[0] for target in targets]
        self._ready = [Choice(each.kinds, each.where[1:]) for each in ready]
        self._helpers = list(self._need_the_active_spot())
        self._has_goal = has_goal
        none_ready = dict.fromkeys(each._replace(least=0, most=0) for each in ready)
        self._may_switch = () if has_goal else tuple(none_ready)
        attackers = [self._cards[kind] for each in ready for kind in each.kinds]
        hungry = [c for c in self._board.cards if self._needs(c, "attached")]
        self._fed = kinds_of(each for c in attackers + hungry for each in (c, *self._line(c)))

    def _named(self, conditions: Iterable[Condition]) -> Iterator[Printed]:
        """The cards that some conditions ask for, unless any card would do."""
        for each in conditions:
            if each.least and each.among != "graveyard" and len({*each.kinds}) < len(self._cards):
                yield from (self._cards[kind] for kind in each.kinds if kind in self._cards)
            yield from self._named(each.where)

    def _line(self, card: Printed) -> list[Printed]:
        return self._board.earlier_stage(card) + self._board.basics_under(card)

    def _actions(self, card: Printed) -> list[Action]:
        return list(filter(self._helps, self._programs.texts[card.number].actions))

    def _helps(self, action: Action) -> bool:
        if action.is_for_attacks:
            return self._programs.attacks
        return any(
            bool(self._narrowed(step))
            if _finds(step) or step.to == "evolved"
            else (reads_top(step) and step.to != "seen") or step.kind == "leave"
            for step in within(action.steps)
        )

    def _narrowed(self, step: Step) -> Kinds:
        return self._used(_kinds(step))

    def _used(self, kinds: Kinds) -> Kinds:
        return tuple(kind for kind in kinds if self._cards.get(kind) in self._of_use)

    def _brought_in(self, card: Printed) -> list[Printed]:
        text, attacks, actions = self._text(card), self._programs.attacks, self._actions(card)
        rules = [rule for rule in text.rules if attacks or rule.kind == "evolves at once"]
        rules = [rule for rule in rules if rule.kind not in ("no abilities", "may attack")]
        pays = attacks and text.supplies  # Any Energy pays for a retreat.
        if not (actions or rules or pays or card in self._of_use):
            return []
        # What a card can evolve is of use only for its own sake.
        actions = [a for a in actions if all(step.to != "evolved" for step in within(a.steps))]
        needs = [each for action in actions for each in action.needs if each.among != "play"]
        needs += [each for a in actions if not a.is_for_attacks for each in a.needs]
        options = [o for action in actions for step in within(action.steps) for o in step.options]
        needs += [each for option in options for each in option.needs if each.among == "it"]
        needs += [each for rule in rules for each in rule.needs]
        return [card, *self._line(card), *self._named(needs)]

    def _text(self, card: Printed) -> CardText:
        return self._programs.texts[card.number]

    def _needs(self, card: Printed, among: str) -> bool:
        return any(c.among == among and c.least for a in self._actions(card) for c in a.needs)

    def _need_the_active_spot(self) -> Iterator[Choice]:
        for card in self._board.cards:
            wheres = [rule.where for rule in self._text(card).rules if card in self._of_use]
            if self._needs(card, "counters") or any(b.ACTIVE in each for each in wheres):
                yield Choice(kinds_of([card]))
            for action in self._actions(card):
                asked = () if action.is_for_attacks else action.needs
                yield from (Choice(each.kinds) for each in asked if b.ACTIVE in each.where)

    def programs(self) -> dict[int, CardProgram]:
        """A Basic that is of no use may still have to start the game, so it keeps its text."""
        cards = self._board.cards
        texts = [self._text(c) if c in self._of_use or c.is_basic else CardText() for c in cards]
        programs = Programs(self._board, texts, attacks=self._programs.attacks)
        return {card.number: self._program(card, programs.of(card)) for card in cards}

    def _program(self, card: Printed, program: CardProgram) -> CardProgram:
        ways = map(self._way, program.ways if card in self._of_use else ())
        return CardProgram(program.traits, tuple(ways), self._permanent(program.becomes))

    def _way(self, way: Way) -> Way:
        if "energy" in way.groups and len(way.steps) == 1:
            return way._replace(steps=(self._taker(way.steps[0]),))
        way = way._replace(needs=self._needs_of_use(way.needs, way.steps))
        if not way.permanent and _only_switches(way.steps):
            way = way._replace(needs=way.needs + self._may_switch)
        return way._replace(steps=self._steps(way.steps), permanent=self._permanent(way.permanent))

    def _needs_of_use(self, needs: Test, steps: tuple[Step, ...]) -> Test:
        """A card that would now take or evolve nothing cannot be played just to be rid of it."""
        evolves = any(step.to == "evolved" for step in within(steps))
        zones = ("graveyard", "hand", "play") if evolves else ("graveyard",)
        return tuple(
            each._replace(kinds=self._used(each.kinds)) if each.among in zones else each
            for each in needs
        )

    def _permanent(self, own: Permanent | None) -> Permanent | None:
        return own and own._replace(
            abilities=tuple(new for each in own.abilities for new in self._ability(each, own)),
            triggers=tuple(each._replace(steps=self._steps(each.steps)) for each in own.triggers),
        )

    def _ability(self, ability: Ability, own: Permanent) -> Iterator[Ability]:
        if ability.name == RETREAT:
            yield from self._retreats(ability)
            return
        needs, steps = self._needs_of_use(ability.needs, ability.steps), self._steps(ability.steps)
        if _only_switches(steps):
            needs += self._may_switch
        if b.ACTIVE in needs and not self._has_goal:
            kinds = tuple(kind for kind in self._cards if kind <= own.traits)
            steps = (Step("note", name=_used_note(kinds)), *steps)
        yield ability._replace(steps=steps, needs=needs)

    def _retreats(self, retreat: Ability) -> Iterator[Ability]:
        """With no goal, one for an Ability needs that unused, and is worth only what it brings."""
        for wanted in dict.fromkeys(self._ready + self._helpers):
            benched = wanted.that(b.BENCHED)
            steps = [benched.pick if step == b.THE_BENCH.pick else step for step in retreat.steps]
            needs, worth = (*retreat.needs, benched.exists, *self._may_switch), retreat.worth
            if wanted not in self._ready and not self._has_goal:
                needs, worth = (*needs, b.not_noted(_used_note(wanted.kinds))), 0
            yield retreat._replace(steps=tuple(steps), needs=needs, worth=worth)

    def _steps(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        found: list[Step] = []
        for step, then in zip(steps, (*steps[1:], None), strict=False):
            is_taker = step.kind == "pick" and then and then.to == "attached"
            found += [self._taker(step)] if is_taker else self._step(step)
        return tuple(found)

    def _taker(self, pick: Step) -> Step:
        """The choice of a Pokémon to attach Energy to."""
        kinds = _kinds(pick)
        if kinds == b.POKEMON:
            kinds = self._board.kinds(lambda card: card.is_pokemon)
        fed = Choice(tuple(kind for kind in kinds if kind in self._fed), pick.needs)
        active = Choice(tuple(kind for kind in kinds if kind not in self._fed), pick.needs)
        choices = (fed, active.that(b.ACTIVE))
        neither = tuple(each.exists._replace(least=0, most=0) for each in choices)
        options = (
            *(Option((each.pick,), (each.exists,)) for each in choices),
            Option((pick,), neither),
        )
        return Step("choose", options=options)

    def _step(self, step: Step) -> list[Step]:
        if step.options:
            options = [
                each._replace(steps=self._steps(each.steps))
                for each in step.options
                if all(self._narrowed(inner) for inner in each.steps if inner.to == "evolved")
            ]
            return [step._replace(options=tuple(options))]
        if _finds(step):
            return [step._replace(cards=self._narrowed(step))]
        if (step.kind, step.source, step.to) != ("move", "hand", "graveyard"):
            return [step]
        one = step._replace(number=1)
        spare = tuple(kind for kind in _kinds(step) if self._cards[kind] not in self._of_use)
        first = Option((one._replace(kind="spend", cards=spare),), (Condition("hand", spare, 1),))
        return [Step("if", options=(first, Option((one,))))] * step.number
