"""The game's identity, and a few words for each rule, with its source."""

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Rule, Ruleset
from navalwar_lions_at_sea.tables import PATH, Tables

NAME = "lions-at-sea"

RULES = {
    "LAS-1": Rule("printed", "A turn is the drawing of every chit from the cup"),
    "LAS-2": Rule("printed", "An activated group manoeuvres, fights and recovers"),
    "LAS-3": Rule("printed", "A fury chit activates a group a second time"),
    "LAS-4": Rule("printed", "The Wind chit shifts the wind, and may bring a storm"),
    "LAS-5": Rule("printed", "A storm puts out fires and stops all fighting"),
    "LAS-6": Rule("printed", "Three facings are upwind and three downwind"),
    "LAS-7": Rule("printed", "Movement points depend on mode, wind and damage"),
    "LAS-8": Rule("printed", "Sail is raised or lowered before moving"),
    "LAS-9": Rule("printed", "A unit moves into its bow hex"),
    "LAS-10": Rule("printed", "A manoeuvre check passes on the Handling Value or less"),
    "LAS-11": Rule("printed", "Turns are one hexside at a time, and need a check under sail"),
    "LAS-12": Rule("printed", "Oars can pivot and backwater"),
    "LAS-13": Rule("printed", "A failed turn under sail drifts one hex"),
    "LAS-14": Rule("printed", "A failed check in a storm costs a mast or a long drift"),
    "LAS-15": Rule("printed", "A hex holds one squadron and any number of singles"),
    "LAS-16": Rule("printed", "Only the Turks enter shallows"),
    "LAS-17": Rule("printed", "A squadron may tow a damaged or slower single ship"),
    "LAS-18": Rule("printed", "Units of a group form a line astern or abreast"),
    "LAS-19": Rule("printed", "The Align chit forms sailing units into line"),
    "LAS-20": Rule("printed", "The Leader Move chit reposts the leaders of a group in line"),
    "LAS-21": Rule("printed", "A unit under oars rakes an adjacent hex in its arc"),
    "LAS-22": Rule("printed", "Units in different hexes may rake together"),
    "LAS-23": Rule("printed", "The Bombardment Value is guns, a leader and a die"),
    "LAS-24": Rule("printed", "The Defensive Value is handling, aspect and a die"),
    "LAS-25": Rule("printed", "A rake that is not outscored rolls for damage"),
    "LAS-26": Rule("printed", "Each hit strikes off a box of manpower"),
    "LAS-27": Rule("printed", "A unit enters an enemy's hex to ram or grapple"),
    "LAS-28": Rule("printed", "Who may ram whom, and dodging a ram under sail"),
    "LAS-29": Rule("printed", "The rammer rolls to close while the target tries to turn"),
    "LAS-30": Rule("printed", "A ram tells on the beam, and is met with guns at the bow"),
    "LAS-31": Rule("printed", "After the impact the rammer may grapple"),
    "LAS-32": Rule("printed", "A grapple holds on a high die"),
    "LAS-33": Rule("printed", "Engaged units can only grapple and board"),
    "LAS-34": Rule("printed", "Boarding compares manpower and leaders"),
    "LAS-35": Rule("printed", "The Disengage chit lets engaged units row clear"),
    "LAS-36": Rule("printed", "The Fire chit puts fires out or spreads them"),
    "LAS-37": Rule("printed", "Leaders are wounded, killed or rescued"),
    "LAS-38": Rule("printed", "A group needs a leader on its leading ship"),
    "LAS-39": Rule("printed", "Lost manpower slows, disarms and at last demoralises a group"),
    "LAS-40": Rule("printed", "A group may repair one mast or fire after it fights"),
    "LAS-41": Rule("printed", "A unit far from its group must check or be Cut Loose"),
    "LAS-42": Rule("printed", "A Cut Loose unit rallies or runs for home"),
    "LAS-43": Rule("printed", "A straggler rejoins its group or attaches to the closest"),
    "LAS-44": Rule("printed", "A side loses when all its groups are demoralised"),
    "LAS-45": Rule("printed", "Victory points decide the printed scenario"),
    "LAS-46": Rule("designed", "Any sea becomes a map 24 hexes long"),
    "LAS-47": Rule("designed", "A counter stands for as many ships as keeps a side near 16"),
    "LAS-48": Rule("designed", "Ratings follow a counter's type, ships, soldiers and crews"),
    "LAS-49": Rule("designed", "Squadrons are cut into groups of up to five counters"),
    "LAS-50": Rule("designed", "Counters are placed in their squadron's formation"),
    "LAS-51": Rule("designed", "Losses for each group decide any other scenario"),
    "LAS-52": Rule("deduced", "A group that has lost its firepower rakes with half its guns"),
    "LAS-53": Rule("designed", "A ram that tells leaves the two units locked"),
    "LAS-54": Rule("designed", "When a fight ends, the unit that entered the hex falls back"),
    "LAS-55": Rule("designed", "A counter loses its ships in step with its boxes"),
    "LAS-56": Rule("designed", "Leaders escape a wreck as from a capture, or flee with a unit"),
    "LAS-57": Rule("designed", "A unit that drifts on to land is wrecked"),
}


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Lions at Sea",
        geometry="hex",
        period="Lepanto, 1571",
        credit="Enrico Acerbi, No Turkeys! no. 4 (2009)",
        rules=RULES,
        victory=["LAS-44", "LAS-45", "LAS-51"],
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
        grades_crews=True,
        renamed={"Unit.worth": None, "Ignite.friendly": None, "collide": "ram"},
    )
