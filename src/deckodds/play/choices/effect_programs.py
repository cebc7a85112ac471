"""The program of a card that has an effect. Its cost, and how a land enters, come from its data."""

from collections.abc import Callable, Mapping
from functools import cached_property

from deckodds.cards.program import FREE, CardProgram, Cost, Permanent, Purchase, Step, Way
from deckodds.model.cards import members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import DeckOddsError, OptionError
from deckodds.model.game import Game
from deckodds.model.names import fold
from deckodds.model.option_names import flag, marked, switch
from deckodds.model.wording import quoted
from deckodds.play.choices.effect_cards import CardFinder
from deckodds.play.choices.effect_syntax import OWN_GROUP, Effect
from deckodds.tcg.data.magic import MAGIC_GAMES
from deckodds.tcg.mana.costs import read_cost
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.turn_rules import TURN_RULES, TurnRules


class EffectPrograms:
    def __init__(
        self,
        finder: CardFinder,
        catalog: Catalog,
        game: Game,
        entries: Mapping[int, CardReading],
        purchases: Callable[[str], tuple[Purchase, ...]],
        *,
        goldfish: bool,
    ) -> None:
        """`entries` must have what was read of each card before a program is asked for."""
        self._finder, self._cards, self._catalog = finder, finder.catalog.cards, catalog
        self._game, self._entries, self._purchases = game, entries, purchases
        self._goldfish, self._is_magic = goldfish, goldfish and game.name in MAGIC_GAMES
        self._has_income = bool(TURN_RULES.get(game.name or "", TurnRules()).income)

    def check_mana(self, effect: Effect) -> None:
        if effect.cost is None and not effect.makes:
            return
        step = f"The {'makes' if effect.cost is None else 'cost'} step of {quoted(effect.label)}"
        if self._game.name not in (None, *MAGIC_GAMES) and not self._has_income:
            fix = "Leave it out. For a card that is paid with other cards, write discard N."
            raise OptionError(f"{step} is about mana, and {self._game.name} has none.", fix)
        if not self._goldfish:
            fix = f"Add {switch('goldfish')}, or leave the step out: effects are free without it."
            raise OptionError(f"{step} is about mana, which only {flag('goldfish')} plays.", fix)
        if not self._is_magic and not (effect.cost or "0").strip("{}").isdigit():
            message = f"{step} has colours, and costs in {self._game.name} have none."
            raise OptionError(message, "Write a number, like cost 3.")

    def of(self, card: int, effect: Effect) -> CardProgram:
        read = self._entries.get(card, CardReading("")).program
        traits = read.traits or frozenset(map(fold, self._cards[card].tags))
        steps = tuple(
            step._replace(cards=self.lands) if searches_for_a_land(step) else step
            for step in effect.steps
        )
        own = f"effect of {effect.cards}"
        way = Way(
            steps=steps,
            groups=tuple(own if group == OWN_GROUP else group for group in effect.groups),
            no_draws=effect.no_draws,
            from_turn=effect.from_turn or 1,
        )
        land = next((each for each in read.ways if each.kind == "land"), None)
        spells = [each for each in read.ways if each.kind == "spell"]
        if land and not spells:
            cost = self._costs(card, effect)[0] if effect.cost else FREE
            way = way._replace(kind="land", cost=cost, permanent=_as_land(land, traits, effect))
            return CardProgram(traits, (way,))
        if effect.makes and traits & {"instant", "sorcery"} and not effect.stays:
            way = way._replace(steps=(*steps, Step("add", mana=tuple(effect.makes))))
        elif effect.makes or effect.stays:
            must_wait = "creature" in traits
            permanent = Permanent(traits - {"land"}, tuple(effect.makes), None if must_wait else ())
            way = way._replace(permanent=permanent)
        ways = [way._replace(cost=cost) for cost in self._costs(card, effect)]
        return CardProgram(traits, (*ways, land) if land else tuple(ways))

    def _costs(self, card: int, effect: Effect) -> list[Cost]:
        """Each way to pay for a card that has an effect."""
        if effect.cost is not None and (cost := read_cost(effect.cost)):
            return [Cost(each.pips, each.lands - len(each.pips)) for each in cost.payments]
        if not self._goldfish or not (self._is_magic or self._has_income):
            return [FREE]
        name, fix = self._cards[card].name, "Add a cost step to its effect: cost 2, or cost 0."
        unknown = f"With {flag('goldfish')} cards are paid for, and {quoted(name)} has no cost."
        if self._is_magic:
            try:
                return [each.cost for each in self._purchases(f'"{name}"') if not each.needs]
            except DeckOddsError as error:
                raise OptionError(unknown, f"{fix}\n{marked(error.fix)}") from None
        for value, cards in self._catalog.attribute("cost").items():
            if cards >> card & 1 and isinstance(value, int):
                return [Cost(generic=max(value, 0))]
        raise OptionError(unknown, fix)

    @cached_property
    def lands(self) -> int:
        """What `land tapped` and `land to hand` find: basic lands, if the deck has any."""
        lands = basics = 0
        if self._is_magic:
            for card in members(self._catalog.of_deck(0)):
                traits = self._entries[card].program.traits
                lands |= 1 << card if "land" in traits else 0
                basics |= 1 << card if {"basic", "land"} <= traits else 0
        else:
            lands = sum({each.cards for each in self._catalog.meanings("land")[:1]})
            basics = lands & self._finder.called("basic")
        if not lands:
            fix = f"Add #land to their lines, or give {flag('tag', 'land=NAME; NAME')}."
            raise OptionError(f"{flag('effect')} looks for a land, and the list has none.", fix)
        return basics or lands


def searches_for_a_land(step: Step) -> bool:
    return step.kind == "search" and step.cards is None


def _as_land(read: Way, traits: frozenset[str], effect: Effect) -> Permanent | None:
    """A land keeps the way it enters, and its own mana unless the effect gives it some."""
    own = read.permanent or Permanent(traits)
    if effect.makes:
        return Permanent(own.traits, tuple(effect.makes), own.untapped_if)
    for_mana = tuple(a for a in own.abilities if all(step.kind == "add" for step in a.steps))
    if own.makes or for_mana or effect.stays:
        return Permanent(own.traits, own.makes, own.untapped_if, abilities=for_mana)
    return None
