"""A comparison for the terminal."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from navalwar.mechanics.words import counted
from navalwar.study import grids, summary, variants, words

if TYPE_CHECKING:
    from navalwar.study import (
        Comparison,
        Experiment,
        Explanation,
        NumberEffect,
        Result,
        SwitchEffect,
    )

_LONGEST_NAME = 26
_MOST_CAUSES = 3
_MOST_NUMBERS = 5
EXPLAIN = "To learn which plan, rule or guessed number a result hangs on, add --explain."
_OURS = "What is marked “ours” was deduced or designed for navalwar, not by the game's author."


def report_text(comparison: Comparison) -> str:
    """Return the tables and findings as plain text, 80 columns wide."""
    text = io.StringIO()
    console = Console(file=text, width=80, color_system=None, force_jupyter=False)
    for block in blocks(comparison):
        console.print(block)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def subtitle(comparison: Comparison) -> str:
    """Say how the battles were fought."""
    captains = comparison._plan.captains
    if len(names := set(captains.values())) == 1:
        command = f"{names.pop()} captains"
    else:
        command = words.listed(f"{name} for {side}" for side, name in captains.items())
    battles = counted(comparison.battles, "battle")
    if comparison.precision:
        battles = f"win rates to within {comparison.precision:g} points"
    else:
        battles += " a ruleset"
    changes = [f"house rule {name}" for name in comparison._plan.house_rules]
    changes += [f"{name}={value}" for name, value in comparison._plan.options.items()]
    return ", ".join([battles, command, f"seed {comparison.seed}", *changes])


def share(result: Result, count: int) -> tuple[str, str]:
    """Return a share of the battles, and its interval."""
    if not result.finished:
        return "-", ""
    low, high = result.interval(count)
    return words.percent(count / len(result.finished)), f"{100 * low:.0f}-{100 * high:.0f}"


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"


def blocks(comparison: Comparison) -> Iterator[RenderableType]:
    """Yield the tables and findings, for a console to print one after another."""
    findings, results = comparison._findings, comparison.results
    title = f"{comparison.scenario.title}{' (partial)' * comparison.partial}"
    yield Text.assemble(_text(title, "bold"), ": ", _text(subtitle(comparison)))
    yield from _section("Wins, with 95% intervals", _outcomes(results, by_variant=False))
    yield from _section("The mean battle, and ships lost in it", _battles(results))
    warnings = *findings["timeouts"], *findings["engaged"]
    yield from _section("Who wins", *_listed([*findings["winners"], *warnings]))
    yield from _section("The mission", *_listed(findings["missions"]))
    why = list(findings["why"][:1])
    more = len(findings["why"]) - len(why)
    if any("ours)" in detail for finding in why for detail in finding.details):
        why.append(words.Finding(_OURS))
    if more:
        why.append(words.Finding(f"The report describes {counted(more, 'more pair')}."))
    yield from _section("How they differ", *_listed(why))
    yield from _section("Against history", *_listed(findings["history"]))
    for experiment in comparison.experiments:
        if experiment.results and experiment.kind == "grid":
            said = _listed(words.effects(experiment))
            yield from _section(experiment.title, *_grids(experiment), *said)
        elif experiment.results:
            table = _outcomes(experiment.results, by_variant=True)
            said = _listed([*comparison._rules_tried(experiment), *words.effects(experiment)])
            yield from _section(experiment.title, table, "", *said)
    for found in comparison.explanations.values():
        title = f"What moves wins for {found.side} under {found.ruleset}, in points"
        yield from _section(title, *_effects(found))
    yield from _section("Left out", *_listed(findings["left_out"]))
    yield from _section("Faults", *_listed(findings["faults"]))
    closing = [*findings["explained"], *findings["gaps"][: summary.MOST_GAPS], *findings["balance"]]
    yield from _section("In short", *_listed(closing))
    if not (closing or comparison.partial or comparison.errors):
        yield from ("", _text(EXPLAIN))


def grid_rows(
    experiment: Experiment, ruleset: str
) -> tuple[list[str], dict[str, list[Result | None]]]:
    """Lay a grid out with its last parameter across: the headings, and each row by its label."""
    assert experiment._question
    axes, places = list(experiment._question.axes.items()), grids.cells(experiment._question)
    found = {result.variant: result for result in experiment.results if result.ruleset == ruleset}
    rows: dict[str, list[Result | None]] = {}
    for name, place in places.items():
        down = zip(axes[:-1], place, strict=False)
        label = ", ".join(f"{key}={variants.written(values[n])}" for (key, values), n in down)
        rows.setdefault(label, []).append(found.get(name))
    return [axes[-1][0], *map(variants.written, axes[-1][1])], rows


def _grids(experiment: Experiment) -> Iterator[RenderableType]:
    side = next(iter(experiment.results[0].ships))
    for ruleset in dict.fromkeys(result.ruleset for result in experiment.results):
        (across, *values), rows = grid_rows(experiment, ruleset)
        table = _table("", *values)
        for label, results in rows.items():
            cells = (
                share(result, result.wins[side]) if result else ("-", "") for result in results
            )
            table.add_row(
                _text(label), *(f"{part} ({ends})" if ends else part for part, ends in cells)
            )
        yield from (_text(f"{ruleset}: wins for {side}, with {across} across"), table, "")


def _effects(found: Explanation) -> Iterator[Table]:
    table = _table("Change", "Source", "Effect", "Beyond chance", left=(0, 1, 3))
    rows: list[tuple[str, str, NumberEffect | SwitchEffect]] = [
        (f"{n.parameter} from {n.plausible[0]} to {n.plausible[1]}", n.source, n)
        for n in (found._leaders or found.numbers)[:_MOST_NUMBERS]
    ]
    rows += [(s.name, s.kind, s) for s in found.switches if s.effect is not None]
    for name, source, effect in rows:
        figures = words.points(effect).replace(" points", "")
        style, verdict = ("bold", "yes") if effect.significant else ("dim", "no")
        table.add_row(_text(name), source, _text(figures, style), verdict)
    if table.rows:
        yield table


def _text(text: str, style: str = "") -> Text:
    """Users' words are never markup, and their control codes are spelt out."""
    shown = (c if c.isprintable() or c.isspace() else ascii(c)[1:-1] for c in text)
    return Text("".join(" " if c.isspace() and c != "\n" else c for c in shown), style)


