"""Sealed Orders: sailing ships plot in secret, sail together hex by hex, and fire together."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice, product
from math import ceil, sqrt

import attrs

import navalwar.engine as nw
from navalwar import hookimpl
from navalwar.geometry import Hex, HexPose, Pose, angle_between
from navalwar.mechanics.damage import DamageTrack, Threshold
from navalwar.mechanics.grappling import CloseAction, link, unlink
from navalwar.mechanics.mustering import muster_on_hexes
from navalwar.mechanics.plotting import Plotting
from navalwar.mechanics.sequence import ask_move, foremost_first
from navalwar.mechanics.victory import beaten_at
from navalwar.scenario import Scenario
from navalwar.scenario import Ship as RealShip
from navalwar.wind import SailBand, SailTable

RULES = {
    "SO-1": "Each ship secretly plots a run, as far as her rigging and her point of sail allow",
    "SO-2": "All sail at once, hex by hex; a ship may turn two hexsides in a run, or one in place",
    "SO-3": "Ships that meet stop short; a 5 or 6 costs each a box of rigging, and fouls an enemy",
    "SO-4": "Each battery fires at the nearest enemy in sight; a d10 needs 4 plus the range",
    "SO-5": "A ship with no hull or no crew strikes; losing half the fleet is defeat",
    "SO-6": "Within 3 hexes, a rake has half as many dice again, or from astern twice as many",
    "SO-7": "A ship that has lost half her hull or half her crew is battered, and fires half dice",
    "SO-8": "After the firing, a ship may grapple an enemy alongside, board one, or cut free",
    "SO-9": "A crew's quality adds to each die of its gunnery, and to its dice in boarding",
    "SO-10": "Grapples hold on a 4, or on a 6 against a ship with more guns than torn rigging",
}
RANGE, RAKING_RANGE, MOST_TURNS = 5, 3, 2
HELM = {"A": 0, "P": -1, "S": 1}  # Ahead, port, starboard. A small letter turns without sailing.
SWINGS = ("p", "s")
BATTERIES = {"starboard": (1, 2), "port": (4, 5), "bow": (0,)}  # hexsides from the bow
RAKES = {0: 1.5, 3: 2}  # times the dice, by the hexside from the target's bow
QUALITY = {"green": -1, "trained": 0, "veteran": 1, "elite": 2}
# The share of her allowance that a ship makes good. A hex head to wind must be her last.
POINTS_OF_SAIL = SailTable(
    [
        SailBand("head to wind", 45, 0),
        SailBand("close-hauled", 80, 0.6),
        SailBand("reaching", 160, 1),
        SailBand("running", 180, 0.8),
    ]
)
Game = nw.State["Ship", None]


def striking(ship: "Ship", cause: str) -> nw.Plan:
    lose = nw.Lose(ship, "captured", cause, "SO-5", f"{ship.name} strikes her colours.")
    return nw.Plan("SO-5", "loss", ship, always=[lose], text=None)


@nw.step
def strike(state: Game, name: str, cause: str) -> None:
    state.apply(*unlink(state, state[name]), striking(state[name], cause))


@nw.step
def batter(state: Game, name: str) -> None:
    state.apply(nw.Mark(state[name], "battered", "SO-7"))


def beaten(ship: "Ship", cause: str, by: "Ship | None") -> list[nw.Effect]:
    """She strikes in a step of her own, once all have fired."""
    return [strike(ship.name, cause), nw.Later(striking(ship, cause))]


HALF = (Threshold(1 / 2, lambda ship, cause, by: [batter(ship.name)]),)
HULL = DamageTrack("hits", size="hull", thresholds=HALF, spent=beaten)
CREW = DamageTrack("fallen", size="crew", thresholds=HALF, spent=beaten)
RIGGING = DamageTrack("torn", size="rigging")
# Where a battery's hits fall, in turn.
CLOSE, DISTANT, RAKING = (HULL, CREW, HULL, RIGGING), (RIGGING, HULL), (CREW, HULL, RIGGING, HULL)


@attrs.frozen(kw_only=True)
class Ship(nw.HexPiece):
    """A ship's log sheet."""

    #: The dice of each broadside, and of the guns that fire ahead.
    guns: int = 2
    bow_guns: int = 0
    #: Her three rows of boxes, and how many of each are crossed off.
    hull: int = 6
    hits: int = 0
    rigging: int = 4
    torn: int = 0
    crew: int = 6
    fallen: int = 0
    #: Her hexes in a turn at best, and whether oars or steam free her from the wind.
    pace: int = 3
    powered: bool = False
    quality: int = 0
    links: tuple[str, ...] = ()

    @property
    def condition(self) -> float:
        return 0.5 * HULL.condition(self) + 0.3 * CREW.condition(self) + RIGGING.condition(self) / 5

    @property
    def worth(self) -> float:
        return (self.hull + self.crew + self.guns) * (1 + 2 * self.condition)

    @property
    def marks(self) -> tuple[str, ...]:
        return ("grappled",) * bool(self.links) + ("dismasted",) * (self.torn == self.rigging)

    @property
    def card(self) -> str:
        left = f"hull {HULL.left(self)}, rigging {RIGGING.left(self)}, crew {CREW.left(self)}"
        return f"guns {self.guns}, {left}, pace {self.pace}"

    def rested(self) -> "Ship":
        return attrs.evolve(self, hits=0, links=())

    def profile(self, state: Game) -> nw.Profile:
        return state.rate(self, held=bool(self.links))

    def track(self, helm: str) -> Iterator[HexPose]:
        """Yield where she is after each letter."""
        at = HexPose(self.hex, self.facing)
        for letter in helm:
            yield (at := at.turned(HELM[letter.upper()]).advanced(letter.isupper()))

    def bears(self, hexsides: tuple[int, ...], at: Hex) -> bool:
        return any(self.hex.in_arc((self.facing + turn) % 6, at) for turn in hexsides)

    def near(self, state: Game, hexes: int) -> list["Ship"]:
        """Return the other ships within so many hexes."""
        at = state.board.to_table(self.place(state.board))
        return [s for s in state.near(at.x, at.y, hexes) if 0 < self.hex.distance(s.hex) <= hexes]


