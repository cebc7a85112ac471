"""Rules in numbers: classes of card, pieces in play and units of mana, with every word looked up.

Cards that nothing tells apart are one class, and kinds of mana that pay for the same things are one
unit. A piece is a class of card as one of its permanents. Sets of any of these are bit masks.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from deckodds.cards import program as r
from deckodds.cards.ramp import is_ramp
from deckodds.cards.steps import cards_needed, draws, empties_hand, puts_into_play, takes_permanents
from deckodds.model.cards import members, union

Part = TypeVar("Part")

NOTHING = -1  # In the place of a piece.


class Price(NamedTuple):
    pips: tuple[tuple[int, int], ...]  # The units that can pay a kind of pip, and how many pips.
    generic: int
    payers: int  # The units that can pay any part of it.
    discounts: tuple[tuple[int, int], ...]  # Each piece that lowers `generic`, and by how much.

    @property
    def total(self) -> int:
        return self.generic + sum(count for _, count in self.pips)


class Check(NamedTuple):
    among: Literal["play", "hand", "lands played"]
    counted: int  # Pieces, or classes.
    least: int
    most: int | None


Checks = tuple[Check, ...]


class Op(NamedTuple):
    """A Step, with its words looked up."""

    kind: str
    number: int = 1
    takes: int = 0
    cards: int | None = None  # Classes or, for a step that takes permanents, pieces.
    to: r.Destination = "hand"
    rest: Literal["bottom", "graveyard", "shuffle"] = "bottom"
    units: tuple[int, ...] = ()
    per: int | None = None
    untapped_if: Checks | None = None
    creates: int = NOTHING  # A piece.

    @property
    def step(self) -> r.Step:
        """Enough of the Step to tell its moves."""
        return r.Step(*self[:6])


class Reaction(NamedTuple):
    """A Trigger, with its words looked up."""

    event: str
    ops: tuple[Op, ...]
    about: int  # The pieces, or the classes, that set it off.


class Piece(NamedTuple):
    card: int  # NOTHING, if a step creates it.
    is_land: bool
    units: tuple[int, ...]  # If an ability taps it, these are its own, and there is at least one.
    untapped_if: Checks | None
    reactions: tuple[Reaction, ...]
    extra_lands: int

    def ops_on(self, event: str) -> tuple[Op, ...]:
        return tuple(op for each in self.reactions if each.event == event for op in each.ops)


class Action(NamedTuple):
    """A way to play a card, or an ability of a piece."""

    card: int
    kind: Literal["land", "spell", "ability"]
    price: Price
    ops: tuple[Op, ...]
    needs: Checks
    cards_needed: int
    draws: bool
    source: int = NOTHING  # The piece whose ability it is. Otherwise the card leaves the hand.
    enters: int = NOTHING
    taps: bool = False
    sacrifices: bool = False
    groups: int = 0
    no_draws: bool = False
    from_turn: int = 1
    name: str = ""
    is_ramp: bool = False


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
        self._programs = _useful({card: rules.cards.get(card) for card in cards}, wanted_in_play)
        everything = (*self._programs.values(), *rules.targets.values(), rules.income)
        self._kinds = _kinds_in(everything)
        self._pips = sorted({pip for cost in _parts(everything, r.Cost) for pip in cost.pips})
        sets = {step.cards for step in _parts(everything, r.Step) if isinstance(step.cards, int)}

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

        self._permanents = self._list_permanents()
        self._units: dict[Hashable, int] = {}
        self._samples: list[r.Mana] = []  # One kind of mana for each unit.
        self._groups: dict[str, int] = {}
        self.income(rules)
        self.pieces = [self._piece(at) for at in range(len(self._permanents))]
        for step in _parts(everything, r.Step):  # Every unit must be known before any price.
            for mana in step.mana:
                self._unit(mana)
        self.units = len(self._samples)
        self.lasting = _mask(mana.lasts for mana in self._samples)
        self.usable = _mask(mana.colours or mana.restricted for mana in self._samples)
        # For each class: the piece that it becomes when a step puts it into play.
        self.piece_of = [self._find(at, self._program(at).permanent) for at in self._all_classes]
        self.ways = [list(self._ways(card)) for card in self._all_classes]
        self.abilities = [list(self._abilities(at)) for at in range(len(self.pieces))]
        self.actions = [action for own in (*self.ways, *self.abilities) for action in own]
        self.targets = {
            self._firsts.index(card): tuple(self._price(*each) for each in purchases)
            for card, purchases in rules.targets.items()
        }

    def income(self, rules: r.Rules) -> list[tuple[int, ...]]:
        return [tuple(map(self._unit, turn)) for turn in rules.income]

    @cached_property
    def sought(self) -> int:
        """The classes that some search can find."""
        return union(op.cards or 0 for op in self.all_ops() if op.kind == "search")

    def traits_of(self, piece: int) -> r.Traits:
        return self._permanents[piece][1].traits

    def all_ops(self) -> Iterator[Op]:
        for action in self.actions:
            yield from action.ops
        for piece in self.pieces:
            yield from (op for each in piece.reactions for op in each.ops)

    def all_checks(self) -> Iterator[Check]:
        for action in self.actions:
            yield from action.needs
        for piece in self.pieces:
            yield from piece.untapped_if or ()
        for op in self.all_ops():
            yield from op.untapped_if or ()

    def all_prices(self) -> Iterator[Price]:
        yield from (action.price for action in self.actions)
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
        if isinstance(value, r.Way):
            value = value._replace(name="")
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

    def _list_permanents(self) -> list[tuple[int, r.Permanent]]:
        programs = [self._program(at) for at in self._all_classes]
        found = [
            (at, way.permanent)
            for at, program in enumerate(programs)
            for way in program.ways
            if way.permanent is not None
        ]
        for step in _parts(tuple(programs), r.Step):
            if puts_into_play(step):
                cards = members(self.classes_of(step.cards))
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

    def _checks(self, test: r.Test) -> Checks:
        def counted(condition: r.Condition) -> int:
            look_up = self._pieces_of if condition.among == "play" else self.classes_of
            return look_up(condition.kinds)

        return tuple(Check(each.among, counted(each), each.least, each.most) for each in test)

    def _ops(self, steps: Iterable[r.Step]) -> tuple[Op, ...]:
        return tuple(map(self._op, steps))

    def _op(self, step: r.Step) -> Op:
        cards: int | None
        if takes_permanents(step):
            assert isinstance(step.cards, tuple)
            cards = self._pieces_of(step.cards)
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
            units=tuple(map(self._unit, step.mana)),
            per=None if step.per is None else self._pieces_of(step.per),
            untapped_if=None if step.untapped_if is None else self._checks(step.untapped_if),
            creates=self._find(NOTHING, step.creates),
        )

    def _piece(self, at: int) -> Piece:
        card, permanent = self._permanents[at]
        if any(ability.taps for ability in permanent.abilities):
            units = [self._unit(mana, at) for mana in permanent.makes or (r.Mana(""),)]
        else:
            units = [self._unit(mana) for mana in permanent.makes]
        test = permanent.untapped_if
        about = {"permanent": self._pieces_of, "card": self.classes_of}
        return Piece(
            card=card,
            is_land="land" in permanent.traits,
            units=tuple(units),
            untapped_if=None if test is None else self._checks(test),
            reactions=tuple(
                Reaction(event, self._ops(steps), about[r.EVENTS[event].about](kinds))
                for event, steps, kinds in permanent.triggers
            ),
            extra_lands=permanent.extra_lands,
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
        return Price(tuple(pips.items()), cost.generic, _mask(colours), lowering)

    def _ways(self, at: int) -> Iterator[Action]:
        program = self._program(at)
        for way in program.ways:
            groups = {self._groups.setdefault(name, len(self._groups)) for name in way.groups}
            yield Action(
                card=at,
                kind=way.kind,
                price=self._price(way.cost, program.traits if way.kind == "spell" else None),
                ops=self._ops(way.steps),
                needs=self._checks(way.needs),
                cards_needed=cards_needed(way.steps),
                draws=draws(way.steps),
                enters=self._find(at, way.permanent),
                groups=sum(1 << group for group in groups),
                no_draws=way.no_draws,
                from_turn=way.from_turn,
                name=way.name,
                is_ramp=is_ramp(way),
            )

    def _abilities(self, at: int) -> Iterator[Action]:
        card, permanent = self._permanents[at]
        for ability in permanent.abilities:
            yield Action(
                card=card,
                kind="ability",
                price=self._price(ability.cost, None),
                ops=self._ops(ability.steps),
                needs=self._checks(ability.needs),
                cards_needed=cards_needed(ability.steps),
                draws=draws(ability.steps),
                source=at,
                taps=ability.taps,
                sacrifices=ability.sacrifices,
            )


def minds_the_hand(rules: r.Rules) -> bool:
    """Whether it could ever help just to get a card out of the hand."""
    programs = tuple(rules.cards.values())
    return any(map(empties_hand, _parts(programs, r.Step))) or any(
        each.among != "play" and each.most is not None for each in _parts(programs, r.Condition)
    )


def _is_for(spell: r.Traits | None, kinds: r.Kinds) -> bool:
    return spell is not None and r.is_of(spell, kinds)


def _mask(belongs: Iterable[object]) -> int:
    return sum(1 << at for at, each in enumerate(belongs) if each)


def _parts(value: object, kind: type[Part]) -> Iterator[Part]:
    """Every value of a type within nested tuples, which is what programs are."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, r.CardProgram):
        yield from _parts_of_card(value, cast(Hashable, kind))
    elif isinstance(value, tuple):
        for each in value:
            if each and isinstance(each, tuple):
                yield from _parts(each, kind)


