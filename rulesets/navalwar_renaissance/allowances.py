"""How far and how sharply a ship or a group may move (REN-4, REN-9 to REN-11, REN-28)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from navalwar import hookimpl
from navalwar.engine import Refusal, cached, outside
from navalwar.geometry import (
    more_than,
)
from navalwar.mechanics.steering import Quarter, quarter_of
from navalwar_renaissance.fleet import Craft, Game, Seaway

#: Each leg is a distance, and the turn that is made half way along it.
Legs = tuple[tuple[float, float], ...]
_MOST_LEGS = 100


def quarter(state: Game, heading: float) -> Quarter:
    """Say where the wind is for a ship on a heading (REN-45)."""
    return quarter_of(state.wind.angle_off(heading), state.tables.weather.quarter_degrees)


@hookimpl
def navalwar_allowance(state: Game, piece: Craft) -> float:
    """Give the paces that she may go from her present heading (REN-4, REN-10, REN-31)."""
    tables, knots = state.tables, state.wind.knots
    sky = "windy" if knots < tables.weather.very_windy_knots else "very_windy"
    sky = "calm" if knots < tables.weather.calm_below_knots else sky
    row, rules = tables.classes[piece.kind], tables.movement
    paces = row.good
    if piece.drive != "steam":
        goings = tables.going["sail" if piece.drive == "sail" else f"oar_{sky}"]
        paces = getattr(row, goings[quarter(state, piece.pose.heading)])
    if piece.drive == "sail" and sky != "windy":
        paces *= rules.sail_in_foul_weather
    if piece.grade == "S" and row.base == tables.largest_base:
        paces += rules.large_superior
    elif piece.counts_as in ("F", "X"):
        paces += rules.fast
    return paces if paces > 0 else rules.least  # REN-29


class Handling(NamedTuple):
    """How far and how sharply a ship or a group may move: as its worst member does (REN-9)."""

    paces: float
    #: The degrees that it turns in a base length (REN-11, REN-30), and that length.
    rate: float
    length: float

    def widest_turn(self, paces: float, *, wheel: bool = False) -> float:
        """Return the most degrees that a leg of this length earns (REN-28), or a wheel does."""
        return self.rate * (paces if wheel else min(paces, self.length)) / self.length

    def refusal(self, legs: Legs, *, wheel: bool = False) -> Refusal | None:
        """Refuse legs that go too far or turn too sharply."""
        total = sum([paces for paces, _ in legs])
        found = outside("REN-28", "the number of legs", len(legs), most=_MOST_LEGS)
        found = found or outside("REN-10", "the move", total, most=self.paces, unit="p")
        for paces, turn in legs:
            if paces < 0:
                return Refusal("REN-28", "the length of a leg", paces, 0, "p")
            if turn and more_than(abs(turn), most := self.widest_turn(paces, wheel=wheel)):
                found = found or Refusal(
                    "REN-11", f"the turn in {paces:.6g}p", abs(turn), most, "°"
                )
        return found


@cached
def handling(state: Game, group: Sequence[Craft]) -> Handling:
    rules = state.tables.movement
    turning = [(rules.oar_turn if s.drive == "oar" else rules.sail_turn, s.length) for s in group]
    return Handling(min(map(state.allowance, group)), *min(turning, key=lambda t: t[0] / t[1]))


@cached
def seaway(state: Game, group: Sequence[Craft]) -> Seaway:
    """Return what lies within a group's reach. Nothing keeps a fireship on the table (REN-3)."""
    reach = handling(state, group).paces + state.tables.touching.corners
    return Seaway(state, group, reach, edge=not group[0].burning)
