"""What each area of the product offers, as addresses: nothing is imported until it is used."""

from collections.abc import Mapping
from typing import NamedTuple


class Command(NamedTuple):
    request: str  # `package.module:Class`
    summary: str
    local: bool = False  # Whether only the machine's own user may run it, and so not over HTTP.


class Area(NamedTuple):
    commands: Mapping[str, Command] = {}
    groups: Mapping[str, str] = {}  # "poker equity" is in the group "poker", which has a summary.
    games: Mapping[str, str] = {}
