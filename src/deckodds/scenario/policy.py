"""A player's mulligans and effects: checked against the game, read back, and put to a goal."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Literal

from deckodds.cards.program import Purchase
from deckodds.model.deal import size_of
from deckodds.model.errors import OptionError, QuestionError
from deckodds.model.formula import (
    AtLeast,
    Count,
    Formula,
    all_of,
    card_sets,
    leaves,
    negation,
    substituted,
)
from deckodds.model.option_names import command, escape_marks, flag, switch
from deckodds.model.places import IMPLIED, OPENING, spelt
from deckodds.model.results import Reading
from deckodds.model.wording import listed, plural
from deckodds.play.fixed_choices import check_replaceable
from deckodds.play.problem import NOWHERE, Mulligans, Problem, Window
from deckodds.question.binder import PlaceUse
from deckodds.question.phrases import Phrase
from deckodds.scenario.choice_log import ChoiceLog, HandsKept
from deckodds.scenario.habit import Habit
from deckodds.scenario.hand_rules import read_bottom, read_kept_cards
from deckodds.scenario.ordinary_mulligans import Ordinary, ordinary_mulligans
from deckodds.scenario.played_cards import PlayedCards
from deckodds.scenario.playing import Playing
from deckodds.scenario.posed_question import Posed
from deckodds.scenario.setting import TableSetting
from deckodds.scenario.targets import payable, payables, without_targets
from deckodds.solve import Given
from deckodds.tcg.mana.listing import Spell
from deckodds.tcg.mana.vocabulary import castable

_USUAL_MULLIGANS = 2
_REPLACING = ("partial", "bottom")  # Mulligans whose cards cannot come straight back.
_OPENING = Window(0, 0)
LANDS_ALONE = f"{switch('goldfish', on=False)} counts lands alone."
_CASES = (
    "the player makes the first case as likely as it can be; where that leaves a choice, the next"
)

_PLACES_WITH_EFFECTS = (
    '"by turn" counts your hand after these cards are played, and so does "opening" when it is the '
    'only place; otherwise "opening" is the hand that you were dealt'
)
_PLACES_WHEN_GOLDFISHING = (
    '"by turn" counts the cards in hand or in play, and so does "opening" when it is the only place'
)
_ZONES_ARE = (
    '"in play" and "in deck" are counted as the last turn ends; '
    "with no turn, once the opening hand is played"
)
_ZONES: dict[str, Literal["play", "deck"]] = {"in play": "play", "in deck": "deck"}


class Policy:
    def __init__(
        self,
        table: TableSetting,
        habit: Habit | None,
        playing: Playing,
        definitions: tuple[tuple[str, str], ...] = (),
        *,
        tells_hands: bool = False,
    ) -> None:
        """`habit` is None for no mulligans.

        With `tells_hands`, `read_back` adds the mulligan rate and the mean hand.
        """
        self.log, self._tells_hands = ChoiceLog(table.layout.pools[0].copies), tells_hands
        self.table, self._game, self.takes_mulligans = table, table.layout.game, habit is not None
        keep, self._down_to, bottom, keep_cards, is_ordinary = habit or Habit()
        self.avoids = playing.avoids
        self._play_flag = flag("goldfish" if playing.goldfish else "effect")
        flags = {flag("keep"): keep, flag("down_to"): self._down_to is not None}
        flags |= {flag("bottom"): bottom is not None, flag("keep_cards"): keep_cards is not None}
        flags[switch("mulligans")] = self.takes_mulligans
        self.flag = next((flag for flag, given in flags.items() if given), self._play_flag)
        self._check_deal()
        self.cards = PlayedCards(table.catalog, self._game, playing)
        self._last_turn = playing.turn
        self._uses_zones = False  # Whether any goal so far has counted in play, or in deck.
        self._counted = 0  # The cards that the goals so far have counted.
        self.named: list[tuple[str, int]] = []  # The sets of cards that the keep rules name.
        self.assumes = False  # Whether any of them has a word that looks at the rest of the list.
        self._rules = {size: self._rule(text, definitions) for size, text in keep}
        if habit:
            self._check_mulligans()
            self._check_hand_rules(bottom, keep_cards)
        self._bottom = None if bottom is None else read_bottom(bottom, self.cards.priced)
        self._kept = None if keep_cards is None else read_kept_cards(keep_cards, table.catalog)
        self._ordinary = None
        if habit and (is_ordinary or self.avoids):
            self._ordinary = ordinary_mulligans(self.cards.priced, self._game, self._hand(False))
            if is_ordinary and not self._ordinary and None not in self._rules:
                raise OptionError(
                    "Ordinary mulligans go by a deck's lands, or by its cards' costs, and this "
                    "list does not show them.",
                    f"Give a rule of your own, with {flag('keep')}.",
                )

    def _check_deal(self) -> None:
        layout, game = self.table.layout, self._game
        if layout.opening != "opening" or (not game.has_turns and self.takes_mulligans):
            fix = (
                f"Leave out {flag('game', game.name)}."
                if game.name
                else f"Add {flag('hand', 'N')}."
            )
            raise OptionError(f"{self.flag} needs an opening hand, and turns.", fix)
        if layout.pools[0].replace:
            raise OptionError(
                f"{self.flag} does not go with {flag('replace')}.", "Leave one of them out."
            )
        if self.takes_mulligans and any(pile.held and not pile.deck for pile in layout.piles):
            raise OptionError(
                f"{flag('hold')} does not go with {self.flag}: "
                "the cards could be in the first hand, or "
                "in the one that is kept.",
                f"To judge one hand, use {command('mulligan')} with {flag('hold')}.",
            )
        layout.check_fits("opening")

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
        """Every set of cards that the choices depend on, but for the goal's."""
        sets = self.cards.sets | card_sets(rule.formula for rule in self._rules.values())
        mulligans = self.mulligans(False)
        sets |= set(mulligans.sets if mulligans else ())
        return sets | set(self._bottom.by_mana_value if self._bottom else ())

    def _check_mulligans(self) -> None:
        kind, name = self._game.mulligan.kind, self._game.name
        if uncounted := self._game.mulligan.uncounted:
            raise OptionError(
                f"The mulligan of {name} cannot be counted: {uncounted}.",
                f"Use {command('ask')}, with no {flag('keep')} or {flag('down_to')}. "
                "It gives the chance for a player who keeps every hand.",
            )
        if kind == "none":
            forced = (
                " The Basic that every hand holds is counted already." if self._game.redraw else ""
            )
            raise OptionError(
                f"A player cannot choose to mulligan in {name}.{forced}",
                f"Use {command('ask')}, with no {flag('keep')} or {flag('down_to')}.",
            )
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
        sizes = range(hands[-1] + 1) if kind == "london" else hands
        if odd := [size for size in self._rules if size is not None and size not in sizes]:
            raise OptionError(
                f"{flag('keep')} has a rule for {plural(odd[0], 'card')}, "
                "but no such hand is ever kept.",
                f"A hand has {listed(map(str, hands), 'or')} cards.",
            )

    def _check_hand_rules(self, bottom: str | None, keep_cards: str | None) -> None:
        kind, name = self._game.mulligan.kind, self._game.name
        instead = f"Use {flag('keep_cards' if kind == 'partial' else 'keep')}."
        if bottom is not None and kind != "london":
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
        return size_of(self.table.layout.place(OPENING, second=second))

    def _sizes(self, second: bool) -> tuple[int, ...]:
        hand, rule = self._hand(second), self._game.mulligan
        if rule.kind != "london":
            return (hand, hand) if rule.kind == "redraw" else (hand,)
        below_rules = [size - 1 for size in self._rules if size is not None]
        usual = max(0, min([hand - _USUAL_MULLIGANS, *below_rules]))
        fewest = usual if self._down_to is None else self._down_to
        return (hand,) * rule.free + tuple(range(hand, fewest - 1, -1))

    def _shrinks(self, second: bool) -> bool:
        return self._sizes(second)[-1] < self._hand(second)

    def _rules_in_use(self, second: bool) -> dict[int, Phrase]:
        sizes = self._sizes(second)
        open_ = sizes if self._game.mulligan.kind in _REPLACING else sizes[:-1]
        rules = {size: self._rules.get(size) or self._rules.get(None) for size in open_}
        return {size: rule for size, rule in rules.items() if rule}

    def mulligans(self, second: bool) -> Mulligans | None:
        if not self.takes_mulligans:
            return None
        sizes, usual = self._sizes(second), self._ordinary or Ordinary("")
        rules = dict.fromkeys(sizes[:-1], keep) if (keep := usual.keep) else {}
        rules |= {size: rule.formula for size, rule in self._rules_in_use(second).items()}
        bottom = self._bottom.order if self._bottom else usual.bottom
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
            bottom=bottom if self._shrinks(second) else None,
            keep_cards=self._kept.cards if self._kept else kept,
        )

    def problem(
        self, posed: Posed, goal: Formula, given: Given | None, *, second: bool, turn: int = 0
    ) -> Problem:
        """With a condition, the Problem's goal is met only together with it."""
        posed.deal(second=second, turn=turn)  # It refuses places that the deck cannot fill.
        windows = [self._window(use, turn) for use in posed.compiled.places]
        if second and posed.compiled.moves_hand_traps:
            windows.append(Window(0, 1))  # With a turn to play in, the opening hand stays as dealt.
        if swapped_in := self.table.swapped_in:  # The player weighs such hands itself.
            own = posed.questions[0].given
            holds = AtLeast(Count(swapped_in, 0), 1)
            given = Given(all_of([own.formula, holds]) if own else holds, given and given.spot)
        asked = payables([goal, given.condition] if given else [goal])
        if any(window.last for window in windows):  # Nothing has been played from the first hand.
            dealt: dict[Formula, Formula] = {
                leaf: castable(self.table.catalog, leaf.place, str(leaf.spell))
                for leaf in asked
                if windows[leaf.place] == _OPENING
            }
            goal, asked = substituted(goal, dealt), [leaf for leaf in asked if leaf not in dealt]
            given = given and given._replace(condition=substituted(given.condition, dealt))
        for leaf in asked:
            if (use := posed.compiled.places[leaf.place]).name[0].kind != "by turn":
                raise QuestionError(
                    f"With {flag('goldfish')}, what can be paid for depends on the turn.",
                    f"Write castable({escape_marks(str(leaf.spell))}) by turn 3, "
                    f"or give {flag('turn', 3)}.",
                    use.spot,
                )
        # These go by the places that were written: a term may have folded out of the formula.
        conditions = [each.given for each in posed.questions if each.given]
        later = any(place != OPENING for each in conditions for place in each.places)
        self._uses_zones |= posed.uses_zones
        self._counted |= reduce(or_, card_sets([goal]), 0)
        problem = self.problem_of(goal, windows, second=second, turn=turn or self._last_turn)
        if self.avoids and (self.cards or self.chooses_hands()):
            problem = replace(problem, goal=negation(problem.goal), avoids=True)
        if given:
            problem = self._conditioned(problem, given, is_later=later)
        self.log.posed[second, turn] = problem
        return problem

    def problem_of(
        self, goal: Formula, windows: Sequence[Window], *, second: bool, turn: int = 0
    ) -> Problem:
        """Zones are looked at as the last turn ends: `turn`, or any later one that a place has."""
        last = max([window.last for window in windows], default=0)
        if any(window.zone != "held" for window in windows):
            last = max(last, turn)
        if self.cards and not last:  # The opening hand is played as a turn with no draw.
            windows, draws = [window._replace(last=1) for window in windows], [0]
        else:
            windows = [w if w.zone == "held" else w._replace(last=last) for w in windows]
            seen = [self._game.draws_by(each, second=second) for each in range(last + 1)]
            draws = [now - before for before, now in pairwise(seen)]
        goal, targets = self._with_targets_numbered(goal)
        own, held = [pile for pile in self.table.layout.piles if not pile.deck], Counter(self._held)
        for at, card in self.table.layout.fixed_draws.items():
            if at < sum(draws):  # No choice depends on it before then, so it may as well be held.
                self._check_is_not_counted_early(card, goal, windows, at + 1)
                held[card], draws[at] = 1, draws[at] - 1
        return Problem(
            goal=goal,
            windows=tuple(windows),
            hand=self._hand(second) + held.total() - sum(self._held.values()),
            draws=tuple(draws),
            held=dict(held),
            swapped_in=self.table.swapped_in,
            hidden=sum(p.size - sum(p.held.values()) for p in own if p.name != "opening"),
            mulligans=self.mulligans(second),
            rules=self.cards.rules(second=second, turns=len(draws), targets=targets),
        )

    def _check_is_not_counted_early(
        self, card: int, goal: Formula, windows: Sequence[Window], turn: int
    ) -> None:
        """Refuse a goal that counts a card where the turn on which it is drawn matters."""
        for leaf in leaves(goal):
            first, last, _ = windows[leaf.place]
            if (first or last < turn) and any(each >> card & 1 for each in card_sets([leaf])):
                raise QuestionError(
                    f"With {self.flag}, {self.table.catalog.describe(1 << card)} can be counted "
                    f"only by turn {turn} or later.",
                    "Leave it out of the earlier counts.",
                )

    @property
    def _held(self) -> Mapping[int, int]:
        return next(pile.known for pile in self.table.layout.piles if pile.name == "opening")

    def paying_for(self, spell: Spell, turn: int, *, second: bool) -> Problem:
        """The goal `castable(spell) by turn N`. Its one place is that turn."""
        return self.problem_of(payable(spell, 0), [Window(0, turn)], second=second)

    def _with_targets_numbered(
        self, goal: Formula
    ) -> tuple[Formula, dict[int, tuple[Purchase, ...]]]:
        numbers: dict[tuple[Purchase, ...], int] = {}
        counts: dict[Formula, Formula] = {}
        for leaf in payables([goal]):
            purchases = self.cards.purchases(leaf.spell)
            number = numbers.setdefault(purchases, self.cards.first_target + len(numbers))
            counts[leaf] = Count(1 << number, leaf.place)
        targets = {number: purchases for purchases, number in numbers.items()}
        return substituted(goal, counts) if counts else goal, targets

    def _conditioned(self, problem: Problem, given: Given, *, is_later: bool) -> Problem:
        if not problem.mulligans and not is_later:
            return replace(problem, given=given.condition)
        if not problem.mulligans:
            raise QuestionError(
                "When cards are played, what is drawn later depends on the player, so given can "
                "only be about the hand as it is dealt.",
                "Write given ... in opening, or join the condition to the goal with and."
                + (f"\n{LANDS_ALONE}" if self.cards.is_magic else ""),
                given.spot,
            )
        if problem.rules or problem.mulligans.leave_a_choice:
            raise QuestionError(
                "With mulligans, the player's choices change how often this condition holds, so a "
                "chance given it has no single meaning.",
                "Join it to the goal with and, "
                f"or judge one hand: {command('mulligan')} with {flag('hold')}."
                f"{self.how_to_leave_no_choice()}",
                given.spot,
            )
        both = all_of([given.condition, problem.goal])
        return replace(problem, goal=both, within=given.condition)

    def _window(self, use: PlaceUse, row: int) -> Window:
        part, *others = use.name
        turn = part.first or row
        if not others and part.kind == "opening":
            return _OPENING
        if not others and part.kind == "by turn":
            return Window(0, turn) if turn > part.last else _OPENING
        if not others and part.kind in _ZONES and self.cards:
            return Window(0, 0, _ZONES[part.kind])
        if not others and not self.cards and part.kind == "drawn on turn":
            return Window(turn, turn)
        if part.kind in IMPLIED and not self.cards:
            last = turn - (part.kind == "before turn")
            return NOWHERE if turn < part.last else Window(0, last)
        if part.kind in IMPLIED:
            raise QuestionError(
                "This counts on one card being drawn each turn, "
                f"so it does not go with {flag('effect')}.",
                f"Add {switch('goldfish')}, which plays the lands and pays for the cards. "
                "Or count lands and sources: land >= 3 and source(W) >= 2.",
                use.spot,
            )
        where = "A position" if part.kind == "deck" else f'"{spelt(use.name)}"'
        raise QuestionError(
            f"{where} has no single meaning with "
            f"{self._play_flag if self.cards else 'mulligans'}, "
            "where the player's choices move cards.",
            "Count cards in opening, or by turn N.",
            use.spot,
        )

    def how_to_leave_no_choice(self) -> str:
        """A line to add to a fix. It is empty where cards are played, as that is a choice too."""
        if self.cards:
            return ""
        rules = {
            "london": f"{flag('keep')} for every hand, and {flag('bottom')}",
            "partial": flag("keep_cards"),
        }.get(self._game.mulligan.kind, flag("keep"))
        return f"\nOr leave the player no choice, with {rules}."

    def chooses_hands(self) -> bool:
        """Whether the mulligans leave the player any choice."""
        return any(m and m.leave_a_choice for m in map(self.mulligans, (False, True)))

    def read_back(
        self, reading: Reading, *, second: bool = False, bounds: Collection[bool] = ()
    ) -> Reading:
        """A reading, with the choices that were allowed."""
        lines = self.lines(second=second, bounds=bounds)
        mulligans = self.mulligans(second)
        if self._tells_hands and mulligans and (self.log.posed or not mulligans.leave_keeping_open):
            hands, whose = self.hands_kept(second=second, is_simulated=any(bounds))
            lines.append(f"{'' if self.log.is_only_deck else 'as listed, '}{whose}{hands}")
            reading = replace(reading, **hands._asdict())
        trying = [_CASES] if self.log.serves_cases else []
        deal = (*reading.deal, *lines, *trying, *self.cards.assumptions(self._counted))
        return replace(reading, deal=deal, played=self.cards.played, unread=self.cards.unread)

    def hands_kept(self, *, second: bool, is_simulated: bool = False) -> tuple[HandsKept, str]:
        """How the player mulligans, and words for which goal that is, if there were several."""
        mulligans, log = self.mulligans(second), self.log
        assert mulligans
        if not mulligans.leave_keeping_open:
            return log.hands_by_rule(mulligans, self._hand(second), self._held), ""
        if not log.posed:
            problem = min(log.solved, key=lambda each: each.chance.probability).problem
            whose = "playing for the worst row, "
        else:
            turn = 0 if (second, 0) in log.posed else max(turn for _, turn in log.posed)
            problem, side = log.posed[second, turn], "draw" if second else "play"
            whose = f"playing for turn {turn} on the {side}, " if turn else ""
        return log.hands_for(problem, is_simulated=is_simulated), whose

    def lines(self, *, second: bool = False, bounds: Collection[bool] = ()) -> list[str]:
        """`bounds` says of each figure whether it is only that of the simple policy."""
        chosen, played = "is the best for the goal", "as best serves the goal"
        if self.avoids:
            chosen, played = "is made to avoid this", "so as to avoid this"
        elif bounds and all(bounds):
            chosen, played = "follows a simple policy", "by a simple policy"
        elif any(bounds):
            chosen += ", or where simulated, follows a simple policy"
            played += ", or where simulated, by a simple policy"
        lines = self.mulligan_lines(second, chosen) if self.takes_mulligans else []
        if self.cards.goldfish:
            lines.append(f"cards are played {played}, with no opponent")
            lines += [_PLACES_WHEN_GOLDFISHING] if self._counted else []
        elif self.cards:
            lines += [f"effect of {each.label}: {each.explained}" for each in self.cards.effects]
            stay = any(each.stays for each in self.cards.effects)
            leave = "leave the hand unless they stay" if stay else "leave the hand"
            lines += [
                f"effects cost nothing, {leave}, and are played {played}",
                _PLACES_WITH_EFFECTS,
            ]
        return [*lines, _ZONES_ARE] if self._uses_zones else lines

    def mulligan_lines(self, second: bool, chosen: str) -> list[str]:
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
        mulligans = self.mulligans(second)
        if (usual := self._ordinary) and not self._kept and None not in self._rules:
            parts.append(f"{'otherwise ' if rules else ''}{usual.words}")
        if self._bottom and self._shrinks(second):
            parts.append(self._bottom.line)
        elif mulligans and mulligans.bottom:
            parts.append("to the bottom: lands beyond 3, then the dearest spell")
        if self._kept:
            parts.append(
                f"{'otherwise ' if rules else ''}keep {self._kept.label}; replace the rest"
            )
        has_rules = bool(parts)
        if mulligans and mulligans.leave_a_choice:
            parts.append(f"every {'other ' if has_rules else ''}choice {chosen}")
        first = f"{line}; opening is the cards kept"
        return [first, *parts] if has_rules else ["; ".join([first, *parts])]

    def notes(self) -> tuple[str, ...]:
        used = [rule for second in (False, True) for rule in self._rules_in_use(second).values()]
        notes = tuple(
            f"{flag('keep')} {'' if size is None else f'{size}:'}{rule.bare} changed nothing: "
            "no hand that may be sent back is tested by it."
            for size, rule in self._rules.items()
            if not any(rule is each for each in used)
        )
        if self._bottom and not self._shrinks(False) and not self._shrinks(True):
            notes += (f"{flag('bottom')} changed nothing: no hand that is kept loses a card.",)
        return notes
