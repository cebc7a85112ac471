"""What a spell really costs: its own discounts, and the other ways that it can be cast."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from deckodds.cards.program import FREE, Condition, Cost, Source, Step, Way, Zone
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.numbers import number
from deckodds.tcg.reading.shapes import Found, Shapes
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.counts import NEVER, condition_of, count_of
from deckodds.tcg.rules_text.paying import other_costs
from deckodds.tcg.rules_text.phrases import IDLE, SYMBOLS, kinds_of, mana_cost
from deckodds.tcg.rules_text.setting import Setting


class Payment(NamedTuple):
    """One way to pay for a spell."""

    name: str = ""
    cost: Cost | None = None  # In the place of the printed one.
    off: Cost = FREE  # What is taken off it: some generic mana, and its `less`.
    effect: Effect = Effect()  # What else is paid, and what is needed.
    source: Source = "hand"
    goes: Zone | None = None  # Where even a permanent goes, once it has entered.
    groups: tuple[str, ...] = ()

    def of(self, printed: Cost) -> Cost:
        cost = printed if self.cost is None else self.cost
        generic = max(cost.generic + self.effect.more_mana - self.off.generic, 0)
        return Cost(cost.pips + self.effect.more_pips, generic, self.off.less if generic else ())

    def then(self, effect: Effect) -> "Payment":
        return self._replace(effect=self.effect.then(effect))


@dataclass
class Casting:
    """What the lines about a spell's cost have said."""

    setting: Setting
    others: list[Payment] = field(default_factory=list)
    less: tuple[Condition, ...] = ()
    off: int = 0
    extras: list[Effect] = field(default_factory=lambda: [Effect()])  # One of these is paid too.
    setting_aside: list[Way] = field(default_factory=list)
    dormant: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)  # The other lines.

    @property
    def payments(self) -> list[Payment]:
        return [
            each._replace(
                off=Cost((), each.off.generic + self.off, each.off.less + self.less)
            ).then(extra)
            for each in (Payment("discounted" * bool(self.off)), *self.others)
            for extra in self.extras
        ]


_shape = Shapes[Callable[[Found, Casting], None]]()


@lru_cache(maxsize=1024)
def read_casting(lines: tuple[str, ...], setting: Setting) -> Casting:
    casting = Casting(setting)
    casting.rest = [line for line in lines if not _shape.read(line, casting)]
    return casting


def _waited(turns: int) -> Effect:
    return Effect(needs=(Condition("age", least=turns),))


@_shape(r"~ costs \{(\d)\} less to cast for each (.+)\.")
@_shape(r"~ costs \{(X)\} less to cast, where X is (.+)\.")
def _less_for_each(found: Found, casting: Casting) -> None:
    times = 1 if found[1] == "X" else int(found[1])
    if found[2] in ("opponent you have", "opponent"):
        casting.off += times * casting.setting.opponents
    else:
        casting.less += (count_of(found[2], casting.setting),) * times


@_shape(r"Affinity for (.+)")
def _affinity(found: Found, casting: Casting) -> None:
    casting.less += (Condition("play", kinds_of(found[1])),)


@_shape(r"Undaunted")
def _undaunted(found: Found, casting: Casting) -> None:
    casting.off += casting.setting.opponents


@_shape(r"~ costs \{(\d)\} less to cast if (.+)\.")
def _less_if(found: Found, casting: Casting) -> None:
    if (test := condition_of(found[2], casting.setting)) == NEVER:
        casting.dormant.append(found[0])
    else:
        off, needs = Cost(generic=int(found[1])), Effect(needs=test)
        casting.others.append(Payment("discounted", off=off, effect=needs))


@_shape(r"Delve")
def _delve(found: Found, casting: Casting) -> None:
    cards = Condition("graveyard", most=casting.setting.generic)
    exiling = Step("spend", to="exile", source="graveyard", per=cards)
    effect = Effect((exiling,), (Condition("graveyard", least=1),), (assumed.DELVES_ALL,))
    casting.others.append(Payment("delve", off=Cost(less=(cards,)), effect=effect))


