"""The game's name, and a few words for each rule."""

NAME = "oared-galleys"

RULES = {
    "OAR-1": "Initiative cards order the ships; then momentum, drift and mêlée just happen",
    "OAR-2": "A ship may cut, fire, take one Turn Action, fire and grapple",
    "OAR-3": "Wind and current are tested once, against her course",
    "OAR-4": "A move is a list of steps, each a steer and one unit",
    "OAR-5": "Pairs of rowers give the rate",
    "OAR-6": "Effort above cruise risks fatigue",
    "OAR-7": "Under oars, sails add; a head wind and a current take away",
    "OAR-8": "A galley turns a point in 4 units, or two in a hard turn",
    "OAR-9": "Backwatering and pulling away are at half speed",
    "OAR-10": "Under sail, the attitude to the wind gives the allowance",
    "OAR-11": "A ship at rest may warp, which is hard in irons",
    "OAR-12": "Sweeps add to a sailing ship's allowance, and silence her guns",
    "OAR-13": "Shipping and unshipping oars each take a turn",
    "OAR-14": "Momentum, drift and the anchor",
    "OAR-15": "Rams, sideswipes and stern shunts",
    "OAR-16": "Terrain damages a ship, and the table's edge loses her",
    "OAR-17": "A battery fires straight out, a die for each gun manned",
    "OAR-18": "Damage sinks ships and costs rowers; the owner picks casualties",
    "OAR-19": "Grapples link ships, and may be cut",
    "OAR-20": "Linked ships fight a mêlée, free rowers and test morale",
    "OAR-21": "A side that loses half its value is beaten",
}
