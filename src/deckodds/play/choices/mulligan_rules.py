"""A player's mulligans: checked against the game, put into numbers, and read back."""

from deckodds.model.deal import size_of
from deckodds.model.errors import OptionError, QuestionError
from deckodds.model.formula import card_sets
from deckodds.model.game import Game
from deckodds.model.option_names import command, flag
from deckodds.model.places import OPENING
from deckodds.model.wording import listed, plural
from deckodds.play.choices.hand_rules import Bottom, read_bottom, read_kept_cards
from deckodds.play.choices.keep_rule import bottom_words
from deckodds.play.choices.ordinary_mulligans import Ordinary, ordinary_mulligans
from deckodds.play.choices.played_cards import PlayedCards
from deckodds.play.choices.playing import BySize, Habit
from deckodds.play.fixed_choices import check_replaceable
from deckodds.play.problem import Mulligans
from deckodds.question.phrases import Phrase
from deckodds.table.posed_question import Posed
from deckodds.table.setting import TableSetting
from deckodds.table.targets import without_targets

_USUAL_MULLIGANS = 2
_REPLACING = ("partial", "bottom")  # Mulligans whose cards cannot come straight back.


def hand_size(table: TableSetting, second: bool) -> int:
    return size_of(table.layout.place(OPENING, second=second))


