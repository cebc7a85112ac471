"""Reads a question in English, and writes each thing that it could mean in the formal language.

`words` cuts the text up. `scanning` finds its parts wherever they stand, from the phrasebooks and
the deck's names. `nouns` joins the words that describe one kind of card. `clauses` tells what is
asked from what is known, and `items` gives each count its amount and its time. `writing` writes a
reading. Where players differ it asks a `Choices`, and `reading` runs it once for each choice.

A word is either part of every reading, or in the list of those that change no answer, or refused.
"""
