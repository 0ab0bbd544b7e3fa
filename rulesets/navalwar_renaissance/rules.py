"""The game's name, and a few words for each rule, with whose rule it is."""

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Rule, Ruleset
from navalwar_renaissance.tables import PATH, Tables

NAME = "renaissance"

RULES = {
    "REN-1": Rule("designed", "Enemies that touch anywhere are in contact"),
    "REN-2": Rule("designed", "A ship needs a clear path, and room where she ends"),
    "REN-3": Rule("designed", "Terrain and the edge stop a ship; one driven off the table is lost"),
    "REN-4": Rule("printed", "The wind is ahead, on the beam or astern, in one of three weathers"),
    "REN-5": Rule(
        "printed", "A fleet is bought with points, in squadrons that each have an admiral"
    ),
    "REN-6": Rule("deduced", "A bound is victory, PIPs, moves, shooting, close combat and repair"),
    "REN-7": Rule("printed", "Each squadron rolls a die for PIPs, and pays for its orders"),
    "REN-8": Rule("printed", "An order out of the admiral's sight costs 1 more"),
    "REN-9": Rule("deduced", "Linked ships of one squadron move as a group"),
    "REN-10": Rule("printed", "Class, going, grade and weather give the allowance"),
    "REN-11": Rule("printed", "In a base length, galleys turn 180 degrees and sailing ships 45"),
    "REN-12": Rule("designed", "A group advances and wheels, or follows its leader"),
    "REN-13": Rule("designed", "Galleys expand by coming up to the ends of their front rank"),
    "REN-14": Rule("printed", "Without orders, all but galleys and galleasses go straight on"),
    "REN-15": Rule("designed", "A ship in contact cannot move"),
    "REN-16": Rule(
        "printed", "Warships fire to the side, galleys forward and galleasses both ways"
    ),
    "REN-17": Rule("deduced", "A target must be in arc, in range, in sight and out of contact"),
    "REN-18": Rule("deduced", "Both sides name targets, and each target is rolled against once"),
    "REN-19": Rule("printed", "A rake adds 3 from astern, or 2 from ahead"),
    "REN-20": Rule("designed", "Touching enemies pair off, and the rest are additional combatants"),
    "REN-21": Rule("printed", "A galley gains 1 from a second line"),
    "REN-22": Rule("deduced", "Each rolls a die and adds its factor; the lower total loses"),
    "REN-23": Rule("printed", "A loser recoils a base length, or flees her whole allowance"),
    "REN-24": Rule("printed", "A winner may follow up a recoil or flight, and a lit fireship must"),
    "REN-25": Rule("printed", "Damage sinks a ship or is repaired; a prize is sent away or held"),
    "REN-26": Rule("printed", "A lit fireship runs straight on for six moves"),
    "REN-27": Rule("printed", "A side that has lost half its ships, boats apart, is beaten"),
    "REN-28": Rule("designed", "A move is made of legs, each with a pivot half way"),
    "REN-29": Rule("designed", "A ship whose grade would leave her no move has 25 paces"),
    "REN-30": Rule("deduced", "Boats row, and boats and galleasses turn like galleys"),
    "REN-31": Rule("designed", "A steamer rests and pays like a galley, and turns like a galleon"),
    "REN-32": Rule("deduced", "An admiral sees 1200 paces, but not past land or once he is lost"),
    "REN-33": Rule("designed", "Sails fire to the side, boats all round, and fast galleys to 400p"),
    "REN-34": Rule("designed", "A shooter between the lines of her target's sides rakes"),
    "REN-35": Rule("printed", "Class and grade give a ship's factors, and her results if beaten"),
    "REN-36": Rule("deduced", "Exactly half the winner's total counts as less than half"),
    "REN-37": Rule("deduced", "A second line is a free galley astern, and a recoil pushes her"),
    "REN-38": Rule("designed", "A recoil keeps to a ship's axes, and a blocked flight turns aside"),
    "REN-39": Rule("designed", "A ship follows up without turning"),
    "REN-40": Rule("designed", "A prize leaves the table unless her captor stays alongside"),
    "REN-41": Rule("deduced", "A ship repairs only after a whole turn out of the fight"),
    "REN-42": Rule("deduced", "A fireship that has burnt out is a loss"),
    "REN-43": Rule("designed", "Losses, then damage, settle what the printed test does not"),
    "REN-44": Rule("deduced", "A yacht that is doubled on an even die is damaged and flees"),
    "REN-45": Rule("designed", "The wind is ahead or astern within 45 degrees of the heading"),
    "REN-46": Rule("designed", "A sailing ship that is brought up may warp clear to turn"),
}


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="Renaissance Naval Rules",
        geometry="table",
        period="1500 to 1700",
        credit="The Polemarch blog (version 2.0, 2017)",
        rules=RULES,
        victory=["REN-27", "REN-43"],
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
        grades_crews=True,
        renamed={"review_prize": "take_prize"},
        slow_because="gunfire seldom does more to a heavy ship than push her back",
    )
