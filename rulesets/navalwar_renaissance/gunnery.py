"""Gunfire (REN-16 to REN-19, REN-33, REN-34), and the modifiers to every roll (REN-35)."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

import attrs

from navalwar import hookimpl
from navalwar.engine import Do, Keep, Modifier, Order, Plan, Refusal, Roll, cached, outside
from navalwar.geometry import rakes
from navalwar.mechanics.elements import nearby, screened
from navalwar.mechanics.opposed import Contest, Opposed, named_modifiers
from navalwar.mechanics.steering import Quarter, nearest_first, quarter_of
from navalwar_renaissance.combat import Boarding, aftermath, told
from navalwar_renaissance.contact import contacts
from navalwar_renaissance.damage import by_parity, note_fighting
from navalwar_renaissance.fleet import Craft, Game
from navalwar_renaissance.tables import Arc

_ARCS: dict[Quarter, Arc] = {"ahead": "forward", "beam": "side", "astern": "aft"}


@attrs.frozen
class Aims:
    """A note of the shots that have been named in this bound, and not yet resolved."""

    shots: tuple[Fire, ...] = ()


@attrs.frozen
class Gunnery:
    """A ship's part in a shooting roll: the ``detail`` of that roll."""

    factor: int
    #: The end from which she rakes her opponent, if she shoots.
    rake: str | None = None
    #: How many enemies shoot at her.
    shooters: int = 0


@attrs.frozen
class Fire(Order):
    """Name a ship's target, or make her the main shooter at it (REN-18)."""

    ship: str
    target: str

    def __str__(self) -> str:
        return f"{self.ship} fires on {self.target}"

    def plan(self, state: Game) -> Plan | Refusal:
        """Roll once for all the fire on a target, and on her main shooter too if she replies."""
        ship, target = pair = state[self.ship], state[self.target]
        if refusal := _refusal(state, ship, target):
            return refusal
        shots, exchange = state.recall(Aims).shots, target in shooters(state, ship)
        on_ship = shooters(state, ship) if exchange else []
        on_target = [ship, *[other for other in shooters(state, target) if other is not ship]]
        ours = _part(state, ship, target, True, len(on_ship))
        theirs = _part(state, target, ship, exchange, len(on_target))
        factors = ours.factor, theirs.factor
        settled = (target.name, ship.name) if exchange else (target.name,)
        left = Aims(tuple([shot for shot in shots if shot.target not in settled]))
        what = f"{ship.name} exchanges fire with {target.name}" if exchange else str(self)

        def tells(contest: Contest) -> bool:
            # To name a reply risks nothing, since the enemy will fire on her in any case.
            return contest.loser == 1 or (contest.loser == 0 and exchange and self in shots)

        return Plan(
            "REN-18",
            "shot",
            *pair,
            roll=Opposed("shooting", 1, factors, (ours, theirs), parity=by_parity(state, pair)),
            always=[Keep(left), Do(note_fighting, target, *on_target, *on_ship)],
            effect=lambda contest: aftermath(state, pair, contest, None) if tells(contest) else (),
            text=lambda contest, _: told(what, contest, ": no harm done" * (not tells(contest))),
        )


def gun_range(state: Game, ship: Craft) -> float:
    if (ship.kind, ship.grade) == ("Gy", "F"):
        return state.tables.shooting.fast_galley_range
    return state.tables.factors[ship.kind].range


def _arc(state: Game, ship: Craft, target: Craft) -> Arc:
    """Say in which arc a target's centre lies (REN-33)."""
    return _ARCS[quarter_of(ship.pose.bearing_to(target.pose), state.tables.shooting.arc_degrees)]


@cached
def _refusal(state: Game, ship: Craft, target: Craft) -> Refusal | None:
    if target.side == ship.side or not (ship.afloat and target.afloat) or ship.burning:
        return Refusal("REN-17", "only a ship that is not alight can fire, and only on an enemy")
    if (arc := _arc(state, ship, target)) not in state.tables.factors[ship.kind].arcs:
        return Refusal("REN-16", f"{target.name} is in her {arc} arc, where she has no guns")
    reach = gun_range(state, ship)
    if ship.pose.distance_to(target.pose) > reach + (ship.length + target.length) / 2 and (
        refusal := outside("REN-17", "the range", ship.hull.gap(target.hull), most=reach, unit="p")
    ):
        return refusal
    if contacts(state, ship) or contacts(state, target):
        return Refusal("REN-17", "a ship in contact neither fires nor is fired on")
    if screened(state, ship, ship.pose, target, reach + ship.hull.radius):
        return Refusal("REN-17", "land or another base is in the way")
    return None


def _part(state: Game, ship: Craft, enemy: Craft, shoots: bool, shot_by: int) -> Gunnery:
    """Work out a ship's factor and any rake (REN-19). One that does not reply has no rake."""
    factor = state.tables.factors[ship.kind].distance
    if shoots and ship.kind == "Gs" and _arc(state, ship, enemy) == "forward":
        factor = state.tables.shooting.galleass_forward
    return Gunnery(factor, rakes(ship.pose, enemy.hull) if shoots else None, shot_by)


def shooters(state: Game, target: Craft) -> list[Craft]:
    """Return the ships that named a target, and still can shoot at it (REN-18)."""
    ships = [state[shot.ship] for shot in state.recall(Aims).shots if shot.target == target.name]
    return [ship for ship in ships if not _refusal(state, ship, target)]


@hookimpl
def navalwar_attacks(state: Game, piece: Craft) -> list[Fire]:
    """Offer the enemies that she may name, the nearest first."""
    return list(_shots(state, piece))


def nearest_shot(state: Game, ship: Craft) -> list[Fire]:
    """Return the first of her legal attacks, if any, without judging the rest."""
    legal = (shot for shot in _shots(state, ship) if isinstance(state.plan(shot), Plan))
    return list(islice(legal, 1))


def _shots(state: Game, ship: Craft) -> Iterator[Fire]:
    near = nearby(state, *ship.pose.point, gun_range(state, ship) + ship.hull.radius)
    enemies = nearest_first(ship.pose, [other for other in near if other.side != ship.side])
    return (Fire(ship.name, one.name) for one in enemies if not _refusal(state, ship, one))


@hookimpl
def navalwar_modifiers(state: Game, roll: Roll) -> list[Modifier]:
    """Give the modifiers to a ship's own total, in shooting or in close combat (REN-35)."""
    ship, part, table = roll.piece, roll.detail, state.tables.modifiers
    if not isinstance(ship, Craft) or not isinstance(part, Gunnery | Boarding):
        return []
    values = {
        "superior": table.superior * (ship.grade == "S"),
        "admiral": table.admiral * (ship.grade == "S" and ship.admiral),
        "inferior": table.inferior * (ship.counts_as == "I"),
    }
    if isinstance(part, Boarding):
        values |= {
            "fast": table.fast_in_close * (ship.grade == "F"),
            "damage": table.each_marker * ship.damage,
            "outnumbered": table.each_additional * part.additional,
            "second line": table.second_line * part.second_line,
            "fireship": ship.burning and (table.fireship_odd if part.odd else table.fireship_even),
        }
    else:
        shot_by = part.shooters
        values |= {
            "raking from astern": table.stern_rake * (part.rake == "stern"),
            "raking from ahead": table.bow_rake * (part.rake == "bow"),
            f"under fire from {shot_by}": table.each_extra_shooter * max(shot_by - 1, 0),
            "fast": table.fast_shot_at * (shot_by and ship.grade == "F"),
            "a small mark": table.boat_shot_at * (shot_by and ship.kind == "Bt"),
        }
    return named_modifiers(values)
