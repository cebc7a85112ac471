"""A changeling has every creature type, so it is counted among the Goblins of a list."""

import re
from collections.abc import Iterable, Sequence

from deckodds.model.cards import Facts
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.faces import PERMANENTS, Face, faces_of, facts_of

# The keyword in a line of keywords, or the sentence that cards had before there was one.
_CHANGELING = re.compile(
    r"(?im)^(?:[\w ]+, )*changeling(?:,| \(|$)|is every creature type \(even if this card"
)
_BEFORE_A_CREATURE_TYPE = {"creature", "legendary", "snow"}
# Time Lord is left out: a type line is read word by word, and players use lord as a tag.
_CREATURE_TYPES = """
advisor aetherborn alien ally angel antelope ape archer archon armadillo army artificer assassin
assembly-worker astartes atog aurochs avatar azra badger balloon barbarian bard basilisk bat bear
beast beaver beeble beholder berserker bird bison blinkmoth boar bringer brushwagg c'tan camarid
camel capybara caribou carrier cat centaur chimera citizen cleric clown cockatrice construct coward
coyote crab crocodile custodes cyberman cyclops dalek dauthi demigod demon deserter detective devil
dinosaur djinn doctor dog dragon drake dreadnought drix drone druid dryad dwarf echidna efreet egg
elder eldrazi elemental elephant elf elk employee eternal eye faerie ferret fish flagbearer fox
fractal frog fungus gamer gamma gargoyle germ giant giraffe gith glimmer gnoll gnome goat goblin
god golem gorgon graveborn gremlin griffin guest hag halfling hamster harpy hedgehog hellion hero
hippo hippogriff homarid homunculus horror horse human hydra hyena illusion imp incarnation inhuman
inkling inquisitor insect jackal jellyfish juggernaut kangaroo kavu kirin kithkin knight kobold kor
kraken kree lamia lammasu leech lemur leviathan lhurgoyf licid lizard llama lobster manticore
masticore mercenary merfolk metathran minion minotaur mite mole monger mongoose monk monkey moogle
moonfolk mount mouse mutant myr mystic nautilus necron nephilim nightmare nightstalker ninja noble
noggle nomad nymph octopus ogre ooze orb orc orgg otter ouphe ox oyster pangolin peasant pegasus
pentavite performer pest phelddagrif phoenix phyrexian pilot pincher pirate plant platypus
porcupine possum praetor primarch prism processor qu rabbit raccoon ranger rat rebel reflection
reveler rhino rigger robot rogue sable salamander samurai sand saproling satyr scarecrow scientist
scion scorpion scout sculpture seal serf serpent servo shade shaman shapeshifter shark sheep shi'ar
siren skeleton skrull skunk slith sliver sloth slug snail snake soldier soltari sorcerer spawn
specter spellshaper sphinx spider spike spirit splinter sponge squid squirrel starfish surrakar
survivor symbiote tentacle tetravite thalakos thopter thrull tiefling toy treefolk trilobite
triskelavite troll turtle tyranid unicorn utrom vampire varmint vedalken villain volver wall
warlock warrior weasel weird werewolf whale wizard wolf wolverine wombat worm wraith wurm yeti
zombie zonian zubera
""".split()  # noqa: SIM905


def is_changeling(face: Face) -> bool:
    return bool(_CHANGELING.search(face.text))


def creature_types(records: Iterable[Record]) -> frozenset[str]:
    """With any newer type that some cards have."""
    faces = [face for record in records for face in faces_of(record)]
    # Any other permanent would have subtypes of its own.
    own = [face.types for face in faces if face.types & PERMANENTS == {"creature"}]
    return frozenset(_CREATURE_TYPES).union(*own) - _BEFORE_A_CREATURE_TYPE


def facts_in_a_list(records: Sequence[Record | None]) -> list[Facts | None]:
    facts = [facts_of(record) if record else None for record in records]
    changelings = [at for at, r in enumerate(records) if r and any(map(is_changeling, faces_of(r)))]
    types = creature_types(filter(None, records)) if changelings else frozenset()
    for at in changelings:
        if own := facts[at]:
            facts[at] = own._replace(tags=tuple(sorted({*own.tags, *types})))
    return facts
