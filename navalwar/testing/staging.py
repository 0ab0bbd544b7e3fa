"""Setting up one position with scripted dice, so that a rule's test is short."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Mapping
from typing import Any

import attrs

from navalwar.dice import Dice
from navalwar.engine import Battle, Board, Decision, Flow, Muster, Pass, Piece, State, Step, step
from navalwar.errors import ScenarioError, did_you_mean
from navalwar.geometry import Sea
from navalwar.hookspecs import hookimpl
from navalwar.scenario import Scenario
from navalwar.wind import Wind

_CALM = Wind(0, 0)


@step
def pause(state: State[Any, Any]) -> Flow:
    """Wait, so that a test can look."""
    yield Decision(state.sides[0], "pause", [Pass("play on")], open=True)


@attrs.frozen
class _Stage:
    muster: Muster

    @hookimpl
    def navalwar_muster(self) -> Muster:
        return self.muster


@attrs.frozen
class _Restage:
    changes: Mapping[str, Mapping[str, Any]] = attrs.field(hash=False)
    opening: tuple[Step, ...]

    @hookimpl(wrapper=True)
    def navalwar_muster(self) -> Generator[None, Muster, Muster]:
        muster = yield
        pieces = {piece.name: piece for piece in muster.pieces}
        for name, fields in self.changes.items():
            if name not in pieces:
                raise ScenarioError(f'No piece "{name}". {did_you_mean(name, pieces)}')
            pieces[name] = attrs.evolve(pieces[name], **fields)
        return attrs.evolve(muster, pieces=pieces.values(), opening=muster.opening + self.opening)


def stage(
    ruleset: str,
    pieces: Iterable[Piece],
    *steps: Step,
    dice: Dice | Iterable[int] | None = None,
    board: Board | None = None,
    wind: Wind = _CALM,
    notes: Iterable[object] = (),
    wait: bool = False,
    turn_limit: int = 30,
    scenario: Mapping[str, Any] | None = None,
    **battle: Any,
) -> Battle:
    """Return a battle of just these pieces, which runs ``steps`` and then pauses.

    At a pause the decision's kind is ``"pause"``, and ``Pass()`` goes on to the first turn.
    With no steps, the first turn starts at once.

    :param pieces: The ruleset's own, of one or two sides. The first one's side moves first.
    :param dice: The faces to roll, in order. By default the dice are seeded.
    :param board: By default, open sea 10,000 units square, at a metre to the unit.
    :param notes: Values to start with, as if given to ``state.keep``.
    :param wait: Pause before the steps too, so that ``odds(Pass())`` gives their odds.
    :param scenario: More keys for the scenario that is made up, such as ``current``.
    :param battle: ``seed``, ``plugins`` and ``options``, as for a battle.
    """
    placed = list(pieces)
    if len(sides := {piece.side for piece in placed}) == 1:
        # A scenario needs two sides, so a lone side gets an enemy that has already left.
        absent = "Red" if "Blue" in sides else "Blue"
        placed.append(
            attrs.evolve(placed[0], name="absent", ships=("absent",), side=absent, status="fled")
        )
    muster = Muster(
        board=board or Board(Sea(10_000, 10_000)),
        pieces=placed,
        turn_limit=turn_limit,
        notes=notes,
        opening=_framed(steps, wait),
    )
    plugins = [*battle.pop("plugins", ()), _Stage(muster)]
    made_up = Scenario.from_dict({**_scenario_of(placed, wind), **(scenario or {})})
    return Battle(made_up, ruleset, dice=dice, plugins=plugins, **battle)


def restage(
    scenario: Scenario | str | os.PathLike[str],
    ruleset: str,
    changes: Mapping[str, Mapping[str, Any]],
    *steps: Step,
    wait: bool = False,
    **battle: Any,
) -> Battle:
    """Like :func:`stage`, but muster a scenario, and change some fields of some pieces by name."""
    plugins = [*battle.pop("plugins", ()), _Restage(changes, _framed(steps, wait))]
    return Battle(scenario, ruleset, plugins=plugins, **battle)


def _framed(steps: tuple[Step, ...], wait: bool) -> tuple[Step, ...]:
    return (*[pause()] * wait, *steps, *[pause()] * bool(steps))


def _scenario_of(pieces: list[Piece], wind: Wind) -> dict[str, Any]:
    fleets: dict[str, list[dict[str, str]]] = {}
    for piece in pieces:
        ships = [{"type": "galley", "name": name} for name in piece.ships]
        fleets.setdefault(piece.side, []).extend(ships)
    line = {"formation": "line-abreast", "heading": 0}
    return {
        "format": 1,
        "title": "Staged position",
        "sea": {"width": 20_000, "height": 20_000},
        "wind": {"from": wind.direction, "knots": wind.knots},
        "sides": [
            {"name": side, "squadrons": [{**line, "at": [10_000, 5_000 * n], "ships": ships}]}
            for n, (side, ships) in enumerate(fleets.items(), 1)
        ],
    }
