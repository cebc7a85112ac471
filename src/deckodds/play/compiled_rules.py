"""Rules in numbers: classes of card, pieces in play and units of mana, with every word looked up.

Cards that nothing tells apart are one class, and kinds of mana that pay for the same things are one
unit. A piece is a class of card as one of its permanents. Sets of any of these are bit masks.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from deckodds.cards import program as r
from deckodds.cards.ramp import is_ramp
from deckodds.cards.steps import INTO_PLAY, cards_needed, draws, names_permanents, puts_into_play
from deckodds.cards.walking import parts
from deckodds.model.cards import members, union
from deckodds.play.compiled_parts import (
    NOTHING,
    OF_PIECES,
    Action,
    Check,
    Checks,
    Op,
    Piece,
    Price,
    Reaction,
    within,
)
from deckodds.play.useful_ways import kinds_in, useful


class CompiledRules:
    """It serves every deck that has no cards but those with `copies`.

    `signature` is equal for cards that the goal treats alike. A way to play a card is left out if
    it does nothing, unless the card is among `wanted_in_play`.
    """

    def __init__(
        self,
        rules: r.Rules,
        copies: Sequence[int],
        signature: Callable[[int], Hashable],
        wanted_in_play: int = 0,
    ) -> None:
        extras = [*rules.commanders, *rules.targets]
        cards = [*(card for card, count in enumerate(copies) if count), *extras]
        programs = {card: rules.cards.get(card) or r.CardProgram() for card in cards}
        others = (*rules.targets.values(), rules.income, rules.setup)
        self._programs = useful(programs, others, wanted_in_play)
        everything = (*self._programs.values(), *others)
        self._kinds = kinds_in(everything)
        self._pips = sorted({pip for cost in parts(everything, r.Cost) for pip in cost.pips})
        sets = {step.cards for step in parts(everything, r.Step) if isinstance(step.cards, int)}
        sets |= {
            1 << each.card
            for each in parts(others, r.Purchase)
            if each.card is not None and any(c.among == "hand" for c in parts(each, r.Condition))
        }

        groups: dict[Hashable, int] = {}
        for card, program in self._programs.items():
            alone = card if card in extras else None
            key = (alone, signature(card), self._essence(program), *[s >> card & 1 for s in sets])
            groups[key] = groups.get(key, 0) | 1 << card
        self.classes = list(groups.values())
        self._firsts = [next(members(each)) for each in self.classes]
        self.class_of = {card: at for at, each in enumerate(self.classes) for card in members(each)}
        self.commanders = [self._firsts.index(card) for card in rules.commanders]
        self.land_drops = rules.land_drops

        self._permanents = self._list_permanents(rules.setup)
        self._units: dict[Hashable, int] = {}
        self._samples: list[r.Mana] = []  # One kind of mana for each unit.
        self.groups: dict[str, int] = {}  # The place of each group, and of each note.
        self.income(rules)
        made = list(map(self._units_of, range(len(self._permanents))))
        granted = [each.mana for each in parts(everything, r.Grant)]
        for mana in (*granted, *(m for step in parts(everything, r.Step) for m in step.mana)):
            self._unit(mana)  # Every unit must be known before any price.
        self.pieces = [self._piece(at, units) for at, units in enumerate(made)]
        self.setup = _unbarred(self._ops(rules.setup))
        self.units = len(self._samples)
        self.lasting = _mask(mana.lasts for mana in self._samples)
        self.usable = _mask(mana.colours or mana.restricted for mana in self._samples)
        # For each class: the piece that it becomes when a step puts it into play.
        self.piece_of = [self._find(at, self._program(at).permanent) for at in self._all_classes]
        self.ways = [list(self._ways(card)) for card in self._all_classes]
        self.abilities = [list(self._abilities(at)) for at in range(len(self.pieces))]
        self.actions = [action for own in (*self.ways, *self.abilities) for action in own]
        self.targets = {
            self._firsts.index(card): tuple(map(self._purchase, purchases))
            for card, purchases in rules.targets.items()
        }

    def setup_of(self, rules: r.Rules) -> tuple[Op, ...]:
        """Problems that share these rules may be set up differently, as for going second."""
        return self._ops(rules.setup)

    def income(self, rules: r.Rules) -> list[tuple[int, ...]]:
        return [tuple(map(self._unit, turn)) for turn in rules.income]

    @cached_property
    def sought(self) -> int:
        """The classes that some search can find."""
        return union(op.cards or 0 for op in self.all_ops() if op.kind == "search")

    def traits_of(self, piece: int) -> r.Traits:
        return self._permanents[piece][1].traits

    def all_ops(self) -> Iterator[Op]:
        yield from within(self.setup)
        for action in self.actions:
            yield from within(action.ops)
        for piece in self.pieces:
            yield from within(op for each in piece.reactions for op in each.ops)

    def all_actions(self) -> Iterator[Action]:
        """With the options of steps."""
        yield from self.actions
        yield from (each for op in self.all_ops() for each in op.options)

    def all_checks(self) -> Iterator[Check]:
        """Not those within another, nor the counts that steps are multiplied by."""
        for action in self.all_actions():
            yield from action.needs
        for piece in self.pieces:
            yield from piece.untapped_if or ()
        for op in self.all_ops():
            yield from (*(op.untapped_if or ()), *op.needs)
        for price in self.all_prices():
            yield from (*price.less, *price.needs)

    def all_counts(self) -> Iterator[Check]:
        """Every check, with those that `all_checks` leaves out."""
        for check in (*self.all_checks(), *(op.per for op in self.all_ops() if op.per)):
            yield from (check, *check.where)

    def all_prices(self) -> Iterator[Price]:
        yield from (action.price for action in self.all_actions())
        for prices in self.targets.values():
            yield from prices

    @property
    def _all_classes(self) -> range:
        return range(len(self.classes))

    def _program(self, card_class: int) -> r.CardProgram:
        return self._programs[self._firsts[card_class]]

    def _essence(self, value: object) -> Hashable:
        """A part of a program, without what makes no difference in this deck."""
        if isinstance(value, r.Mana):
            return self._abilities_to_pay(value)
        if isinstance(value, r.Way | r.Ability):
            value = value._replace(name="", worth=0)
        if isinstance(value, r.CardProgram | r.Permanent):
            traits = tuple([r.is_of(value.traits, kinds) for kinds in self._kinds])
            return (traits, *map(self._essence, value[1:]))
        return tuple(map(self._essence, value)) if isinstance(value, tuple) else value

    def _abilities_to_pay(self, mana: r.Mana) -> Hashable:
        def pays(colours: str) -> tuple[bool, ...]:
            return (bool(colours), *[not set(pip).isdisjoint(colours) for pip in self._pips])

        return (
            pays(mana.colours),
            mana.restricted and (pays(mana.restricted), mana.only_for),
            mana.lasts,
        )

    def _list_permanents(self, setup: tuple[r.Step, ...]) -> list[tuple[int, r.Permanent]]:
        programs = [self._program(at) for at in self._all_classes]
        found = [
            (at, way.permanent)
            for at, program in enumerate(programs)
            for way in program.ways
            if way.permanent is not None
        ]
        found += [
            (at, program.permanent)
            for at, program in enumerate(programs)
            if any(way.goes in INTO_PLAY for way in program.ways)
        ]
        for step in parts((*programs, setup), r.Step):
            if puts_into_play(step):
                cards = members(self.classes_of(None if names_permanents(step) else step.cards))
                found += [(at, programs[at].permanent) for at in cards]
            found += [(NOTHING, step.creates)] if step.creates else []
        return list(dict.fromkeys(found))

    def _find(self, card_class: int, permanent: r.Permanent | None) -> int:
        key = (card_class, permanent)
        return next((at for at, each in enumerate(self._permanents) if each == key), NOTHING)

    def _unit(self, mana: r.Mana, owner: int = NOTHING) -> int:
        unit = self._units.setdefault((self._abilities_to_pay(mana), owner), len(self._units))
        if unit == len(self._samples):
            self._samples.append(mana)
        return unit

    def classes_of(self, cards: r.Kinds | int | None) -> int:
        if isinstance(cards, int):
            return _mask(cards & each for each in self.classes)
        kinds = r.ANY if cards is None else cards
        return _mask(r.is_of(self._program(at).traits, kinds) for at in self._all_classes)

    def _pieces_of(self, kinds: r.Kinds) -> int:
        return _mask(r.is_of(permanent.traits, kinds) for _, permanent in self._permanents)

    def _group(self, names: Iterable[str]) -> int:
        return union(1 << self.groups.setdefault(name, len(self.groups)) for name in names)

    def _check(self, condition: r.Condition) -> Check:
        among, kinds, least, most, by, where = condition
        if among == "noted":
            return Check(among, self._group(sorted(frozenset().union(*kinds))), least, most)
        look_up = self._pieces_of if among in OF_PIECES else self.classes_of
        check = Check(among, look_up(kinds), least, most, where=self._checks(where))
        if by == "cards":
            return check
        assert by == "total" or len(kinds) <= 8
        sets = [look_up((kind,)) for kind in kinds]
        met = [_mask(each >> at & 1 for each in sets) for at in range(check.counted.bit_length())]
        weights = met if by == "kinds" else map(int.bit_count, met)
        return check._replace(weights=tuple(weights), is_distinct=by == "kinds")

    def _checks(self, test: r.Test) -> Checks:
        return tuple(map(self._check, test))

    def _ops(self, steps: Iterable[r.Step]) -> tuple[Op, ...]:
        return tuple(map(self._op, steps))

    def _op(self, step: r.Step) -> Op:
        cards: int | None
        if names_permanents(step):
            assert isinstance(step.cards, tuple)
            cards = self._pieces_of(step.cards)
            if step.kind == "copy":  # To copy a copier could go on without end.
                cards &= ~_mask(
                    "copy" in {s.kind for s in p.all_steps()} for _, p in self._permanents
                )
        elif step.cards is None and step.kind not in ("search", "deploy"):
            cards = None
        else:
            cards = self.classes_of(step.cards)
        return Op(
            step.kind,
            step.number,
            step.takes,
            cards,
            step.to,
            step.rest,
            step.source,
            units=tuple(map(self._unit, step.mana)),
            per=step.per and self._check(step.per),
            untapped_if=None if step.untapped_if is None else self._checks(step.untapped_if),
            creates=self._find(NOTHING, step.creates),
            needs=self._checks(step.needs),
            options=tuple(self._action(NOTHING, each) for each in step.options),
            note=self._group([step.name] if step.name else []),
        )

    def _units_of(self, piece: int) -> tuple[int, ...]:
        permanent = self._permanents[piece][1]
        if any(ability.taps for ability in permanent.abilities):
            return tuple(self._unit(mana, piece) for mana in permanent.makes or (r.Mana(""),))
        return tuple(map(self._unit, permanent.makes))

    def _piece(self, at: int, units: tuple[int, ...]) -> Piece:
        card, permanent = self._permanents[at]
        takers = _mask(len(each.makes) < 2 for _, each in self._permanents)
        test = permanent.untapped_if
        about = {"permanent": self._pieces_of, "card": self.classes_of}
        return Piece(
            card=card,
            is_land="land" in permanent.traits,
            units=units,
            untapped_if=None if test is None else self._checks(test),
            reactions=tuple(
                Reaction(event, _unbarred(self._ops(steps)), about[r.EVENTS[event].about](kinds))
                for event, steps, kinds in permanent.triggers
            ),
            extra_lands=permanent.extra_lands,
            grants=tuple(
                (self._pieces_of(kinds) & takers, self._unit(mana))
                for kinds, mana in permanent.grants
            ),
        )

    def _price(self, cost: r.Cost, spell: r.Traits | None) -> Price:
        """`spell` has the traits of what is paid for, or is None for an ability."""
        colours = [
            {*mana.colours, *(mana.restricted if _is_for(spell, mana.only_for) else "")}
            for mana in self._samples
        ]
        pips: dict[int, int] = {}
        for pip in cost.pips:
            units = _mask(not each.isdisjoint(pip) for each in colours)
            pips[units] = pips.get(units, 0) + 1
        discounts = [
            (at, sum(less for kinds, less in permanent.discounts if _is_for(spell, kinds)))
            for at, (_, permanent) in enumerate(self._permanents)
        ]
        lowering = tuple(each for each in discounts if each[1] and cost.generic)
        less = self._checks(cost.less)
        return Price(tuple(pips.items()), cost.generic, _mask(colours), lowering, less)

    def _purchase(self, purchase: r.Purchase) -> Price:
        card = NOTHING if purchase.card is None else self.class_of.get(purchase.card, NOTHING)
        needs = self._checks(purchase.needs)
        price = self._price(purchase.cost, purchase.traits)
        return price._replace(needs=needs, card=card) if needs or price.less else price

    def _action(
        self, card: int, play: r.Way | r.Ability | r.Option, spell: r.Traits | None = None
    ) -> Action:
        return Action(
            card=card,
            kind="ability",
            price=self._price(play.cost, spell),
            ops=self._ops(play.steps),
            needs=self._checks(play.needs),
            cards_needed=cards_needed(play.steps),
            draws=draws(play.steps),
        )

    def _ways(self, at: int) -> Iterator[Action]:
        program = self._program(at)
        for way in program.ways:
            action = self._action(at, way, program.traits if way.kind == "spell" else None)
            if way.no_draws:
                action = action._replace(
                    ops=_unbarred(action.ops), draws=draws(r.within(way.steps))
                )
            yield action._replace(
                kind=way.kind,
                enters=self._find(at, way.permanent),
                groups=self._group(way.groups),
                no_draws=way.no_draws,
                from_turn=way.from_turn,
                name=way.name,
                is_ramp=is_ramp(way),
                comes_from=way.source,
                goes=way.goes,
                worth=way.worth,
            )

    def _abilities(self, at: int) -> Iterator[Action]:
        card, permanent = self._permanents[at]
        for each in permanent.abilities:
            yield self._action(card, each)._replace(
                source=at,
                taps=each.taps,
                sacrifices=each.sacrifices,
                name=each.name,
                worth=each.worth,
            )


def _unbarred(ops: tuple[Op, ...]) -> tuple[Op, ...]:
    """With options that `no_draws` neither bars nor minds."""

    def freed(option: Action) -> Action:
        return option._replace(ops=_unbarred(option.ops), draws=False)

    return tuple(op._replace(options=tuple(map(freed, op.options))) for op in ops)


def _is_for(spell: r.Traits | None, kinds: r.Kinds) -> bool:
    return spell is not None and r.is_of(spell, kinds)


def _mask(belongs: Iterable[object]) -> int:
    return sum(1 << at for at, each in enumerate(belongs) if each)
