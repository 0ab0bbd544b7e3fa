"""A boat's speed by wind angle and strength, from the tables that routing programs keep."""

from __future__ import annotations

import csv
import math
import os
import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

import attrs

from navalwar.wind.compass import WindError, finite
from navalwar.wind.sailing import PolarCurve

MAX_POLAR_BYTES = 2_000_000

_NUMBER = re.compile(
    r"([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s*(?:°|º|deg|kn|kts?|knots)?"
)
_BLANK = ("", "-", "na", "n/a", "nan", "null")
_COMMENT = re.compile(r'\s*"?(#|!|//|sep=)')
# Certificates add rows for the best course to windward and to leeward, and the speed made good.
_BEST = re.compile(r"(beat|run|gybe|jibe)[ _-]?(twa|angles?|vmg)")


@attrs.frozen
class Polar:
    """A curve for each strength of wind, joined by straight lines."""

    #: Each wind's knots with its curve, from the lightest.
    curves: tuple[tuple[float, PolarCurve], ...]

    def speed(self, angle_off_wind: float, knots: float) -> float:
        """Return knots through the water, on either tack, in a true wind of so many knots.

        Below the lightest wind it falls to nothing in a calm. Above the strongest it holds.
        """
        angle = finite(angle_off_wind, "The angle off the wind")
        if finite(knots, "The wind's knots") < 0:
            raise WindError(f"The wind's knots must be 0 or more, not {knots!r}.")
        above = bisect_right(self.curves, knots, key=lambda entry: entry[0])
        if above == len(self.curves):
            return self.curves[-1][1].speed(angle)
        light, curve = self.curves[above - 1] if above else (0.0, None)
        slow = curve.speed(angle) if curve else 0.0
        strong, curve = self.curves[above]
        return slow + (curve.speed(angle) - slow) * (knots - light) / (strong - light)


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Fault(Exception):
    """Holds a line's number and what is wrong with it."""


def read_polar(path: str | os.PathLike[str]) -> Polar:
    """Read a table with the wind's knots across the top, and an angle at the head of each row.

    :raises WindError: With the file, the line and the cause.
    """
    file = Path(path)
    if "\0" in str(file):
        raise WindError(f"{str(file)!r}: no file has such a name.")
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_POLAR_BYTES + 1)
        if len(content) > MAX_POLAR_BYTES:
            raise WindError(
                f"{file.name}: the file is over the limit of {MAX_POLAR_BYTES:,} bytes."
            )
        return _polar(_table(content.decode("utf-8-sig").splitlines()))
    except OSError as error:
        raise WindError(f"{file}: cannot read the file: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise WindError(f"{file.name}: the text is not UTF-8. Save the file as UTF-8.") from error
    except csv.Error as error:
        raise WindError(f"{file.name}: this is not a table: {error}.") from error
    except _Fault as fault:
        raise WindError(f"{file.name}, line {fault.args[0]}: {fault.args[1]}.") from None


def _table(lines: list[str]) -> list[_Row]:
    """Return the row of winds and all below it. Titles and comments are passed over."""
    kept = [(n, line) for n, line in enumerate(lines, 1) if not _COMMENT.match(line)]
    for start, (number, line) in enumerate(kept):
        separator = next((mark for mark in "\t;," if mark in line), " ")
        corner, *winds = _cells(line, separator) or [""]
        figures = [_NUMBER.fullmatch(cell) for cell in winds]
        titled = separator == " " and "tw" not in corner  # as in "First 40"
        if titled or 2 * sum(map(bool, figures)) <= len(winds):
            continue
        if (figure := _NUMBER.fullmatch(corner)) and _number(figure[1], number):
            raise _Fault(number, r'the table must begin with the winds, as "TWA\TWS;6;8;10"')
        rows = [_Row(n, _cells(text, separator)) for n, text in kept[start:]]
        return [row for row in rows if row.cells]
    raise _Fault(1, r'no line gives the winds, as "TWA\TWS;6;8;10" does')


def _cells(line: str, separator: str) -> list[str]:
    parts = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    cells = [part.strip().casefold() for part in parts]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _number(cell: str, line: int) -> float:
    found = _NUMBER.fullmatch(cell)
    if not found or not 0 <= (number := float(found[1].replace(",", "."))) <= 360:
        raise _Fault(line, f"expected a number from 0 to 360, not {cell[:40]!r}")
    return number


def _polar(table: list[_Row]) -> Polar:
    top, *rows = table
    winds = [_number(cell, top.line) for cell in top.cells[1:]]
    if len(set(winds)) < len(winds):
        raise _Fault(top.line, "a wind is given twice")
    if max(winds) >= 150:
        raise _Fault(top.line, "these are angles. Put the winds across and the angles down")
    read: list[tuple[int, float, dict[float, float]]] = []
    best: dict[tuple[bool, bool], dict[float, float]] = {}
    for line, (head, *cells) in rows:
        if len(cells) > len(winds):
            raise _Fault(line, f"there are {len(cells)} speeds for {len(winds)} winds")
        given = zip(winds, cells, strict=False)
        speeds = {wind: _number(cell, line) for wind, cell in given if cell not in _BLANK}
        if words := _BEST.fullmatch(head):
            best[words[1] == "beat", words[2] == "vmg"] = speeds
        else:
            angle = _number(head, line)
            read.append((line, min(angle, 360 - angle), speeds))
    columns = _columns(winds, read)
    for upwind in (True, False):
        for wind, angle in best.get((upwind, False), {}).items():
            along = abs(math.cos(math.radians(angle)))
            if (good := best.get((upwind, True), {}).get(wind)) and along > 0.1 and angle <= 180:
                columns[wind].setdefault(angle, good / along)
    curves = [(wind, _curve(column)) for wind, column in sorted(columns.items()) if column]
    if not curves:
        raise _Fault(top.line, "no speeds follow this line")
    return Polar(tuple(curves))


def _columns(
    winds: list[float], rows: list[tuple[int, float, dict[float, float]]]
) -> dict[float, dict[float, float]]:
    """Return each wind's speeds by angle.

    A rating office gives each wind's best angles in rows of their own, with 0 for "not given"
    under the other winds. Such a file is known by having those rows for several winds.
    """
    full = (row for row in rows if len(row[2]) == len(winds))
    moving = {line: [wind for wind in speeds if speeds[wind]] for line, _, speeds in full}
    lone = {line: found[0] for line, found in moving.items() if len(found) == 1}
    if len(set(lone.values())) < 2:
        lone = {}
    columns: dict[float, dict[float, float]] = {wind: {} for wind in winds}
    for line, angle, speeds in sorted(rows, key=lambda row: row[0] in lone):
        if line in lone:
            columns[lone[line]].setdefault(angle, speeds[lone[line]])
            continue
        for wind, speed in speeds.items():
            if columns[wind].setdefault(angle, speed) != speed:
                raise _Fault(line, f"{angle:g} degrees off the wind has other speeds above")
    return columns


def _curve(speeds: dict[float, float]) -> PolarCurve:
    """Run a column down to nothing at head to wind, and on unchanged to dead before it."""
    return PolarCurve({0: 0, 180: speeds[max(speeds)]} | speeds)
