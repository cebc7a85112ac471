"""A changeling has every creature type, so it is counted among the Goblins of a list."""

import re
from collections.abc import Sequence

from deckodds.model.cards import Facts
from deckodds.tcg.data.records import Record
from deckodds.tcg.mana.faces import PERMANENTS, faces_of, facts_of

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


def facts_in_a_list(records: Sequence[Record | None]) -> list[Facts | None]:
    """The facts of each card. Changelings also get any newer type that the list has."""
    facts = [facts_of(record) if record else None for record in records]
    faces = [faces_of(record) if record else [] for record in records]
    changelings = [
        at for at, own in enumerate(faces) if any(_CHANGELING.search(f.text) for f in own)
    ]
    if not changelings:
        return facts
    types = set(_CREATURE_TYPES)
    for face in (face for own in faces for face in own):
        if face.types & PERMANENTS == {"creature"}:  # Any other would have subtypes of its own.
            types |= face.types - _BEFORE_A_CREATURE_TYPE
    for at in changelings:
        if own := facts[at]:
            facts[at] = own._replace(tags=tuple(sorted({*own.tags, *types})))
    return facts
