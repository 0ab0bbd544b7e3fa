"""``navalwar play``: one battle, fought by captains or by people."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navalwar.cli.shared import (
    OptionOption,
    PluginOption,
    check_apart,
    check_writable,
    parse_captains,
    parse_options,
    say,
    side_called,
)

if TYPE_CHECKING:
    pass


def play(
    scenario: Annotated[
        str | None, typer.Argument(metavar="SCENARIO", help="A bundled scenario's name, or a file.")
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="The ruleset. Repeat it to fight under each of several."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed, the same battle. Default: 0.")
    ] = None,
    captain: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SIDE=]NAME",
            help="doctrine (the default), aggressive, cautious, search or random. Repeatable.",
        ),
    ] = None,
    human: Annotated[
        list[str] | None,
        typer.Option(metavar="SIDE", help="Command this side yourself. Twice, for two people."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on from a saved battle.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the battle's record.")
    ] = None,
    replay: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a replay for the browser.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the result as JSON, in place of the log.")
    ] = False,
    plugin: PluginOption = None,
    option: OptionOption = None,
) -> None:
    """Fight one battle and print its log, or command a side yourself."""
    plugins, options, rules = plugin or [], parse_options(option), rules or []
    if resume and (scenario or rules or options or seed is not None):
        raise typer.BadParameter("--resume takes no SCENARIO, --rules, --seed or --option.")
    if not resume:
        _require_battle(scenario, rules, plugins)
    if len(rules) > 1 and (human or save):
        raise typer.BadParameter("--human and --save are for one battle: give --rules once.")
    if human and as_json:
        raise typer.BadParameter("--json prints nothing else, so it cannot go with --human.")
    check_apart([save, replay], [scenario or "", str(options.get("tables", "")), *plugins])
    check_apart([replay], [resume or ""])
    check_writable(save, replay)

    from navalwar.captains import play_on
    from navalwar.captains.playing import assign
    from navalwar.cli import log
    from navalwar.engine import Battle

    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # a plugin may print
        if resume:
            battles = [Battle.load(resume, plugins=plugins)]
        else:
            start = partial(Battle, scenario or "", plugins=plugins, options=options)
            battles = [start(name, seed or 0) for name in rules]
        fought = battles[0].scenario
        captains = assign(parse_captains(captain or [], fought), fought)
        if human:
            from navalwar.cli.sitting import sit_down

            people = [side_called(side, fought) for side in human]
            flags = [("--human", side) for side in people]
            flags += [("--captain", name) for name in captain or []]
            flags += [("--plugin", str(path)) for path in plugins]
            battles = [sit_down(battles[0], people, captains, save, resume, flags)]
        else:
            with _waiting():
                battles = [play_on(battle, captains) for battle in battles]
            if save:
                battles[0].save(save)
        records = [battle.record() for battle in battles]
    if replay:
        from navalwar.cli.replay import write_replay

        write_replay(records, replay)
    if as_json:
        results = [log.summary(record) for record in records]
        say(json.dumps(results[0] if len(results) == 1 else {"battles": results}, indent=2))
    elif not human:
        log.tell(records)


def _require_battle(scenario: str | None, rules: Sequence[str], plugins: Sequence[Path]) -> None:
    if not scenario:
        raise typer.BadParameter('give a SCENARIO. "navalwar scenarios" lists the bundled ones.')
    if scenario.lower().endswith(".json"):
        raise typer.BadParameter("a scenario is TOML. To play on from a record, use --resume FILE.")
    if not rules:
        from navalwar.plugins import rulesets

        raise typer.BadParameter(f"give --rules, with one of: {', '.join(rulesets(plugins))}.")


def _waiting() -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status("Fighting")
