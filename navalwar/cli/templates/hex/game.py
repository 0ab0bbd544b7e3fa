"""A small game of gunnery on hexes. Change it into your own."""

from pathlib import Path

import attrs

import navalwar.engine as nw
from navalwar import hookimpl
from navalwar.geometry import HexPose
from navalwar.mechanics.damage import DamageTrack, lost_as
from navalwar.mechanics.mustering import mean_length, muster_on_hexes
from navalwar.mechanics.reach import enemies_near, hex_moves, out_of_reach
from navalwar.mechanics.sequence import ask_attack, ask_move, sides_in_turn
from navalwar.mechanics.victory import beaten_at
from navalwar.scenario import Scenario, Ship
from navalwar.tables import Table

RULES = {
    "R-1": "Each turn the sides dice for who acts first; each ship moves, then fires",
    "R-2": "A hex ahead, or a turn of 60 degrees, costs one movement point",
    "R-3": "Guns fire at one enemy in range, ahead or abeam; each die may score a hit",
    "R-4": "Fire from a target's stern arc adds to each die",
    "R-5": "A ship sinks with her last hull point",
    "R-6": "A side that has lost half its ships is beaten",
}
HULL = DamageTrack("hits", size="hull", spent=lost_as("sunk", "R-5"))
Game = nw.State["Warship", Table]


@attrs.frozen(kw_only=True)
class Warship(nw.HexPiece):
    guns: int = 2
    hull: int = 4
    hits: int = 0
    condition = property(HULL.condition)

    @property
    def card(self) -> str:
        return f"{self.guns} gun dice, hull {HULL.left(self)} of {self.hull}"


@attrs.frozen
class Move(nw.Order):
    ship: str
    to: HexPose
    words: str = attrs.field(default="moves", eq=False)

    def __str__(self) -> str:
        return f"{self.ship} {self.words}"

    def plan(self, state: Game) -> nw.Plan | nw.Refusal:
        ship = state[self.ship]
        move = nw.Change(ship, hex=self.to.hex, facing=self.to.facing)
        refusal = out_of_reach(state, ship, self.to, "R-2")
        return refusal or nw.Plan("R-2", "move", ship, always=[move, nw.SetsUp(ship)])


@attrs.frozen
class Fire(nw.Order):
    ship: str
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires at {self.target}"

    def plan(self, state: Game) -> nw.Plan | nw.Refusal:
        ship, target, gunnery = state[self.ship], state[self.target], state.tables.gunnery
        if target.side == ship.side or not ship.hex.in_arc(ship.facing, target.hex, width=3):
            return nw.Refusal("R-3", f"{target.name} is not an enemy ahead or abeam")
        hexes = ship.hex.distance(target.hex)
        refusal = nw.outside("R-3", "the range", hexes, most=gunnery.range_hexes, unit="hexes")
        roll = nw.Hits("gunnery", ship.guns, at_least=gunnery.hits_on)
        damage = HULL.taking(target, "gunfire", by=ship)
        return refusal or nw.Plan("R-3", "shot", ship, target, roll=roll, effect=damage)


@nw.step
def act(state: Game, name: str) -> nw.Flow:
    yield from ask_move(state, name, "R-2")
    yield from ask_attack(state, name, "R-3")


@hookimpl
def navalwar_ruleset() -> nw.Ruleset:
    name, tables = "my-game", Path(__file__).with_name("tables.toml")
    return nw.Ruleset(
        name=name, title="My Game", geometry="hex", rules=RULES, victory=["R-6"], tables=tables
    )


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Table) -> nw.Muster:
    scale = tables.scale

    def rate(ship: Ship) -> dict[str, int]:
        real = ship.particulars
        guns = (real.bow_guns + real.side_guns + real.turret_guns) // scale.guns_per_die
        hull = int(real.tonnes // scale.tonnes_per_hull_point)
        return {"guns": scale.least_dice + guns, "hull": scale.least_hull + hull}

    metres = scale.lengths_per_hex * mean_length(scenario)
    return muster_on_hexes(scenario, Warship, rate, metres=metres, turn_limit=scale.turn_limit)


@hookimpl
def navalwar_turn() -> list[nw.Step]:
    return [sides_in_turn(act, "R-1")]


@hookimpl
def navalwar_allowance(state: Game) -> float:
    return float(state.tables.movement.points)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Warship, ...]) -> list[Move]:
    (ship,) = pieces
    return [Move(ship.name, to, f"moves to {words}") for to, words in hex_moves(state, ship)]


@hookimpl
def navalwar_attacks(state: Game, piece: Warship) -> list[Fire]:
    """List her candidates. The engine drops those whose plans refuse them."""
    enemies = enemies_near(state, piece, state.tables.gunnery.range_hexes)
    return [Fire(piece.name, enemy.name) for enemy in enemies]


@hookimpl
def navalwar_modifiers(state: Game, roll: nw.Roll) -> list[nw.Modifier]:
    ship, target = roll.piece, roll.against
    if roll.kind != "gunnery" or not (isinstance(ship, Warship) and isinstance(target, Warship)):
        return []
    astern = target.hex.in_arc((target.facing + 3) % 6, ship.hex)
    return [nw.Modifier("from astern", state.tables.gunnery.from_astern, "R-4")] if astern else []


@hookimpl
def navalwar_victory(state: Game, final: bool) -> nw.Outcome | None:
    return beaten_at(state, 1 / 2, "R-6", final)