def foul(state: Game, ship: Ship, other: Ship) -> nw.Plan:
    def effect(hits: int) -> list[nw.Effect]:
        torn = RIGGING.take(ship, hits, "collision")
        if not hits or other.side == ship.side or ship.hex.distance(other.hex) > 1:
            return torn
        said = nw.Log("foul", "SO-3", f"{ship.name} is foul of {other.name}.", ship, other)
        return [*torn, *link(ship, other), said]

    roll = nw.Hits("collision", 1, at_least=5)
    return nw.Plan("SO-3", "collision", ship, other, roll=roll, effect=effect)


SAILING = Plotting("SO-2", track=Ship.track, collision=foul)


@attrs.frozen
class Plot(nw.Order):
    """A ship's course for the turn, a letter for each hex."""

    ship: str
    helm: str

    def __str__(self) -> str:
        words = {"A": "ahead", "P": "port", "S": "starboard"}
        words |= {"p": "swing to port", "s": "swing to starboard"}
        return f"{self.ship}: {', '.join(words[letter] for letter in self.helm) or 'lie to'}"

    def fault(self, state: Game) -> nw.Refusal | None:
        ship, wind, grid = state[self.ship], state.wind, state.board.map.grid
        if self.helm not in SWINGS and not set(self.helm) <= set(HELM):
            return nw.Refusal("SO-2", "a helm is letters from A, P and S, or else one p or s")
        if len(self.helm.replace("A", "")) > MOST_TURNS:
            return nw.Refusal("SO-2", f"she may turn only {MOST_TURNS} times")
        if self.helm and ship.links:
            return nw.Refusal("SO-8", f"she is tied to {ship.links[0]}")
        most, run = state.allowance(ship), "the run"
        if wind.knots and most and not ship.powered:
            courses = (grid.bearing(at.facing) for at in ship.track(self.helm))
            points = [POINTS_OF_SAIL.band(wind.angle_off(course)) for course in courses]
            if not all(point.speed for point in points[:-1]):
                return nw.Refusal("SO-1", "a hex to windward must be her last")
            if worst := min((p for p in points if p.speed), key=lambda p: p.speed, default=None):
                most, run = max(1, round(most * worst.speed)), f"the run, {worst.name},"
        return nw.outside("SO-1", run, sum(map(str.isupper, self.helm)), most=most, unit="hexes")

    def plan(self, state: Game) -> nw.Plan | nw.Refusal:
        ship = state[self.ship]
        return self.fault(state) or SAILING.plan(state, ship, self.helm, "SO-1", [nw.SetsUp(ship)])


