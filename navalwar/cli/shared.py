"""What the commands share: common options, and printing that keeps users' text as text."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

PluginOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--plugin", metavar="FILE", help="A Python file with a house rule or a ruleset. Repeatable."
    ),
]
OptionOption = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        metavar="NAME=VALUE",
        help="An option of the ruleset, or first, turn_limit, tables or tables.PATH. Repeatable.",
    ),
]

# What a terminal would obey and not show: control codes, less the line feed, and direction marks.
_UNSHOWN = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def parse_value(text: str) -> Any:
    """Return a number, true, false, list or quoted text as TOML reads it, and all else as typed.

    >>> [parse_value(text) for text in ("3", "0.5", "True", "[1, 2]", "Holy League", '"3"')]
    [3, 0.5, True, [1, 2], 'Holy League', '3']
    """
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, int | float | str | list | dict) else text


def parse_options(options: Iterable[str] | None) -> dict[str, Any]:
    """Return the ``NAME=VALUE`` texts of ``--option`` as the ``options`` of a battle."""
    parsed = {}
    for option in options or ():
        name, equals, value = (part.strip() for part in option.partition("="))
        if not (name and equals):
            raise typer.BadParameter(f"{option!r} is not NAME=VALUE.", param_hint="--option")
        parsed[name] = value if name in ("first", "tables") else parse_value(value)
    return parsed


def plain(text: object) -> str:
    """Return text with its control codes spelt out, so that a terminal only shows it."""
    return _UNSHOWN.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "", *, err: bool = False) -> None:
    """Print a line as plain text, on standard error if ``err`` is true."""
    typer.echo(plain(text), err=err)