def _section(title: str, *parts: RenderableType) -> Iterator[RenderableType]:
    if parts:
        yield from ("", _text(title, "bold"), *parts)


def _listed(findings: Iterable[words.Finding]) -> Iterator[Table]:
    for finding in findings:
        for bullet, text in (("*", finding.text), *(("  -", line) for line in finding.details)):
            grid = Table.grid(padding=(0, 1))
            grid.add_column(no_wrap=True)
            grid.add_column(overflow="fold")
            grid.add_row(bullet, _text(text))
            yield grid


def _table(*headers: str, left: Sequence[int] = (0,)) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, header in enumerate(headers):
        table.add_column(
            _text(header), justify="left" if place in left else "right", overflow="fold"
        )
    return table


def _outcomes(results: Sequence[Result], *, by_variant: bool) -> Table:
    faulty = any(result.errors for result in results)
    uneven = len({result.battles for result in results}) > 1
    extra = ["Errors"] * faulty + ["Battles"] * uneven
    table = _table("Ruleset", *results[0].ships, "Draws", "Time-outs", *extra)
    for place, result in enumerate(results):
        if by_variant and (not place or result.ruleset != results[place - 1].ruleset):
            table.add_row(_text(result.ruleset))
        cells = []
        for count in (*result.wins.values(), result.draws, result.timeouts):
            part, interval = share(result, count)
            gap = "\n" if extra else " "
            cells.append(
                Text.assemble(part, gap, (f"({interval})".rjust(7), "dim")) if interval else part
            )
        counts = [str(result.errors)] * faulty + [str(result.battles)] * uneven
        name = f"  {result.variant}" if by_variant else result.ruleset
        if len(name) > _LONGEST_NAME:  # or the column might fold in the middle of a value
            name = name.replace("=", "\n    =", 1)
        table.add_row(_text(name), *cells, *counts)
    return table


def _battles(results: Sequence[Result]) -> Table:
    fleets = (f"{side}\nof {ships}" for side, ships in results[0].ships.items())
    table = _table("Ruleset", "Turns", "First\nattack", *fleets, "Fit", left=(0, 3, 4, 5))
    for result in results:
        lost = (_losses(result, side) if result.finished else "-" for side in result.ships)
        length = figure(result.mean_turns), figure(result.mean_first_contact)
        table.add_row(_text(result.ruleset), *length, *lost, "\n".join(fit(result)) or "-")
    return table


def _losses(result: Result, side: str) -> Text:
    ranked = list(result.losses[side].items())
    if len(ranked) > _MOST_CAUSES + 1:
        ranked[_MOST_CAUSES:] = [("other", sum(ships for _, ships in ranked[_MOST_CAUSES:]))]
    total = f"{result.total_losses[side]:.1f}"
    lines = [f"{ships:{len(total)}.1f} {cause}" for cause, ships in ranked]
    if len(lines) == 1:
        return _text(lines[0])
    return Text.assemble(f"{total} in all", *(_text(f"\n{line}", "dim") for line in lines))


def fit(result: Result) -> list[str]:
    """Say in a few words how well the ships suit the game, if its muster tells."""
    notes = []
    if result.fits:
        notes.append(counted(result.stand_ins, "stand-in") if result.stand_ins else "native")
    if result.ships_per_piece > 1:
        notes.append(f"{result.ships_per_piece} to a base")
    return notes
