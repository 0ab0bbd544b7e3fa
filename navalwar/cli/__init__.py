"""The ``navalwar`` command. Each command imports the library only when it runs."""

from __future__ import annotations

import io
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from navalwar.cli import chart, check, compare, new_ruleset, play, replay, rules, scenarios, serve
from navalwar.cli.shared import in_command_words, say
from navalwar.errors import NavalwarError
from navalwar.garbage import collected_seldom

__all__ = ["main"]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        say(f"navalwar {metadata.version('navalwar')}")
        raise typer.Exit


@app.callback()
def _navalwar(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play tabletop naval wargames, and compare their rules on one scenario."""


_COMMANDS: list[Callable[..., None]] = [
    compare.compare,
    play.play,
    serve.serve,
    replay.replay,
    rules.rules,
    scenarios.scenarios,
    check.check,
    chart.chart,
    new_ruleset.new_ruleset,
]
for _command in _COMMANDS:
    app.command(short_help=(_command.__doc__ or "").partition("\n")[0])(_command)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    say(f"Warning: {message}", err=True)


def main(args: Sequence[str] | None = None) -> None:
    """Run a command and exit: 1 for a refusal, 2 for wrong usage, 130 for Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot spell
    with warnings.catch_warnings(), collected_seldom():
        warnings.showwarning = _show_warning
        try:
            app(args, prog_name="navalwar")
        except (NavalwarError, OSError) as error:
            say(f"Error: {in_command_words(error)}", err=True)
            sys.exit(1)