@lru_cache(maxsize=4096)
def _parts_of_card(program: r.CardProgram, kind: Any) -> tuple[Any, ...]:
    """A table compiles the same programs for each of its rows."""
    return tuple(_parts(program.ways, kind))


def _counted_in_play(programs: object) -> list[r.Kinds]:
    """The kinds of permanent that some condition or step looks for."""
    found = [each.kinds for each in _parts(programs, r.Condition) if each.among == "play"]
    for step in _parts(programs, r.Step):
        if step.per is not None:
            found.append(step.per)
        if takes_permanents(step) and isinstance(step.cards, tuple):
            found.append(step.cards)
    return list(dict.fromkeys(found))


def _kinds_in(programs: object) -> list[r.Kinds]:
    found = [r.LANDS, *_counted_in_play(programs)]
    found += [each.kinds for each in _parts(programs, r.Condition)]
    found += [each.cards for each in _parts(programs, r.Step) if isinstance(each.cards, tuple)]
    found += [each.kinds for each in _parts(programs, r.Trigger)]
    found += [each.only_for for each in _parts(programs, r.Mana)]
    found += [kinds for each in _parts(programs, r.Permanent) for kinds, _ in each.discounts]
    return list(dict.fromkeys(found))


def _useful(programs: dict[int, r.CardProgram | None], wanted: int) -> dict[int, r.CardProgram]:
    """The programs, less the ways to play that could change nothing but the size of the hand."""
    ways = [
        way
        for card, each in programs.items()
        for way in (each.ways if each else ())
        if way.steps or way.permanent or wanted >> card & 1
    ]
    triggers = list(_parts(tuple(ways), r.Trigger))
    watched = [each.kinds for each in triggers if r.EVENTS[each.event].about == "card"]
    counted = _counted_in_play(tuple(ways))
    counted += [each.kinds for each in triggers if each.event == "another enters"]

    def matters(way: r.Way, program: r.CardProgram) -> bool:
        permanent = way.permanent
        if way.kind == "spell" and any(r.is_of(program.traits, kinds) for kinds in watched):
            return True
        if way.steps or permanent is None:
            return bool(way.steps) or way.kind == "land"
        # Without this way, a step must still put the card into play as the same thing.
        rest = program._replace(ways=tuple(each for each in program.ways if each is not way))
        return way.kind == "land" or any(
            not each.is_plain or any(r.is_of(each.traits, kinds) for kinds in (r.LANDS, *counted))
            for each in (permanent, rest.permanent)
        )

    found = {}
    for card, program in programs.items():
        program = program or r.CardProgram()
        program = program._replace(ways=tuple(w.without_idle_steps(counted) for w in program.ways))
        ways = [way for way in program.ways if wanted >> card & 1 or matters(way, program)]
        found[card] = program._replace(ways=tuple(ways))
    return found
