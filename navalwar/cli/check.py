"""``navalwar check``: read a scenario, and muster it under each ruleset."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from navalwar.cli.shared import OptionOption, PluginOption, parse_options, say, say_table
from navalwar.errors import NavalwarError

if TYPE_CHECKING:
    from navalwar.engine import Muster
    from navalwar.scenario import Scenario


def check(
    scenario: Annotated[
        str, typer.Argument(metavar="SCENARIO", help="A file, or a bundled scenario's name.")
    ],
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Muster under this ruleset only. Repeatable."),
    ] = None,
    plugin: PluginOption = None,
    option: OptionOption = None,
) -> None:
    """Check a scenario, and show how its ships fit each ruleset."""
    from importlib import metadata

    from navalwar.engine import Battle
    from navalwar.engine.stalemates import stalemates
    from navalwar.plugins import load_scenario, rulesets
    from navalwar.ruleset import cite_all

    plugins, options = plugin or [], parse_options(option)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="navalwar.scenario")  # these are refused below
        read = load_scenario(scenario, plugins)
    known = rulesets(plugins)
    read.check_rulesets([*known, *metadata.entry_points(group="navalwar").names])  # broken or not
    _say_scenario(read)
    names, refused = rules or list(known), []
    for name in names:
        try:
            battle = Battle(read, name, plugins=plugins, options=options)
        except NavalwarError as error:
            refused.append(name)
            say(f"Error under {name}: {error}", err=True)
        else:
            _say_muster(name, battle.muster, battle.ruleset.rules)
            for sentence in stalemates(battle.state):
                say(f"Warning: {cite_all(sentence, battle.ruleset.rules)}")
    if refused:
        raise NavalwarError(f"{read.source} cannot be played under {', '.join(refused)}.")
    say(f"\n{read.source} can be played under {', '.join(names)}.")


def _say_scenario(scenario: Scenario) -> None:
    from navalwar.mechanics.words import counted

    say(scenario.title)
    if scenario.description:
        say(scenario.description)
    say(f"Sea: {scenario.sea.width:,.0f} by {scenario.sea.height:,.0f} m. Wind: {scenario.wind}.")
    for side in scenario.sides:
        ships, squadrons = len(side.ships), len(side.squadrons)
        name = side.name if side.team == side.name else f"{side.name}, of the team {side.team}"
        say(f"{name}: {counted(ships, 'ship')} in {counted(squadrons, 'squadron')}.")
        for objective in side.objectives:
            say(f"  Objective of {objective}.")
        for squadron in side.squadrons:
            late = [f"arrive after {squadron.arrives}"] if squadron.arrives else []
            if squadron.arrives and squadron.arrives.turn:
                late = [f"arrive in {squadron.arrives}"]
            if duties := [*late, *map(str, squadron.orders)]:
                say(f"  {squadron.name}: {', then '.join(duties)}.")


def _say_muster(name: str, muster: Muster, rules: Mapping[str, str]) -> None:
    from navalwar.mechanics.words import counted
    from navalwar.ruleset import cite_all

    board, most = muster.board, muster.ships_per_piece
    each = "one ship each" if most == 1 else f"up to {most} ships each"
    scale = f"1 {board.unit} is {round(board.metres_per_unit, 2):g} m"
    say(f"\n{name}: {counted(len(muster.pieces), 'piece')} of {each}; {scale}.")
    if muster.fits:
        rows = [
            (
                fit.type,
                fit.becomes,
                "native" if fit.native else "approximated",
                cite_all(fit.note, rules),
            )
            for fit in muster.fits
        ]
        say_table(("Type", "Becomes", "Fit", "Note"), rows)
    for remark in muster.remarks:
        say(cite_all(remark, rules))
    for sentence in muster.unhonoured:
        say(f"Not honoured: {cite_all(sentence, rules)}")
