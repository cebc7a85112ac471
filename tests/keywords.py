"""Writes the types of the commands' keywords, from their options: `python -m tests.keywords`."""

from dataclasses import MISSING
from pathlib import Path

from deckodds import commands
from deckodds.commands.registry import COMMANDS
from deckodds.model.lazy import load
from deckodds.options.request import Request

STUB = Path(commands.__file__).with_name("keywords.pyi")
HEAD = """# Written by `python -m tests.keywords`. None stands for an option that is left out.
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Required, TypedDict

from deckodds.options.values import Cards, DeckLike, File, Number, Span, Texts
"""
# The keywords that choose between a function's overloads. Its "Plain" type has all the others.
CHOOSING = {
    "bridge run": ("lin", "sheet", "only_deals"),
    "poker discard": ("overall",),
    "poker table": ("suits", "ranks"),
}


def keywords(request):
    return {
        name: f"Required[{typed}]" if each.default is MISSING else f"{typed} | None"
        for each in request.options().values()
        for typed in [each.kind.typed]
        for name in (each.name, *each.aliases)
        if not each.positional
    }


def stub():
    written, blocks = {}, [HEAD]

    def write(name, own):
        bases, left = [], dict(own)
        for other, has in sorted(written.items(), key=lambda each: -len(each[1])):
            if has.items() <= own.items() and len(has.keys() & left.keys()) > 1:
                bases.append(other)
                left = {key: typed for key, typed in left.items() if key not in has}
        lines = "".join(f"\n    {key}: {typed}" for key, typed in left.items()) or " ..."
        blocks.append(f"class {name}({', '.join(bases) or 'TypedDict'}, total=False):{lines}\n")
        written[name] = own

    for command, (address, _, is_local) in COMMANDS.items():
        request, name = load(address), command.title().replace(" ", "")
        for base in reversed(request.__mro__[1:]):
            if issubclass(base, Request) and (own := keywords(base)) not in [{}, *written.values()]:
                write(f"_{base.__name__}{len(written)}", own)
        own = keywords(request)
        if command in CHOOSING:
            write(f"Plain{name}", {key: own[key] for key in own if key not in CHOOSING[command]})
        if not is_local:
            write(name, own)
    return "\n".join(blocks)


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