@_shape(r"Convoke|Improvise")
def _convoke(found: Found, casting: Casting) -> None:
    name = found[0].lower()
    helpers = Condition(
        "play", (frozenset({"creature" if name == "convoke" else "artifact", IDLE}),)
    )
    effect = Effect((), (helpers._replace(least=1),), (assumed.HELPERS_TAP,))
    casting.others.append(Payment(name, None, Cost(less=(helpers,)), effect, groups=(name,)))


def _alternatives(name: str, text: str, setting: Setting) -> list[Payment]:
    """The text is some mana, other costs, or both."""
    found = re.fullmatch(rf"(?:pay (?=\{{))?({SYMBOLS})?(?:, | and )?(.*?)\.?", text)
    assert found
    costs = other_costs(found[2], setting) if found[2] else [Effect()]
    return [Payment(name, mana_cost(found[1] or "{0}"), effect=each) for each in costs]


@_shape(
    r"(Evoke|Warp|Madness|Mayhem|Flashback|Harmonize|Escape|Prototype)(?: |—)(.+?)(?: — \d+/\d+)?"
)
def _keyword_cost(found: Found, casting: Casting) -> None:
    name = found[1].lower()
    places: dict[str, tuple[Source, Zone | None]] = {
        "evoke": ("hand", "graveyard"),
        "warp": ("hand", "aside"),
        "prototype": ("hand", None),
        "escape": ("graveyard", None),
        **dict.fromkeys(["madness", "mayhem"], ("discarded", None)),
    }
    source, goes = places.get(name, ("graveyard", "exile"))
    payments = _alternatives(name, found[2], casting.setting)
    casting.others += [each._replace(source=source, goes=goes) for each in payments]
    casting.others += [Payment("after warp", None, FREE, _waited(1), "aside")] * (name == "warp")


@_shape(r"Jump-start|Retrace")
def _discard_to_cast_again(found: Found, casting: Casting) -> None:
    is_once = found[0] != "Retrace"
    (effect,) = other_costs(f"discard a {'' if is_once else 'land '}card", casting.setting)
    goes: Zone | None = "exile" if is_once else None
    casting.others.append(Payment(found[0].lower(), None, FREE, effect, "graveyard", goes))


@_shape(rf"(Plot|Foretell|Suspend (\d+))(?: |—)({SYMBOLS})")
def _for_later(found: Found, casting: Casting) -> None:
    name, cost = found[1].split()[0].lower(), mana_cost(found[3])
    now, later = (Cost(generic=2), cost) if name == "foretell" else (cost, FREE)
    casting.setting_aside.append(Way("ability", cost=now, name=name, goes="aside"))
    waited = _waited(number(found[2] or "one"))
    casting.others.append(Payment(f"after {name}", later, FREE, waited, "aside"))


@_shape(
    r"(?:If (.+), y|Y)ou may (?:cast ~ without paying its|(.+) rather than pay ~'s) mana cost\..*"
)
def _instead_of_mana(found: Found, casting: Casting) -> None:
    test = condition_of(found[1], casting.setting) if found[1] else ()
    if test == NEVER:
        casting.dormant.append(found[0])
        return
    payments = _alternatives("other cost", found[2] or "", casting.setting)
    casting.others += [each.then(Effect(needs=test)) for each in payments]


@_shape(r"(?:Spectacle|Prowl|Freerunning|Ninjutsu|Sneak)[ —].+")
def _in_a_real_game(found: Found, casting: Casting) -> None:
    casting.dormant.append(found[0])


@_shape(r"As an additional cost to cast ~, (?!you may)(.+)\.")
def _additional_cost(found: Found, casting: Casting) -> None:
    costs = other_costs(found[1], casting.setting)
    casting.extras = [extra.then(cost) for extra in casting.extras for cost in costs]
