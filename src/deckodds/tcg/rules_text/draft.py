"""A face of a card while its lines are read, and the permanent that it comes to."""

from collections.abc import Callable
from dataclasses import dataclass, field

from deckodds.cards.program import (
    FREE,
    Ability,
    Cost,
    Grant,
    Kinds,
    Mana,
    Permanent,
    Step,
    Test,
    Traits,
    Trigger,
    Way,
    Zone,
)
from deckodds.tcg.reading.effect import Effect
from deckodds.tcg.reading.shapes import Found, Shapes
from deckodds.tcg.rules_text import assumed
from deckodds.tcg.rules_text.adding import joined, maker_of
from deckodds.tcg.rules_text.phrases import IDLE, MANA_SOURCE
from deckodds.tcg.rules_text.relevance import needs_opponent
from deckodds.tcg.rules_text.setting import BASIC_TYPES, Setting


@dataclass
class Draft:
    traits: Traits
    setting: Setting
    assumes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # The lines that matter, and were not read.
    dormant: list[str] = field(default_factory=list)  # Those that wait for combat or a death.
    is_spoilt: bool = False  # Whether a drawback was not read, so that nothing else may be played.
    # What playing it from the hand takes, beside its mana cost.
    price: Effect = field(default_factory=Effect)
    toll: Cost = FREE
    from_hand: list[Way] = field(default_factory=list)
    on_cycling: tuple[Step, ...] = ()
    goes: Zone = "graveyard"
    setup: tuple[Step, ...] = ()
    # As a permanent.
    untapped_if: Test | None = ()
    has_haste: bool = False
    never_untaps: bool = False
    untaps_itself: bool = False
    chooses_basic_type: bool = False
    abilities: list[Ability] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    chapters: dict[int, tuple[Step, ...]] = field(default_factory=dict)
    extra_lands: int = 0
    discounts: tuple[tuple[Kinds, int], ...] = ()
    grants: tuple[Grant, ...] = ()

    def note(self, effect: Effect) -> None:
        """Keep what is to be said of an effect."""
        self.assumes += effect.assumes
        self.unread += effect.unread
        self.dormant += effect.dormant

    def leave_out(self, text: str, cause: str = "") -> None:
        is_apart = needs_opponent(text) or needs_opponent(cause)
        (self.dormant if is_apart else self.unread).append(text)

    def permanents(self) -> list[Permanent]:
        """What it can enter as: one permanent, or one for each basic type that it may choose."""
        if self.is_spoilt:
            return [Permanent(self.traits)]
        if not self.chooses_basic_type:
            return [self._permanent(self.traits)]
        types = sorted(BASIC_TYPES, key=lambda kind: self.setting.colours.index(BASIC_TYPES[kind]))
        return [self._permanent(self.traits | {kind}) for kind in types]

    def _permanent(self, traits: Traits) -> Permanent:
        own = [Mana(mana) for kind, mana in BASIC_TYPES.items() if {kind, "land"} <= traits]
        abilities = [*(Ability((Step("add", mana=(mana,)),)) for mana in own), *self.abilities]
        abilities = [self._finished(each, traits) for each in abilities]
        abilities = [each for each in abilities if each.steps]
        taps = any(each.taps for each in abilities)
        waits = taps and "creature" in traits and not self.has_haste
        if "land" in traits:
            # A land that only copies others' mana is no source for another such land.
            made = [m for a in abilities if not _copies(a) for s in a.steps for m in s.mana]
            traits |= set(map(maker_of, joined(*[m.colours + m.restricted for m in made])))
        if traits & {"creature", "artifact"} and not taps:
            traits |= {IDLE}
        if any(
            each.taps and not each.sacrifices and each.steps[0].mana and not each.cost.total
            for each in abilities
        ):
            traits |= {MANA_SOURCE}
        makes, others = _split(abilities)
        if self.never_untaps and taps:
            self.assumes.append(assumed.USED_ONCE)
        return Permanent(
            traits=traits,
            makes=makes,
            untapped_if=None if waits else self.untapped_if,
            abilities=others,
            triggers=tuple(
                each for each in self.triggers if each.steps and not self._is_inlined(each)
            ),
            extra_lands=self.extra_lands,
            discounts=self.discounts,
            grants=self.grants,
        )

    def _is_inlined(self, trigger: Trigger) -> bool:
        """Whether it is played as part of the ability that sacrifices its permanent."""
        return trigger.event == "dies" and any(each.sacrifices for each in self.abilities)

    def _finished(self, ability: Ability, traits: Traits) -> Ability:
        on_death = [step for each in self.triggers if self._is_inlined(each) for step in each.steps]
        steps = (*(on_death if ability.sacrifices else ()), *ability.steps)
        if "snow" in traits:
            steps = tuple(step._replace(mana=tuple(map(_snow, step.mana))) for step in steps)
        is_last_use = ability.sacrifices or (self.never_untaps and ability.taps)
        return ability._replace(steps=steps, sacrifices=is_last_use)


# The shapes of whole lines. Each adds what it reads to a draft.
line = Shapes[Callable[[Found, Draft], None]]()


def _snow(mana: Mana) -> Mana:
    return mana._replace(colours=joined(mana.colours, "S")) if mana.colours else mana


def _copies(ability: Ability) -> bool:
    traits = [trait for each in ability.needs for kind in each.kinds for trait in kind]
    return any(trait.startswith(maker_of("")) for trait in traits)


def _split(abilities: list[Ability]) -> tuple[tuple[Mana, ...], tuple[Ability, ...]]:
    """The most mana that a tap alone gives, and the abilities that do something else."""
    plain: list[tuple[Mana, ...]] = []
    others = []
    for ability in abilities:
        mana = ability.steps[0].mana
        if ability == Ability((Step("add", mana=mana),)) and not any(m.lasts for m in mana):
            plain.append(mana)
        else:
            others.append(ability)
    singles = [mana[0] for mana in plain if len(mana) == 1]
    colours = joined(*[mana.colours for mana in singles])
    limited: dict[Kinds, str] = {}
    for each in singles:
        if each.restricted:
            limited[each.only_for] = joined(limited.get(each.only_for, ""), each.restricted)
    choices = sorted([mana for mana in plain if len(mana) > 1], key=len, reverse=True)
    choices += [(Mana(colours, more, kinds),) for kinds, more in limited.items()]
    choices += [(Mana(colours),)] if colours and not limited else []
    rest = [Ability((Step("add", mana=mana),)) for mana in choices[1:]]
    return (choices[0] if choices else ()), (*rest, *others)