@cache
def helms(hexes: int) -> list[str]:
    runs = ("".join(letters) for n in range(hexes, -1, -1) for letters in product(HELM, repeat=n))
    return [*(run for run in runs if len(run) - run.count("A") <= MOST_TURNS), *SWINGS]


def leaders_first(state: Game, side: str) -> list[str]:
    """Order a side's plots so that each ship knows the courses of the friends ahead of her."""
    seen, order = set[str](), list[str]()

    def visit(ship: Ship, depth: int = 100) -> None:
        if ship.name not in seen:
            seen.add(ship.name)
            for other in ship.near(state, ship.pace):
                if depth and other.side == side and ship.bears((0,), other.hex):
                    visit(other, depth - 1)
            order.append(ship.name)

    for name in foremost_first(state, state.afloat(side)):
        visit(state[name])
    return order


@attrs.frozen
class Broadside(nw.Order):
    """No player gives this order: the gunners choose."""

    ship: str
    battery: str
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires her {self.battery} guns at {self.target}"

    def plan(self, state: Game) -> nw.Plan:
        ship, target = state[self.ship], state[self.target]
        hexes = ship.hex.distance(target.hex)
        dice = ship.bow_guns if self.battery == "bow" else ship.guns
        ends = (end for end in RAKES if hexes <= RAKING_RANGE and target.bears((end,), ship.hex))
        rake = RAKES.get(next(ends, -1), 1)
        falls = RAKING if rake > 1 else CLOSE if hexes <= RAKING_RANGE else DISTANT

        def effect(hits: int) -> Iterator[nw.Effect]:
            for track, boxes in Counter(islice(cycle(falls), hits)).items():
                yield from track.take(target, boxes, "gunfire", ship)

        def text(hits: int, _: object) -> str:
            return f"{self}, {'raking her, ' * (rake > 1)}and scores {hits}."

        dice = ceil(dice * rake / (2 if "battered" in ship.markers else 1))
        roll, rule = nw.Hits("broadside", dice, 4 + hexes, 10), "SO-6" if rake > 1 else "SO-4"
        return nw.Plan(rule, "shot", ship, target, roll=roll, effect=effect, text=text)


def aimed(state: Game, ship: Ship) -> Iterator[Broadside]:
    """Give each battery its nearest enemy in sight, and of those the most hurt."""
    near, chart = ship.near(state, RANGE), state.board.map
    enemies = [other for other in near if other.side != ship.side]
    enemies.sort(key=lambda enemy: (ship.hex.distance(enemy.hex), enemy.condition))

    def in_sight(at: Hex) -> bool:
        land = {h for h in ship.hex.line(at) if h in chart and chart.terrain(h) == "land"}
        return ship.hex.sees(at, land | {other.hex for other in near})

    for battery, hexsides in BATTERIES.items():
        targets = (e for e in enemies if ship.bears(hexsides, e.hex) and in_sight(e.hex))
        if (ship.bow_guns if battery == "bow" else ship.guns) and (one := next(targets, None)):
            yield Broadside(ship.name, battery, one.name)


@attrs.frozen
class Boarders(CloseAction):
    """Grapple, board or cut free. The loser of a round loses two boxes of crew a hit."""

    rule = "SO-8"

    def strength(self, state: Game, ship: Ship) -> int:
        return max(1, min(ceil(CREW.left(ship) / 4), 4) + ship.quality)

    def beaten(self, state: Game, loser: Ship, winner: Ship, margin: int) -> list[nw.Effect]:
        return CREW.take(loser, 2 * margin, "boarding", winner)


@nw.step
def plot(state: Game, name: str) -> nw.Flow:
    if not state[name].links:
        yield from ask_move(state, name, "SO-1", kind="plot")


@nw.step
def sail(state: Game) -> None:
    SAILING.move_all(state)


@nw.step
def broadsides(state: Game) -> None:
    """All choose their targets before any fires."""
    for order in [o for ship in state.afloat() for o in state.attacks(ship)]:
        if not isinstance(order, Boarders):
            state.attack(order)


@nw.step
def board(state: Game, name: str) -> nw.Flow:
    ship = state[name]
    if ship.afloat and (orders := [o for o in state.attacks(ship) if isinstance(o, Boarders)]):
        menu = [nw.Pass("keep to the guns"), *orders]
        order = yield nw.Decision(ship.side, "board", menu, rule="SO-8", pieces=(name,))
        if order != nw.Pass():
            state.attack(order)


