"""The deck's cards as players name them: in full, in short, or with a slip of spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from deckodds.model.names import fold
from deckodds.model.wording import listed
from deckodds.question.english.idle import WEIGHTY
from deckodds.question.english.parts import Fact, Noun
from deckodds.question.english.words import slips_for
from deckodds.question.lexer import typed
from deckodds.question.lexicon import Lexicon, forms_of
from deckodds.question.misreadings import COLOURS

_ADJECTIVES = {
    *COLOURS,
    *("colorless", "colourless", "multicolored", "multicoloured", "legendary", "snow"),
}
# Nicknames that share too little with a card's name to be found from it.
_NICKNAMES = {
    "bob": "Dark Confidant",
    "bop": "Birds of Paradise",
    "gary": "Gray Merchant of Asphodel",
    "mom": "Mother of Runes",
    "monkey": "Ragavan, Nimble Pilferer",
    "primetime": "Primeval Titan",
    "roach": 'Maxx "C"',
    "sadrobot": "Solemn Simulacrum",
    "scooze": "Scavenging Ooze",
    "snappy": "Snapcaster Mage",
    "steve": "Sakura-Tribe Elder",
    "trike": "Triskelion",
}
_MOST_MEANINGS = 3  # Of a short name, besides any of them.


def noun_called(word: str, lexicon: Lexicon) -> Noun | Fact:
    """What a word stands for. The lexicon must know it."""
    key, catalog = fold(word), lexicon.catalog
    is_named = bool(catalog.own_meanings(word, "name")) and not catalog.marks(word)
    is_own = is_named or key in catalog.tags
    if catalog.unshuffled_zone(word) and not is_own:
        return Noun(typed(word), "commander" if catalog.is_commander(word) else "card")
    if key in lexicon.definitions:
        return Noun(key if not word.isidentifier() else word, "term")
    if not is_own and (own := lexicon.words.get(key)):
        return Fact(own.name) if own.kind == "condition" else Noun(own.name, "number")
    if not is_own and key in catalog.totals:
        return Noun(key, "number")
    if is_named:
        meaning = catalog.own_meanings(word, "name")[0]
        as_tag = (
            catalog.printed_tag(key) if catalog.data and key in catalog.data.shared_names else None
        )
        is_both = len(catalog.own_meanings(word)) > 1 or (as_tag and as_tag.cards & ~meaning.cards)
        card = Noun(f"{'name:' if is_both else ''}{typed(meaning.label)}", "card", meaning.cards)
        tag = Noun(f"tag:{typed(word)}", "kind", lexicon.cards_of(word))
        return replace(card, others=(tag,)) if is_both else card
    if key == "nonland" and not is_own:
        return Noun("not land", "adjective", lexicon.cards_of(word), is_compound=True)
    names = catalog.same_name(lexicon.cards_of(word))
    if not is_own and len(names) == 1 and key in map(fold, catalog.first(names[0]).name.split()):
        name = catalog.first(names[0]).name
        if key not in (catalog.data.words if catalog.data else ()):
            return Noun(typed(name), "card", names[0], says=name)
    marked = catalog.marked_type(word) or catalog.tags.get(key)
    label = marked.label if marked else word.lower()
    return Noun(typed(label), "adjective" if key in _ADJECTIVES else "kind", lexicon.cards_of(word))


def any_of(nouns: Sequence[Noun]) -> Noun:
    if len(nouns) == 1:
        return nouns[0]
    cards = 0
    for noun in nouns:
        cards |= noun.cards
    test = " or ".join(
        f"({n.test})" if " and " in n.test and n.is_compound else n.test for n in nouns
    )
    return Noun(test, "kind", cards, is_compound=True, spot=nouns[0].spot.through(nouns[-1].spot))


class ShortNames:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        deck = lexicon.catalog.decks[0]
        cards = () if deck.built_in else (*deck.commander, *deck.main)
        self._words = {
            card.name: [fold(word) for word in re.findall(r"[\w'’]+", card.name)] for card in cards
        }

    @cached_property
    def _runs(self) -> dict[str, list[str]]:
        """The names that have each run of words."""
        runs: dict[str, list[str]] = {}
        for name, words in self._words.items():
            ends = [(a, b) for b in range(len(words) + 1) for a in range(max(0, b - 5), b)]
            for key in {"".join(words[a:b]) for a, b in ends}:
                runs.setdefault(key, []).append(name)
        return {key: [name] for key, name in _NICKNAMES.items() if name in self._words} | runs

    def in_part(self, words: Sequence[str]) -> Noun | None:
        """The card whose name has these words in a row."""
        key, tags = "".join(map(fold, words)), self._lexicon.catalog.tags.values()
        kinds = [
            t.label for t in tags if " " in t.label and fold(t.label.split()[-1]) in forms_of(key)
        ]
        if len(kinds) == 1 and isinstance(kind := noun_called(kinds[0], self._lexicon), Noun):
            return replace(kind, says=kinds[0])
        if len(key) < 3 or any(form in WEIGHTY for form in forms_of(key)):
            return None
        found = next((form for form in forms_of(key) if form in self._runs), None)
        return self._one_of(self._runs[found], found) if found else None

    def nearly(self, words: Sequence[str]) -> Noun | Fact | None:
        """The card or the tag for a slip of spelling, for part of a word, or for initials."""
        key, catalog = "".join(map(fold, words)), self._lexicon.catalog
        if any(form in WEIGHTY for form in forms_of(key)):
            return None
        kinds = [*catalog.tags, *(catalog.data.types if catalog.data else ()), *self._lexicon.words]
        for form in forms_of(key):
            for near in slips_for(form, [*kinds, *self._runs])[:1]:
                if near not in kinds:
                    return self._one_of(self._runs[near], near)
                noun = noun_called(near, self._lexicon)
                return replace(noun, says=noun.text if isinstance(noun.text, str) else "")
        stem = key.removesuffix("s")
        known = [*catalog.tags, *(catalog.data.words if catalog.data else ())]
        clipped = [k for k in known if stem[3:] and k.startswith(stem)]
        if len(clipped := [k for k in dict.fromkeys(clipped) if self._lexicon.cards_of(k)]) == 1:
            return replace(noun_called(clipped[0], self._lexicon), says=clipped[0])
        pet = [re.sub("(?:ie|y|o)$", "", key)] if key[4:] else []
        for form in (*forms_of(key), *pet) if len(words) == 1 else ():
            if names := list(self._clipped_to(form)):
                return self._one_of(names, form)
        return None

    def _clipped_to(self, key: str) -> Iterator[str]:
        for name, words in self._words.items():
            starts = key[2:] and any(word.startswith(key) for word in words)
            ends = key[3:] and any(word[3:].endswith(key) for word in words)
            if starts or ends or (key[1:] and key == "".join(word[0] for word in words)):
                yield name

    def _one_of(self, names: list[str], key: str) -> Noun | None:
        """Of several cards, players mean the one whose name starts that way, if there is one."""
        leading = [name for name in names if fold(name).startswith(key)]
        leaders = list(filter(self._lexicon.catalog.is_commander, leading))
        names = next((each for each in (leaders, leading) if len(each) == 1), names)
        found = [(name, noun_called(name, self._lexicon)) for name in names]
        nouns = [replace(noun, says=name) for name, noun in found if isinstance(noun, Noun)]
        if len(nouns) < 2:
            return next(iter(nouns), None)
        shuffled = [noun for noun in nouns if noun.kind == "card"] or nouns[:1]
        every = replace(any_of(shuffled), says=listed([noun.says for noun in shuffled], "or"))
        return replace(every, others=tuple(nouns) if len(nouns) <= _MOST_MEANINGS else ())
