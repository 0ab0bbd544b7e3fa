"""The game's identity, and a few words for each rule, with its source."""

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Rule, Ruleset
from navalwar_oared_galleys.tables import PATH, Tables

NAME = "oared-galleys"

RULES = {
    "OAR-1": Rule(
        "designed", "Initiative cards order the ships; then momentum, drift and mêlée just happen"
    ),
    "OAR-2": Rule("designed", "A ship may cut, fire, take one Turn Action, fire and grapple"),
    "OAR-3": Rule("designed", "Wind and current are tested once, against her course"),
    "OAR-4": Rule("designed", "A move is a list of steps, each a steer and one unit"),
    "OAR-5": Rule("printed", "Pairs of rowers give the rate"),
    "OAR-6": Rule("printed", "Effort above cruise risks fatigue"),
    "OAR-7": Rule("printed", "Under oars, sails add; a head wind and a current take away"),
    "OAR-8": Rule("printed", "A galley turns a point in 4 units, or two in a hard turn"),
    "OAR-9": Rule("printed", "Backwatering and pulling away are at half speed"),
    "OAR-10": Rule("designed", "Under sail, the attitude to the wind gives the allowance"),
    "OAR-11": Rule("designed", "A ship at rest may warp, which is hard in irons"),
    "OAR-12": Rule("designed", "Sweeps add to a sailing ship's allowance, and silence her guns"),
    "OAR-13": Rule("printed", "Shipping and unshipping oars each take a turn"),
    "OAR-14": Rule("designed", "Momentum, drift and the anchor"),
    "OAR-15": Rule("recovered", "Rams, sideswipes and stern shunts"),
    "OAR-16": Rule("designed", "Terrain damages a ship, and the table's edge loses her"),
    "OAR-17": Rule("designed", "A battery fires straight out, a die for each gun manned"),
    "OAR-18": Rule("printed", "Damage costs a galley rowers, and casualties may fall on them"),
    "OAR-19": Rule("designed", "Grapples link ships, and may be cut"),
    "OAR-20": Rule("designed", "Linked ships fight a mêlée, free rowers and take prizes"),
    "OAR-21": Rule("designed", "A side that loses half its value is beaten"),
    "OAR-22": Rule("printed", "A galley under sail has a shorter unit, and is never fast"),
    "OAR-23": Rule("designed", "Momentum and a fitted ram add to a ram's damage"),
    "OAR-24": Rule("designed", "A friend only stops a ship, and conforming needs room"),
    "OAR-25": Rule(
        "designed", "Gun hits kill crew, and a ship is lost with her last point or her last man"
    ),
    "OAR-26": Rule("recovered", "An outnumbered crew at half strength tests morale"),
}


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Oared Galleys",
        geometry="table",
        period="Galleys in the age of piracy",
        credit="Baggins Wood Ltd., 2009: a chapter of The Deep Blue Sea",
        rules=RULES,
        victory=["OAR-21"],
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
    )
