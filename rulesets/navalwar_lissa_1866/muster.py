"""From a neutral scenario to a table and cards (LIS-23 to LIS-30)."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from statistics import median

import attrs

from navalwar import hookimpl
from navalwar.engine import Board, Fit, Muster
from navalwar.geometry import TOLERANCE, SpatialIndex, round_half_up
from navalwar.mechanics.mustering import no_rules_for_forces
from navalwar.mechanics.placing import Berth, clear_poses
from navalwar.mechanics.words import counted
from navalwar.scenario import Scenario, Ship, ShipType, optional_number
from navalwar_lissa_1866.fleet import Battery, Warship
from navalwar_lissa_1866.rules import NAME
from navalwar_lissa_1866.tables import Tables


@attrs.frozen
class ScenarioRules:
    named_cards: bool = False


@attrs.frozen
class ShipRules:
    boxes: int | None = optional_number(1, 1_000)
    dice: int | None = optional_number(0, 100)
    bow_dice: int | None = optional_number(0, 100)
    ironclad: bool | None = None


@attrs.frozen
class _Medians:
    """The scenario's middling ship, who gets Lissa's middling card."""

    tonnes: float
    guns: float


@hookimpl
def navalwar_muster(scenario: Scenario, tables: Tables) -> Muster:
    """Scale the sea, write each ship a card, and lay the models out."""
    keys, ships = scenario.rules_for(NAME, ScenarioRules), scenario.ships
    no_rules_for_forces(scenario, NAME)
    figures = [ship.particulars for ship in ships]
    scale = median(ship.length for ship in figures) / tables.muster.median_inches
    board = Board(scenario.sea, "in", scale)
    guns = [max(ship.bow_guns, ship.side_guns) for ship in figures if not ship.turret_guns]
    medians = _Medians(
        tonnes=median(ship.tonnes for ship in figures),
        guns=median([count for count in guns if count] or [0]),
    )
    wanted = [_warship(ship, tables, medians, board, keys.named_cards) for ship in ships]
    berths = [
        Berth(model.pose, model.length, model.beam, avoids=("land", "rocks"), where=ship.where)
        for ship, model in zip(ships, wanted, strict=True)
    ]
    poses = clear_poses(board.table, berths)
    fleet = [attrs.evolve(model, pose=pose) for model, pose in zip(wanted, poses, strict=True)]
    shifted = sum(berth.pose != pose for berth, pose in zip(berths, poses, strict=True))
    approach = math.ceil(_gap_inches(fleet) / tables.muster.closing_inches - TOLERANCE)
    return Muster(
        board=board,
        pieces=fleet,
        turn_limit=tables.muster.turns + approach,
        fits=_fits(ships, fleet),
        remarks=_remarks(scenario, fleet, shifted),
    )


def _warship(ship: Ship, tables: Tables, medians: _Medians, board: Board, named: bool) -> Warship:
    """Write one card: from her own keys, else the card of her name, else her particulars."""
    keys, figures, table = ship.rules_for(NAME, ShipRules), ship.particulars, tables.muster
    if named and (card := tables.cards.get(ship.name)):
        dice = card.dice if keys.dice is None else keys.dice
        keys = attrs.evolve(keys, boxes=keys.boxes or card.boxes, dice=dice)
    boxes = round_half_up(table.median_boxes * figures.tonnes / medians.tonnes)
    speed = 0.0 if ship.fixed else table.speed_inches
    return Warship(
        name=ship.name,
        side=ship.side,
        pose=board.to_table(ship.pose),
        length=figures.length / board.metres_per_unit,
        beam=figures.beam / board.metres_per_unit,
        boxes=keys.boxes or min(max(boxes, table.least_boxes), table.most_boxes),
        crippled_share=tables.damage.crippled_share,
        ironclad=figures.armour > 0 if keys.ironclad is None else keys.ironclad,
        batteries=_batteries(figures, keys, tables, medians),
        light=figures.tonnes <= table.light_tonnes,
        speed=speed,
        straight_run=speed,
    )


def _batteries(
    figures: ShipType, keys: ShipRules, tables: Tables, medians: _Medians
) -> tuple[Battery, ...]:
    """Return her guns, or the missiles that stand in for them (LIS-25 to LIS-27)."""
    table = tables.muster

    def dice_of(guns: int) -> int:
        if not guns:
            return 0
        dice = round_half_up(table.median_dice * guns / (medians.guns or guns))
        return min(max(dice, table.least_dice), table.most_dice)

    side, turret, missiles = dice_of(figures.side_guns), figures.turret_guns, False
    if keys.dice is not None:
        side, turret = (side, keys.dice) if turret else (keys.dice, 0)
    elif not (side or turret) and figures.soldiers >= tables.missiles.soldiers:
        side, missiles = tables.missiles.dice, True
    batteries = (
        Battery("bow", dice_of(figures.bow_guns) if keys.bow_dice is None else keys.bow_dice),
        Battery("port", side, missiles),
        Battery("starboard", side, missiles),
        Battery("turret", turret),
    )
    return tuple(battery for battery in batteries if battery.dice)


def _gap_inches(fleet: Sequence[Warship]) -> float:
    """Return the least distance between opposing centres (LIS-30)."""
    ours = [model.pose for model in fleet if model.side == fleet[0].side]
    theirs = [model.pose for model in fleet if model.side != fleet[0].side]
    least = min(map(ours[0].distance_to, theirs))
    index: SpatialIndex[int] = SpatialIndex(max(least, 1.0))
    for number, pose in enumerate(theirs):
        index.put(number, pose.x, pose.y)
    for pose in ours:
        nearer = index.near(pose.x, pose.y, least)
        least = min([least, *(pose.distance_to(theirs[number]) for number in nearer)])
    return least


def _fits(ships: Sequence[Ship], fleet: Sequence[Warship]) -> Iterator[Fit]:
    """Report each type. Only steamers whose guns are on the broadside or in turrets are native."""
    by_type: dict[str, list[tuple[Ship, Warship]]] = {}
    for ship, model in zip(ships, fleet, strict=True):
        by_type.setdefault(ship.type, []).append((ship, model))
    for type_id, pairs in by_type.items():
        models = [model for _, model in pairs]
        batteries = [battery for model in models for battery in model.batteries]
        notes = {
            "moves and rams as a steamer": any(
                ship.particulars.propulsion != "steam" and not ship.fixed for ship, _ in pairs
            ),
            "lies at anchor, and can be sunk": any(ship.fixed for ship, _ in pairs),
            "her bow guns are a third battery": any(b.mount == "bow" for b in batteries),
            "her soldiers shoot as a weak broadside": any(b.missiles for b in batteries),
        }
        builds = dict.fromkeys("ironclad" if model.ironclad else "wooden ship" for model in models)
        least, most = min(m.boxes for m in models), max(m.boxes for m in models)
        boxes = f"{least} to " * (least < most) + counted(most, "box", "boxes")
        note = "; ".join(note for note, applies in notes.items() if applies)
        yield Fit(type_id, f"{' or '.join(builds)} of {boxes}", not note, note)


def _remarks(scenario: Scenario, fleet: Sequence[Warship], shifted: int) -> Iterator[str]:
    """Say what the game leaves out (LIS-28), and what the muster had to change."""
    yield "The game has no wind, current, oars, crews, commanders or boarding."
    yield "Every ship has the same top speed and may ram, whatever her build."
    if any(part.kind == "shoal" for part in scenario.sea.terrain) and not all(
        m.light for m in fleet
    ):
        yield "Shoals stop all but light craft, and do no damage."
    if unarmed := sum(not model.batteries for model in fleet):
        yield f"{counted(unarmed, 'ship has', 'ships have')} no dice, and can only ram."
    if shifted:
        yield (
            f"{counted(shifted, 'ship was', 'ships were')} shifted at the start, "
            "to clear another hull, the shore or the edge."
        )