class MulliganRules:
    def __init__(
        self,
        table: TableSetting,
        habit: Habit,
        cards: PlayedCards,
        definitions: tuple[tuple[str, str], ...],
        *,
        is_risk: bool,
    ) -> None:
        """For a risk, ordinary mulligans settle what the habit leaves open, if they can."""
        self.table, self._game, self.cards = table, table.layout.game, cards
        keep, self._down_to, bottom, keep_cards, is_ordinary = habit
        self.named: list[tuple[str, int]] = []  # The sets of cards that the keep rules name.
        self.assumes = False  # Whether any of them has a word that looks at the rest of the list.
        self._rules = {size: self._rule(text, definitions) for size, text in keep}
        self._check_mulligans()
        self._check_hand_rules(bottom, keep_cards)
        self._bottoms = {size: read_bottom(text, cards.priced) for size, text in bottom}
        self._check_sizes()
        self._kept = None if keep_cards is None else read_kept_cards(keep_cards, table.catalog)
        self._ordinary = None
        if is_ordinary or is_risk:
            hand, effects, is_open = self._hand(False), cards.effect_texts, None not in self._rules
            self._ordinary = ordinary_mulligans(cards.priced, self._game, hand, effects, is_open)
        if is_ordinary and not self._ordinary and None not in self._rules:
            raise OptionError(
                "Ordinary mulligans go by a deck's lands, or by its cards' costs, and this "
                "list does not show them.",
                f"Give a rule of your own, with {flag('keep')}.",
            )

    def _rule(self, text: str, definitions: tuple[tuple[str, str], ...]) -> Phrase:
        table = without_targets(self.table) if self.cards.goldfish else self.table
        posed = Posed([text], table._replace(redraws=False, plays_cards=True), OPENING, definitions)
        question = posed.questions[0]
        elsewhere = [use.spot for use in posed.compiled.places if use.name != OPENING]
        if question.given or elsewhere:
            raise QuestionError(
                f"{flag('keep')} tests the cards seen in an opening hand, and nothing else.",
                "Leave out the place, or the given.",
                question.given_spot or elsewhere[0],
            )
        self.named += posed.compiled.sets
        self.assumes |= bool(posed.compiled.assuming)
        return question.condition

    @property
    def sets(self) -> set[int]:
        """Every set of cards that the rules depend on."""
        sets = card_sets(rule.formula for rule in self._rules.values())
        by_value = [cards for each in self._bottoms.values() for cards in each.by_mana_value]
        return {*sets, *self.of(False).sets, *by_value}

    def _check_mulligans(self) -> None:
        kind, name = self._game.mulligan.kind, self._game.name
        check_can_mulligan(self._game)
        hands = sorted({self._hand(second) for second in (False, True)})
        if self._down_to is not None and self._down_to > hands[-1]:
            message = (
                f"{flag('down_to', self._down_to)} is more than the {hands[-1]} cards of a hand."
            )
            raise OptionError(message, "Give the fewest cards that you would keep.")
        if kind != "london" and self._down_to not in (None, self._game.hand, *hands):
            raise OptionError(
                f"{flag('down_to', self._down_to)}: a mulligan in {name} leaves the hand its size.",
                f"{flag('down_to', hands[0])} allows the mulligan.",
            )

    def _check_sizes(self) -> None:
        hands = sorted({self._hand(second) for second in (False, True)})
        sizes = range(hands[-1] + 1) if self._game.mulligan.kind == "london" else hands
        for name, rules in (("keep", self._rules), ("bottom", self._bottoms)):
            if odd := [size for size in rules if size is not None and size not in sizes]:
                raise OptionError(
                    f"{flag(name)} has a rule for {plural(odd[0], 'card')}, "
                    "but no such hand is ever kept.",
                    f"A hand has {listed(map(str, hands), 'or')} cards.",
                )

    def _check_hand_rules(self, bottom: BySize, keep_cards: str | None) -> None:
        kind, name = self._game.mulligan.kind, self._game.name
        instead = f"Use {flag('keep_cards' if kind == 'partial' else 'keep')}."
        if bottom and kind != "london":
            message = f"{flag('bottom')}: a mulligan in {name} puts no card on the bottom."
            raise OptionError(message, instead)
        if keep_cards is not None and kind != "partial":
            raise OptionError(
                f"{flag('keep_cards')} is for a mulligan of any cards, as in lorcana and "
                "hearthstone. Here, the whole hand goes back.",
                instead if name else f"Add {flag('game', 'lorcana')}, or use {flag('keep')}.",
            )
        if keep_cards is not None:
            check_replaceable(self._hand(True), self.table.layout.pools[0].size)

    def _hand(self, second: bool) -> int:
        return hand_size(self.table, second)

    def _sizes(self, second: bool) -> tuple[int, ...]:
        hand, rule = self._hand(second), self._game.mulligan
        if rule.kind != "london":
            return (hand, hand) if rule.kind == "redraw" else (hand,)
        below_rules = [size - 1 for size in self._rules if size is not None]
        usual = max(0, min([hand - _USUAL_MULLIGANS, *below_rules]))
        fewest = usual if self._down_to is None else self._down_to
        return (hand,) * rule.free + tuple(range(hand, fewest - 1, -1))

    def _smaller_sizes(self, second: bool) -> list[int]:
        return [size for size in self._sizes(second) if size < self._hand(second)]

    def _bottoms_in_use(self, second: bool) -> dict[int, Bottom]:
        own, sizes = self._bottoms, self._smaller_sizes(second)
        return {size: each for size in sizes if (each := own.get(size) or own.get(None))}

    def _rules_in_use(self, second: bool) -> dict[int, Phrase]:
        sizes = self._sizes(second)
        open_ = sizes if self._game.mulligan.kind in _REPLACING else sizes[:-1]
        rules = {size: self._rules.get(size) or self._rules.get(None) for size in open_}
        return {size: rule for size, rule in rules.items() if rule}

    def of(self, second: bool) -> Mulligans:
        sizes, usual = self._sizes(second), self._ordinary or Ordinary("")
        keep = usual.keep()
        rules = {
            size: rule for size in sizes[:-1] if (rule := usual.keep(is_smaller=size < sizes[0]))
        }
        rules |= {size: rule.formula for size, rule in self._rules_in_use(second).items()}
        bottoms = dict.fromkeys(self._smaller_sizes(second), usual.bottom) if usual.bottom else {}
        bottoms |= {size: each.order for size, each in self._bottoms_in_use(second).items()}
        kind = self._game.mulligan.kind
        if kind == "bottom" and not (rules := rules or ({sizes[0]: keep} if keep else {})):
            raise OptionError(
                f"The best mulligan in {self._game.name} cannot be found: the hand goes under the "
                "deck, so what comes next depends on it.",
                f"Say which hands you keep: {command('ask')} with {flag('keep', 'RULE')}.",
            )
        kept = 0 if kind == "bottom" else usual.keep_cards
        return Mulligans(
            sizes=sizes,
            partial=kind in _REPLACING,
            rules=rules,
            bottoms=bottoms,
            keep_cards=self._kept.cards if self._kept else kept,
        )

    def how_to_leave_no_choice(self) -> str:
        """A line to add to a fix."""
        rules = {
            "london": f"{flag('keep')} for every hand, and {flag('bottom')}",
            "partial": flag("keep_cards"),
        }.get(self._game.mulligan.kind, flag("keep"))
        return f"\nOr leave no choice in the mulligans, with {rules}."

    @property
    def leave_a_choice(self) -> bool:
        return any(self.of(second).leave_a_choice for second in (False, True))

    @property
    def words(self) -> str:
        """For a short answer, to follow the question."""
        if self._rules or self._kept:
            return "with your keep rule"
        return "with ordinary mulligans" if self._ordinary else "with the best mulligans for it"

    def lines(self, second: bool, chosen: str) -> list[str]:
        """`chosen` says how the choices that no rule settles are made."""
        rule, sizes, rules = self._game.mulligan, self._sizes(second), self._rules_in_use(second)
        free = f", {'the first' if rule.free == 1 else rule.free} free"
        line = {
            "london": f"London mulligans down to {sizes[-1]}{free if rule.free else ''}",
            "redraw": "one redraw of the whole hand",
            "partial": "one mulligan of any cards",
            "bottom": "one redraw, with the whole hand under the deck",
        }[rule.kind]
        by_rule: dict[str, list[str]] = {}
        for size, each in rules.items():
            by_rule.setdefault(each.bare, []).append(str(size))
        parts = [f"keep {listed(on, 'or')} if the cards seen have {t}" for t, on in by_rule.items()]
        mulligans = self.of(second)
        if (usual := self._ordinary) and not self._kept and None not in self._rules:
            parts.append(f"{'otherwise ' if rules else ''}{usual.words}")
        parts += self._bottom_lines(second)
        if self._kept:
            parts.append(
                f"{'otherwise ' if rules else ''}keep {self._kept.label}; replace the rest"
            )
        has_rules = bool(parts)
        if mulligans.leave_a_choice:
            parts.append(f"every {'other ' if has_rules else ''}choice {chosen}")
        first = f"{line}; opening is the cards kept"
        return [first, *parts] if has_rules else ["; ".join([first, *parts])]

    def _bottom_lines(self, second: bool) -> list[str]:
        own, usual = self._bottoms_in_use(second), self._ordinary
        by_words: dict[str, list[str]] = {}
        for size in self._smaller_sizes(second):
            if size in own:
                words = f"{own[size].words}; otherwise {own[size].ties}"
            elif usual and usual.bottom:
                words = bottom_words(has_helpers=usual.spares_helpers)
            else:
                words = ""
            by_words.setdefault(words, []).append(str(size))
        whose = "to the bottom, keeping {}" if len(by_words) > 1 else "to the bottom"
        return [f"{whose.format(listed(on, 'or'))}: {t}" for t, on in by_words.items() if t]

    def notes(self) -> tuple[str, ...]:
        used = [rule for second in (False, True) for rule in self._rules_in_use(second).values()]
        notes = tuple(
            f"{flag('keep')} {'' if size is None else f'{size}:'}{rule.bare} changed nothing: "
            "no hand that may be sent back is tested by it."
            for size, rule in self._rules.items()
            if not any(rule is each for each in used)
        )
        orders = [each for side in (False, True) for each in self._bottoms_in_use(side).values()]
        for size, order in self._bottoms.items():
            if not any(order is each for each in orders):
                which = flag("bottom") + ("" if size is None else f" for {plural(size, 'card')}")
                notes += (f"{which} changed nothing: no hand that is kept loses a card by it.",)
        return notes


def check_can_mulligan(game: Game) -> None:
    fix = f"Use {command('ask')}, with no {flag('keep')} or {flag('down_to')}."
    if uncounted := game.mulligan.uncounted:
        raise OptionError(
            f"The mulligan of {game.name} cannot be counted: {uncounted}.",
            f"{fix} It gives the chance for a player who keeps every hand.",
        )
    if game.mulligan.kind == "none":
        forced = " The Basic that every hand holds is counted already." if game.redraw else ""
        raise OptionError(f"A player cannot choose to mulligan in {game.name}.{forced}", fix)
