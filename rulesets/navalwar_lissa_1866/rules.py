"""The game's identity, and a few words for each rule, with its source."""

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Rule, Ruleset
from navalwar_lissa_1866.tables import PATH, Tables

NAME = "lissa-1866"

RULES = {
    "LIS-1": Rule("printed", "The first side moves and fires, then the second, one ship at a time"),
    "LIS-2": Rule("printed", "A ship moves at most 10 inches, or 5 if crippled"),
    "LIS-3": Rule("printed", "Speed changes by at most half the maximum move"),
    "LIS-4": Rule("printed", "Only a stopped ship may start astern, at up to half her maximum"),
    "LIS-5": Rule("printed", "One pivot of up to 90 degrees, halfway through the move"),
    "LIS-6": Rule("printed", "A ship in line ahead may follow her leader's track"),
    "LIS-7": Rule("designed", "Hulls and table edges are solid, and a bump ends the move"),
    "LIS-8": Rule(
        "printed", "The keel angle and the straight run decide between ram, scrape and bump"
    ),
    "LIS-9": Rule("printed", "A glancing ship slides alongside, and does no damage"),
    "LIS-10": Rule("printed", "A ram notes the rammer's remaining boxes as damage to come"),
    "LIS-11": Rule("printed", "A rammed ship is pinned"),
    "LIS-12": Rule("printed", "The noted damage falls when the rammer backs out"),
    "LIS-13": Rule("printed", "Each broadside may fire once a turn, at one enemy"),
    "LIS-14": Rule("designed", "A broadside bears within 45 degrees of the beam"),
    "LIS-15": Rule("deduced", "Any third hull blocks the line of fire"),
    "LIS-16": Rule("printed", "Range sets the score to hit, and a hit takes one box"),
    "LIS-17": Rule("printed", "Only raking fire harms an ironclad"),
    "LIS-18": Rule("printed", "A battery's first broadside has double dice"),
    "LIS-19": Rule("printed", "A turret bears all round, and reloads on a 5 or 6"),
    "LIS-20": Rule("printed", "A ship that has lost half her boxes is crippled"),
    "LIS-21": Rule("printed", "A ship sinks with her last box"),
    "LIS-22": Rule("designed", "Losing ships that held half its boxes breaks a side"),
    "LIS-23": Rule("designed", "The median ship is 2.5 inches long"),
    "LIS-24": Rule("designed", "Boxes go by tonnage"),
    "LIS-25": Rule("designed", "Dice go by guns, and any armour makes an ironclad"),
    "LIS-26": Rule("designed", "Bow guns are a third battery"),
    "LIS-27": Rule("designed", "Soldiers stand in for missing broadsides, at short range"),
    "LIS-28": Rule("designed", "Wind, oars, crews and boarding play no part"),
    "LIS-29": Rule(
        "designed", "Land and rocks are solid, and so are shoals to all but light craft"
    ),
    "LIS-30": Rule("designed", "Starting speed, first side and turn limit"),
    "LIS-31": Rule("deduced", "A straight run carries on from one move to the next"),
    "LIS-32": Rule("designed", "The noted damage falls if the rammer sinks"),
    "LIS-33": Rule("designed", "A scrape with no room alongside is a bump"),
}


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Battle of Lissa (1866)",
        geometry="table",
        period="Ironclads, 1866",
        credit="Prior Aelred Glidden, The Junior General",
        rules=RULES,
        victory=["LIS-22"],
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
        renamed={"LargestHull": None},
    )
