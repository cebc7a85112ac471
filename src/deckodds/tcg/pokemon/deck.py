"""A Pokémon list made ready to play: each card's program, and what is said of it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cached_property

from deckodds.cards.program import CardProgram, Condition, Purchase, Step, Way
from deckodds.cards.steps import INTO_PLAY
from deckodds.model.cards import FILLER, members
from deckodds.model.catalog import Catalog
from deckodds.model.errors import QuestionError
from deckodds.model.game import Game
from deckodds.model.names import did_you_mean, fold
from deckodds.model.option_names import command, escape_marks, flag
from deckodds.model.wording import listed, quoted
from deckodds.tcg.data.pokemon import PokemonData
from deckodds.tcg.pokemon import attacks
from deckodds.tcg.pokemon import board as b
from deckodds.tcg.pokemon.actions import Action
from deckodds.tcg.pokemon.board import Board
from deckodds.tcg.pokemon.focus import Focus
from deckodds.tcg.pokemon.printed import Attack, Printed, printed
from deckodds.tcg.pokemon.programs import Programs, traits_of
from deckodds.tcg.pokemon.texts import CardText, text_of
from deckodds.tcg.reading.card_reading import CardReading
from deckodds.tcg.turn_rules import SUPPORTER

_GET_DATA = f"run {command('cards fetch')} DECK, or give {flag('cards', 'FILE')}"
_RENEW = f"run {command('cards fetch')} DECK to renew it"
_GIVE_PRINTING = f"give its set and number in the list, and then {_GET_DATA}"


class PokemonDeck:
    def __init__(self, catalog: Catalog, game: Game) -> None:
        assert game.redraw
        data = catalog.data if isinstance(catalog.data, PokemonData) else PokemonData()
        self._catalog, basics = catalog, game.redraw.find(catalog)
        self._records = data.records(catalog.cards)
        self.cards = [
            printed(at, card, record, is_basic=bool(basics >> at & 1))
            for at, (card, record) in enumerate(zip(catalog.cards, self._records, strict=True))
        ]
        board = Board(self.cards)
        self._texts = [text_of(card, board) for card in self.cards]
        if stopped := [card for card in self.cards if self._texts[card.number].is_stopped]:
            board = Board(self.cards, stopped)
            self._texts = [text_of(card, board) for card in self.cards]
        self._programs = Programs(board, self._texts)
        self._asked: dict[str, list[tuple[Printed, Attack]]] = {}

    def readings(self) -> list[CardReading]:
        setup = self._programs.setup
        return [
            CardReading(
                self.listed_name(card),
                self._programs.of(card),
                "; ".join(text.words),
                (*text.unread, *self._lacks(card)),
                tuple(text.dormant),
                setup=setup,
            )
            for card, text in zip(self.cards, self._texts, strict=True)
        ]

    def _lacks(self, card: Printed) -> Iterator[str]:
        if not card.is_whole and card.name != FILLER:
            yield "no text" if self._records[card.number] else "no card data"
        elif self._texts[card.number].is_stopped:
            yield from ["a drawback that is not read"] * (card.category != "trainer")
        elif card.is_pokemon and not self.can_be_in_play(card.number):
            yield "nothing in the list that it evolves from"

    def _remedy(self, card: Printed) -> str:
        record = self._records[card.number]
        return _GET_DATA if record is None else _GIVE_PRINTING if "name" in record else _RENEW

    def programs(
        self, own: Mapping[int, Way], counted: int, targets: Sequence[Purchase]
    ) -> dict[int, CardProgram]:
        """For a goal that counts some cards, or -1 for no goal, and has some attacks as targets.

        `own` has the ways that a player's effects give, in the place of those cards' text.
        """
        texts = [
            CardText(supplies=text.supplies, opens_the_game=text.opens_the_game)
            if at in own
            else text
            for at, text in enumerate(self._texts)
        ]
        wanted = [card for card in self.cards if counted >> card.number & 1]
        is_attached = any(card.is_energy or card.kind == "tool" for card in wanted)
        attacking = bool(targets) or is_attached or any(map(_minds_the_table, texts))
        programs = Programs(self._programs.board, texts, attacks=attacking)
        if counted == -1:  # The player builds the whole board, for the main attackers.
            wanted = [card for card in self.cards if card.is_pokemon]
            targets = [
                each for pair in self.attackers for each in attacks.purchases(*pair, programs)
            ]
        if not own:
            return Focus(programs, wanted, targets, has_goal=counted != -1).programs()
        found = {card.number: programs.of(card) for card in self.cards}
        for at, way in own.items():
            found[at] = found[at]._replace(ways=_by_the_rules(way, self.cards[at], programs))
        return found

    def can_be_in_play(self, number: int) -> bool:
        card, board = self.cards[number], self._programs.board
        if self._texts[number].is_stopped:
            return False
        if card.is_pokemon and not card.is_basic:
            return bool(board.earlier_stage(card) or board.basics_under(card))
        return card.is_basic or (card.is_whole and card.kind not in ("item", "supporter"))

    def why_not_in_play(self, number: int) -> QuestionError:
        card = self.cards[number]
        name = quoted(card.name)
        if not card.is_whole:
            message = f"It takes the text of {name} to play it, and there is none."
            return QuestionError(message, f"To get it, {self._remedy(card)}.")
        if self._texts[number].is_stopped:
            message = f"{name} has a drawback that is not read, so it is never played."
            return QuestionError(message, "Ask whether it is drawn: by turn 2.")
        if card.is_pokemon:
            return QuestionError(
                f"Nothing in the list evolves into {name}.", "Add its earlier stage."
            )
        return QuestionError(f"{name} never stays in play.", "Ask whether it is drawn: by turn 2.")

    def purchases(self, argument: str) -> tuple[Purchase, ...]:
        """The ways for `attack(argument)` to hold."""
        self._asked[argument] = pairs = self._attacks_called(argument)
        for card in dict.fromkeys(card for card, _ in pairs):
            if not self.can_be_in_play(card.number):
                raise self.why_not_in_play(card.number)
        found = [each for pair in pairs for each in attacks.purchases(*pair, self._programs)]
        if not found:
            message = f"What limits the attacks of {quoted(argument)} is not read."
            raise QuestionError(message, "Ask whether it is in play.")
        return tuple(dict.fromkeys(found))

    def _attacks_called(self, argument: str) -> list[tuple[Printed, Attack]]:
        """For a Pokémon, an attack, or both with a colon between."""
        name, _, attack = (each.strip("\"' ") for each in argument.rpartition(":"))
        if name and not self._catalog.meanings(argument.strip("\"' ")):
            own = [pair for pair in self._attacks_of(name) if fold(pair[1].name) == fold(attack)]
            if not own:
                names = listed(dict.fromkeys(quoted(a.name) for _, a in self._attacks_of(name)))
                raise QuestionError(
                    f"{quoted(name)} has no attack {quoted(attack)}.", f"It has {names}."
                )
            return own
        return self._attacks_of(argument.strip("\"' "))

    def _attacks_of(self, name: str) -> list[tuple[Printed, Attack]]:
        """Every attack of the cards with a name or a tag, or else those with that name."""
        every = [(card, attack) for card in self.cards for attack in card.attacks]
        named = [pair for pair in every if fold(pair[1].name) == fold(name)]
        meanings = self._catalog.meanings(name)
        if named and not any(fold(each.label) == fold(name) for each in meanings):
            return named
        if len({each.cards for each in meanings}) > 1:
            names = listed([quoted(each.label) for each in meanings], "or")
            raise QuestionError(f"{quoted(name)} could be {names}.", "Spell it in full.")
        if not meanings:
            known = {fold(x.name): x.name for pair in every for x in pair}
            fix = did_you_mean(name, known) or "Name a Pokémon of the list, or one of its attacks."
            raise QuestionError(f"No Pokémon or attack {quoted(name)} in this deck.", fix)
        cards = [self.cards[at] for at in members(meanings[0].cards)]
        for card in cards:
            if not card.is_whole and card.category in ("", "pokemon"):
                raise self.why_not_in_play(card.number)
        if not (found := [pair for pair in every if pair[0] in cards]):
            raise QuestionError(f"{quoted(name)} has no attack.", "Name a Pokémon of the list.")
        return found

    def notes(self, replaced: Container[int]) -> Iterator[str]:
        """`replaced` has the cards that the player has given an effect."""
        for argument, pairs in self._asked.items():
            usable = [attack for _, attack in pairs if attacks.timing_of(attack) is not None]
            if len(ways := {f"{a.name} ({a.cost or 'free'})": a.name for a in usable}) > 1:
                yield escape_marks(
                    f"attack({argument}) holds with the Energy for {listed(ways, 'or', most=6)}. "
                    f'For one of them, write attack("{[*ways.values()][-1]}").'
                )
        lacking = [card for card in self._lacking if card.number not in replaced]
        for remedy in dict.fromkeys(map(self._remedy, lacking)):
            yield f"A card with no text does nothing. To get it, {remedy}."

    @property
    def _lacking(self) -> list[Printed]:
        return [card for card in self.cards if not card.is_whole and card.name != FILLER]

    def check_has_text(self) -> None:
        """Refuse a list with no Trainer read, whose figures would be far too low."""
        lacking = [card for card in self._lacking if not card.is_basic]
        if lacking and not any(card.text for card in self.cards):
            names = listed(dict.fromkeys(quoted(card.name) for card in lacking), most=3)
            raise QuestionError(
                f"Cards are played from their text, and there is none for {escape_marks(names)}.",
                f"To get it, {self._remedy(lacking[0])}.",
            )

    def listed_name(self, card: Printed) -> str:
        return self._catalog.cards[card.number].name

    @cached_property
    def attackers(self) -> list[tuple[Printed, Attack]]:
        """The Pokémon that the deck is built to attack with, each with its main attack."""
        return attacks.main_attackers(self._programs, [card.count for card in self._catalog.cards])


def _minds_the_table(text: CardText) -> bool:
    """Whether finding cards can depend on the Active Pokémon, on Energy, or on an emptied hand."""
    tests = [each.needs for each in text.actions if not each.is_for_attacks]
    tests += [
        rule.where + rule.needs
        for rule in text.rules
        if rule.kind in ("evolves at once", "no abilities")
    ]
    conditions: list[Condition] = [
        c for test in tests for each in test for c in (each, *each.where)
    ]
    return any(
        each.among in ("counters", "attached") or (each.among == "hand" and each.most is not None)
        for each in conditions
    )


def _by_the_rules(way: Way, card: Printed, programs: Programs) -> tuple[Way, ...]:
    """A player's own effect, within the limits of the Bench, of Supporters and of evolving."""

    def limited(step: Step) -> Step:
        return step._replace(needs=(b.BENCH_HAS_ROOM,)) if step.to in INTO_PLAY else step

    way = way._replace(steps=tuple(map(limited, way.steps)), worth=0.1)
    if card.kind == "supporter" and SUPPORTER not in way.groups:
        way = way._replace(groups=(*way.groups, SUPPORTER), needs=programs.supporter_needs(card))
    if way.permanent is None:
        return (way,)
    if own := tuple(programs.ways(card, Action())) if card.is_pokemon else ():
        return tuple(
            way._replace(
                steps=each.steps + way.steps,
                needs=each.needs,
                permanent=each.permanent,
                goes=each.goes,
            )
            for each in own
        )
    return (way._replace(permanent=way.permanent._replace(traits=traits_of(card) - {"pokemon"})),)
