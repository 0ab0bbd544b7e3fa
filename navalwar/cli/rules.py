"""``navalwar rules``: the installed games, or all about one."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated

import typer

from navalwar.cli.shared import PluginOption, say, say_table

if TYPE_CHECKING:
    from navalwar.ruleset import Ruleset

_GEOMETRY = {"hex": "hexes", "table": "measured table"}


def rules(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="The ruleset to describe.")
    ] = None,
    tables: Annotated[
        bool, typer.Option("--tables", help="Print its tables, with each number's source.")
    ] = False,
    plugin: PluginOption = None,
) -> None:
    """List the rulesets, or give one's rules, options and scenarios, with any house rules'."""
    from navalwar import plugins
    from navalwar.table_markdown import markdown_of
    from navalwar.tables import house_document, tables_markdown

    given = plugins.load_plugins(plugin or ())
    house = [plugins.declared(one) for one in given if plugins.describe(one) is None]
    plugins.make_manager(given)  # refuses a misspelt declaration
    if name is None:
        if tables:
            raise typer.BadParameter("--tables needs the NAME of a ruleset.")
        found = plugins.rulesets(given).values()
        rows = [(one.name, one.title, one.period, _GEOMETRY[one.geometry]) for one in found]
        say_table(("Name", "Title", "Period", "Played on"), rows)
    else:
        ruleset = plugins.amended(plugins.find_ruleset(name, given)[1], house)
        if not tables:
            _describe(ruleset)
        else:
            own = ruleset.tables
            say(tables_markdown(own[0]) if own else f"{ruleset.title} has no tables.")
    for one in house:
        say()
        say(f"House rule: {one.name}" + (f" ({one.title})" if one.title else ""))
        if tables and one.tables:
            say()
            say(markdown_of(house_document(one.name, one.tables), 3))


def _describe(ruleset: Ruleset) -> None:
    from navalwar.ruleset import Rule, cite, cite_all
    from navalwar.terminal.log import OURS

    own = sorted(ruleset.scenarios.glob("*.toml")) if ruleset.scenarios else []
    say(f"{ruleset.title} ({ruleset.name})")
    for label, fact in [
        ("Credit", ruleset.credit),
        ("Period", ruleset.period),
        ("Played on", _GEOMETRY[ruleset.geometry]),
        ("Own scenarios", ", ".join(path.stem for path in own)),
    ]:
        if fact:
            say(f"{label}: {fact}")
    if ruleset.rules:
        say()
        rows = [
            (cite(rule, ruleset.rules), words.source if isinstance(words, Rule) else "", words)
            for rule, words in ruleset.rules.items()
        ]
        say_table(("Rule", "Source", "Subject"), rows)
        if any(isinstance(words, Rule) and words.ours for words in ruleset.rules.values()):
            say(OURS)
    if ruleset.options:
        say()
        say_table(
            ("Option", "Default", "Choices", "Meaning"),
            [
                (
                    one.name,
                    _typed(one.default),
                    ", ".join(map(_typed, one.choices)),
                    cite_all(one.help, ruleset.rules),
                )
                for one in ruleset.options
            ],
        )


def _typed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)
