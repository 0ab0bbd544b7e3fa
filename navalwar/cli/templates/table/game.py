"""A small game of guns and rams on a measured table, in inches. Change it into your own."""

from pathlib import Path

import attrs

import navalwar.engine as nw
from navalwar import hookimpl
from navalwar.geometry import aspect, at_least, keel_angle
from navalwar.mechanics.damage import DamageTrack, lost_as
from navalwar.mechanics.mustering import muster_on_table
from navalwar.mechanics.reach import enemies_near, out_of_shot, sample_moves
from navalwar.mechanics.sequence import ask_attack, ask_move, sides_in_turn
from navalwar.mechanics.sweeping import surroundings
from navalwar.mechanics.victory import beaten_at
from navalwar.mechanics.words import course_words
from navalwar.scenario import Scenario, Ship
from navalwar.tables import Table

RULES = {
    "R-1": "Each turn the sides dice for who acts first; each ship moves, then fires",
    "R-2": "A ship pivots, then goes straight ahead or astern; she stops at whatever she meets",
    "R-3": "Guns fire at one enemy in range, ahead or abeam; each die may score a hit",
    "R-4": "Fire from a target's stern arc adds to each die",
    "R-5": "A ship that runs into an enemy's side rams her",
    "R-6": "A ship sinks with her last hull point; a side that loses half its ships is beaten",
}
HULL = DamageTrack("hits", size="hull", spent=lost_as("sunk", "R-6"))
Game = nw.State["Warship", Table]


@attrs.frozen(kw_only=True)
class Warship(nw.TablePiece):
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
    degrees: float  # to starboard, or to port if negative
    inches: float  # ahead, or astern if negative

    def __str__(self) -> str:
        return f"{self.ship} {course_words(self.degrees, self.inches, 'in')}"

    def plan(self, state: Game) -> nw.Plan | nw.Refusal:
        ship, limits = state[self.ship], state.tables.movement
        astern = min(ahead := state.allowance(ship), limits.astern_inches)
        return (
            nw.outside("R-2", "the pivot", abs(self.degrees), most=limits.pivot_degrees, unit="°")
            or nw.outside("R-2", "the move", self.inches, least=-astern, most=ahead, unit="in")
            or nw.Plan("R-2", "move", ship, effect=lambda _: self.effects(state, ship))
        )

    def effects(self, state: Game, ship: Warship) -> list[nw.Effect]:
        legs, ram = [(0, self.degrees), (self.inches, 0)], state.tables.ramming
        stop = surroundings(state, ship, state.allowance(ship)).follow(legs)
        met, then = stop.met, stop.told(ship, "R-2")
        if isinstance(met, Warship) and met.side != ship.side:
            square = at_least(keel_angle(stop.pose.heading, met.pose.heading), ram.angle_degrees)
            if square and at_least(stop.made[-1][0], ram.run_inches):
                roll, damage = nw.Hits("ram", ram.dice, ram.hits_on), HULL.taking(met, "ram", ship)
                then = [nw.Plan("R-5", "ram", ship, met, roll=roll, effect=damage)]
        return [nw.Change(ship, pose=stop.pose), *then, nw.SetsUp(ship)]


@attrs.frozen
class Fire(nw.Order):
    ship: str
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires at {self.target}"

    def plan(self, state: Game) -> nw.Plan | nw.Refusal:
        ship, target, gunnery = state[self.ship], state[self.target], state.tables.gunnery
        refusal = out_of_shot(state, ship, target, "R-3", reach=gunnery.range_inches, spread=90)
        roll = nw.Hits("gunnery", ship.guns, at_least=gunnery.hits_on)
        damage = HULL.taking(target, "gunfire", by=ship)
        return refusal or nw.Plan("R-3", "shot", ship, target, roll=roll, effect=damage)


@nw.step
def act(state: Game, name: str) -> nw.Flow:
    yield from ask_move(state, name, "R-2", open=True)
    yield from ask_attack(state, name, "R-3")


@hookimpl
def navalwar_ruleset() -> nw.Ruleset:
    name, tables = "my-game", Path(__file__).with_name("tables.toml")
    return nw.Ruleset(name=name, title="My Game", geometry="table", rules=RULES, tables=tables)


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Table) -> nw.Muster:
    scale = tables.scale

    def rate(ship: Ship) -> dict[str, int]:
        real = ship.particulars
        guns = (real.bow_guns + real.side_guns + real.turret_guns) // scale.guns_per_die
        hull = int(real.tonnes // scale.tonnes_per_hull_point)
        return {"guns": scale.least_dice + guns, "hull": scale.least_hull + hull}

    size = scale.model_inches, scale.beam_inches
    return muster_on_table(scenario, Warship, rate, size=size, turn_limit=scale.turn_limit)


@hookimpl
def navalwar_turn() -> list[nw.Step]:
    return [sides_in_turn(act, "R-1")]


@hookimpl
def navalwar_allowance(state: Game) -> float:
    return float(state.tables.movement.ahead_inches)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Warship, ...]) -> list[Move]:
    (ship,), limits = pieces, state.tables.movement
    sample = sample_moves(limits.pivot_degrees, state.allowance(ship), limits.astern_inches)
    return [Move(ship.name, degrees, inches) for degrees, inches in sample]


@hookimpl
def navalwar_attacks(state: Game, piece: Warship) -> list[Fire]:
    enemies = enemies_near(state, piece, state.tables.gunnery.range_inches)
    return [Fire(piece.name, enemy.name) for enemy in enemies]


@hookimpl
def navalwar_modifiers(state: Game, roll: nw.Roll) -> list[nw.Modifier]:
    ship, target = roll.piece, roll.against
    if roll.kind != "gunnery" or not (isinstance(ship, Warship) and isinstance(target, Warship)):
        return []
    astern = aspect(target.pose, viewer=ship.pose) == "stern"
    return [nw.Modifier("from astern", state.tables.gunnery.from_astern, "R-4")] if astern else []


@hookimpl
def navalwar_victory(state: Game, final: bool) -> nw.Outcome | None:
    return beaten_at(state, 1 / 2, "R-6", final)
