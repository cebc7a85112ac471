"""Invented Pokémon cards, in TCGdex's form."""

from deckodds.tcg.pokemon.printed import TYPES

SET = {"id": "inv01", "abbreviation": {"official": "INV"}}
ONCE = "Once during your turn, "
FIND = "reveal it, and put it into your hand. Then, shuffle your deck."
CANDY = (
    "Choose 1 of your Basic {G} Pokémon in play. If you have a Stage 2 card in your hand that "
    "evolves from that Pokémon, put it onto that Pokémon to evolve it, skipping the Stage 1. You "
    "can't use this card during your first turn or on a Pokémon that was put into play this turn."
)


def pokemon(
    name, stage=0, earlier=None, *, hp=60, kind="G", cost="G", retreat=1, ability="", **more
):
    attack = {"name": f"{name} Hit", "cost": [TYPES[each] for each in cost], "damage": hp // 2}
    card = {"name": name, "category": "Pokemon", "hp": hp, "types": [TYPES[kind]], "set": SET}
    card |= {"stage": ("Basic", "Stage1", "Stage2")[stage], "retreat": retreat, "attacks": [attack]}
    card |= {"evolveFrom": earlier} if earlier else {}
    card |= {"abilities": [{"name": "Knack", "effect": ability}]} if ability else {}
    return card | more


def trainer(name, kind, effect):
    return {"name": name, "category": "Trainer", "trainerType": kind, "effect": effect, "set": SET}


def energy(name, effect):
    return {
        "name": name,
        "category": "Energy",
        "energyType": "Normal",
        "effect": effect,
        "set": SET,
    }