@hookimpl
def navalwar_ruleset() -> nw.Ruleset:
    return nw.Ruleset(
        name="sealed-orders",
        title="Sealed Orders",
        geometry="hex",
        rules=RULES,
        victory=["SO-5"],
        grades_crews=True,
        renamed={"Sealed": "navalwar.mechanics.Plots", "Sealed.helms": "courses"},
    )


@hookimpl
def navalwar_muster(scenario: Scenario) -> nw.Muster:
    def rate(ship: RealShip) -> dict[str, int]:
        real = ship.particulars
        return {
            "guns": ceil(real.side_guns / 6) + real.turret_guns,
            "bow_guns": (real.bow_guns + 2) // 4 + real.turret_guns,
            "hull": 4 + int(real.tonnes / 150 + real.armour / 10),
            "rigging": 4 + int(real.tonnes / 300),
            "crew": 2 + (real.sailors + real.soldiers + real.rowers // 4) // 40,
            "pace": 2 + (real.top >= 8) + (real.top >= 12),
            "powered": real.propulsion != "sail",
            "quality": QUALITY[ship.crew],
        }

    def native(ship: RealShip) -> bool:
        return ship.particulars.propulsion in ("sail", "fixed")

    room = scenario.sea.width * scenario.sea.height / len(scenario.ships)
    metres = min(120, ceil(sqrt(room / 6)))  # smaller hexes for a crowded sea
    return muster_on_hexes(scenario, Ship, rate, metres=metres, turn_limit=60, native=native)


@hookimpl
def navalwar_turn(state: Game) -> list[nw.Step]:
    names = [name for side in state.sides for name in leaders_first(state, side)]
    by_turns = names[:: 1 if state.turn % 2 else -1]  # so that neither side always boards first
    return [*map(plot, names), sail(), broadsides(), *map(board, by_turns)]


@hookimpl
def navalwar_allowance(state: Game, piece: Ship) -> float:
    """Her pace falls with her rigging, and by one in a calm. A jury rig always makes a hex."""
    becalmed = not (state.wind.knots or piece.powered)
    return 0 if piece.links else max(1, round(piece.pace * RIGGING.condition(piece)) - becalmed)


@hookimpl
def navalwar_moves(state: Game, pieces: tuple[Ship, ...]) -> list[Plot]:
    return [Plot(pieces[0].name, helm) for helm in helms(int(state.allowance(pieces[0])))]


@hookimpl
def navalwar_helm(state: Game, pieces: tuple[Ship, ...], poses: tuple[Pose, ...]) -> list[Plot]:
    (ship,), (wanted,), chart = pieces, poses, state.board

    def astray(order: Plot) -> float:
        *_, end = HexPose(ship.hex, ship.facing), *ship.track(order.helm)
        at = chart.hex_to_metres(end.hex, end.facing)
        return round(at.distance_to(wanted) + 2 * angle_between(at.heading, wanted.heading), 3)

    nearest = sorted(navalwar_moves(state, pieces), key=astray)
    return list(islice((order for order in nearest if not order.fault(state)), 3))


@hookimpl
def navalwar_attacks(state: Game, piece: Ship) -> list[nw.Order]:
    alongside = any(other.side != piece.side for other in piece.near(state, 1))
    return [*aimed(state, piece), *(Boarders.offered(state, piece) if alongside else ())]


@hookimpl
def navalwar_modifiers(roll: nw.Roll) -> list[nw.Modifier]:
    ship, enemy = roll.piece, roll.against
    if roll.kind == "broadside" and isinstance(ship, Ship) and ship.quality:
        return [nw.Modifier("crew quality", ship.quality, "SO-9")]
    if roll.kind == "grapple" and isinstance(enemy, Ship) and enemy.guns > enemy.torn:
        return [nw.Modifier("kept off by her guns", -2, "SO-10")]
    return []


@hookimpl
def navalwar_victory(state: Game, final: bool) -> nw.Outcome | None:
    return beaten_at(state, 1 / 2, "SO-5", final)


@hookimpl
def navalwar_audit(state: Game) -> None:
    ships = state.afloat()
    assert len({ship.hex for ship in ships}) == len(ships), "two ships in a hex"
    assert all(s.hex.distance(state[n].hex) == 1 for s in ships for n in s.links), "a long tie"
