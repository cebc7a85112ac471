# Written by `python -m tests.keywords`. None stands for an option that is left out.
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Required, TypedDict

from deckodds.options.values import Cards, DeckLike, File, Number, Span, Texts

class _DeckOptions0(TypedDict, total=False):
    size: int | None
    tag: Texts | Mapping[str, Cards] | None
    game: str | None
    commander: str | Sequence[str] | None
    cards: File | None
    setup: File | None

class Overview(_DeckOptions0, total=False):
    keep: Texts | Mapping[int, str] | Mapping[int | None, str] | None
    mulligans: bool | None
    html: File | None

class _DealOptions2(_DeckOptions0, total=False):
    hand: int | None
    turn: int | None
    on_the_draw: bool | None
    second: bool | None
    pile: Texts | Mapping[str, int | str | tuple[int, DeckLike]] | None
    hold: Texts | Mapping[str, Cards] | None
    gone: Cards | Sequence[Cards] | None
    replace: bool | None
    no_redraw: bool | None
    let: Texts | Mapping[str, str] | None

class _MulliganOptions3(TypedDict, total=False):
    keep: Texts | Mapping[int, str] | Mapping[int | None, str] | None
    down_to: int | None
    bottom: Texts | None
    keep_cards: Cards | None
    mulligans: bool | None

class _PlayOptions4(_MulliganOptions3, total=False):
    effect: str | Sequence[str] | None
    known_cards: File | None

class _GoldfishOptions5(_PlayOptions4, total=False):
    goldfish: bool | None

class _PolicyOptions6(_DealOptions2, _GoldfishOptions5, total=False): ...

class _WorkerOptions7(TypedDict, total=False):
    workers: int | None
    cluster: str | None
    executor: Executor | None

class _MethodOptions8(_WorkerOptions7, total=False):
    method: str | None
    budget: float | None
    trials: int | None
    precision: Number | None
    seed: int | None

class _BoundOptions9(_MethodOptions8, total=False):
    bound: bool | None

class Ask(_PolicyOptions6, _BoundOptions9, total=False):
    turns: Span | None
    case: Texts | Mapping[str, str] | None

class Draw(TypedDict, total=False):
    size: int | None
    copies: int | None
    hand: int | None
    at_least: int | None
    turn: int | None
    on_the_draw: bool | None
    second: bool | None
    turns: Span | None
    target: Number | None
    game: str | None
    no_redraw: bool | None
    gone: str | None

class Deck(_DeckOptions0, total=False): ...

class Mana(_BoundOptions9, _GoldfishOptions5, _DeckOptions0, total=False):
    on_the_draw: bool | None
    second: bool | None
    hand: int | None
    gone: Cards | Sequence[Cards] | None
    cost: str | None
    lands: int | None

class Goldfish(_MethodOptions8, _PlayOptions4, _DeckOptions0, total=False):
    on_the_draw: bool | None
    second: bool | None
    turns: Span | None
    show: int | None

class Mulligan(_GoldfishOptions5, _MethodOptions8, _DeckOptions0, total=False):
    hand: int | None
    turn: int | None
    on_the_draw: bool | None
    second: bool | None
    pile: Texts | Mapping[str, int | str | tuple[int, DeckLike]] | None
    hold: str | Sequence[str] | None
    gone: Cards | Sequence[Cards] | None
    replace: bool | None
    no_redraw: bool | None
    let: Texts | Mapping[str, str] | None
    card_price: Number | None

class _SearchOptions16(_PolicyOptions6, _MethodOptions8, total=False):
    vary: Texts | Mapping[str, Span | int] | None
    fill: str | None
    target: Number | None
    swaps: bool | None

class Tune(_SearchOptions16, total=False):
    mana_base: bool | None
    candidates: Cards | None

class Compare(_PolicyOptions6, _MethodOptions8, total=False):
    swap: str | Sequence[str] | None
    other: DeckLike | None
    turns: Span | None

class Luck(_DealOptions2, _MulliganOptions3, total=False):
    hits: int | None
    games: int | None
    log: File | None
    detect: Number | None
    power: Number | None
    matters: Number | None
    budget: float | None

class PlainPokerTable(TypedDict, total=False):
    cards: int | None
    decks: int | None
    jokers: int | None
    wild: str | int | Sequence[str | int] | None
    explain: bool | None

class PokerTable(PlainPokerTable, total=False):
    suits: int | Span | None
    ranks: int | Span | None

class _VariantOptions22(TypedDict, total=False):
    variant: str | None
    trips_beat_straight: bool | None

class _BoardOptions23(_VariantOptions22, total=False):
    board: Texts | None
    dead: Texts | None

class PokerEquity(_MethodOptions8, _BoardOptions23, total=False):
    by_hand: bool | None
    next_card: bool | None
    pot: Number | None
    bet: Number | None

class PokerClasses(_BoardOptions23, total=False):
    keep: Texts | None

class PokerOdds(_BoardOptions23, total=False):
    against: File | Sequence[str] | Sequence[File | Sequence[str]] | None
    vs: File | Sequence[str] | Sequence[File | Sequence[str]] | None

class PlainPokerDiscard(TypedDict, total=False):
    paytable: File | Mapping[str, Number] | None
    goal: str | None

class PokerDiscard(PlainPokerDiscard, total=False):
    overall: bool | None

class BridgeTable(TypedDict, total=False): ...

class BridgeSplit(TypedDict, total=False):
    vacant: str | Sequence[int] | None

class BridgeSuit(TypedDict, total=False):
    vacant: str | Sequence[int] | None
    budget: float | None

class _ConditionOptions32(TypedDict, total=False):
    hold: Texts | Mapping[str, str] | None
    let: Texts | Mapping[str, str] | None

class BridgeTricks(_WorkerOptions7, _ConditionOptions32, total=False):
    contract: Required[str]
    declarer: Required[str]
    leads: bool | None
    trials: int | None
    precision: Number | None
    seed: int | None

class BridgeAudit(TypedDict, total=False):
    skip_unreadable: bool | None
    seed: int | None

class _BoardOptions35(TypedDict, total=False):
    lin: bool | None
    sheet: bool | None
    rotate: bool | None

class BridgeDeal(_BoardOptions35, _ConditionOptions32, total=False):
    count: int | None
    seed: int | None
    case: Texts | Mapping[str, str] | None
    mix: Texts | Mapping[str, float | str] | None
    first_board: int | None
    dealer: str | None
    vulnerable: str | None
    pbn: bool | None
    budget: float | None

class PlainBridgeRun(_MethodOptions8, total=False):
    rotate: bool | None
    produce: int | None

class BridgeRun(PlainBridgeRun, _BoardOptions35, total=False):
    only_deals: bool | None
