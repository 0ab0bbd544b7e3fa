"""The game's identity, and a few words for each rule, with where it comes from."""

from pathlib import Path

from navalwar import hookimpl
from navalwar.engine import Rule, Ruleset
from navalwar_de_bellis_navalibus.tables import PATH, Tables

NAME = "de-bellis-navalibus"

RULES = {
    "DBN-1": Rule("designed", "Bases touch within 1p, and corners meet within 5p"),
    "DBN-2": Rule("deduced", "An element attacks by lining its front up on an enemy's edge"),
    "DBN-3": Rule("deduced", "A free enemy at the corner or alongside overlaps a frontal combat"),
    "DBN-4": Rule("deduced", "Linked elements of one command move as a group"),
    "DBN-5": Rule("printed", "A fleet is 12 elements and an admiral"),
    "DBN-6": Rule("printed", "The table has a coast and one to three other features"),
    "DBN-7": Rule("printed", "The wind is rolled before the fleets deploy"),
    "DBN-8": Rule("deduced", "A bound is PIPs, moves, enemy shooting, close combat and victory"),
    "DBN-9": Rule("deduced", "A move costs 1 PIP, or 2 far from the admiral or without him"),
    "DBN-10": Rule("recovered", "Each type has a basic move; the wind helps or hinders Ships"),
    "DBN-11": Rule("deduced", "A single element moves in any direction, to any heading"),
    "DBN-12": Rule("printed", "A group goes straight ahead, or half as far and then wheels"),
    "DBN-13": Rule("printed", "Contact with an enemy ends a move"),
    "DBN-14": Rule("deduced", "No element may cross close ahead of an enemy"),
    "DBN-15": Rule("printed", "Boats and any other element pass through each other, end on"),
    "DBN-16": Rule("printed", "A faster element may back out of a combat"),
    "DBN-17": Rule("printed", "Rocks destroy an element, and a shore holds it fast"),
    "DBN-18": Rule("printed", "Sand banks are crossed slowly, at the risk of sticking"),
    "DBN-19": Rule("deduced", "An element driven over the table edge is lost"),
    "DBN-20": Rule("printed", "Heavy galleys shoot 200p, in the enemy's bound"),
    "DBN-21": Rule("printed", "A fire that is not put out leaves an element burnt"),
    "DBN-22": Rule("deduced", "Frontal pairs fight, then elements taken in flank or rear"),
    "DBN-23": Rule("deduced", "Each rolls a die and adds its factor; the lower total loses"),
    "DBN-24": Rule("deduced", "A loser recoils its own depth, or is destroyed if it cannot"),
    "DBN-25": Rule("deduced", "A fleeing element recoils, turns about and runs"),
    "DBN-26": Rule("printed", "Every victorious galley must pursue"),
    "DBN-27": Rule("recovered", "A side behind on losses is beaten with its admiral or 4 of 12"),
    "DBN-28": Rule("deduced", "A shot goes ahead, on a clear line, between unengaged elements"),
    "DBN-29": Rule("designed", "When time or both fleets run out, the smaller share lost wins"),
    "DBN-30": Rule("designed", "Fleets of other sizes have commands and break in proportion"),
    "DBN-31": Rule("deduced", "The admiral sails in one of his fleet's elements"),
    "DBN-32": Rule("deduced", "The lower die defends, and places the terrain"),
    "DBN-33": Rule("designed", "Terrain is limited in size, and must leave room to deploy"),
    "DBN-34": Rule("deduced", "The attacker dices for his edge, and the defender deploys first"),
    "DBN-35": Rule("deduced", "An element that reaches an enemy lines up on it for free"),
    "DBN-36": Rule("printed", "No element turns to face, and a recoil pushes only Boats"),
    "DBN-37": Rule("deduced", "A stuck element never moves again, but still fights"),
    "DBN-38": Rule("deduced", "Breaking off is a move straight astern, of a base depth or more"),
}


@hookimpl
def navalwar_ruleset() -> Ruleset:
    return Ruleset(
        name=NAME,
        title="De Bellis Navalibus",
        geometry="table",
        period="3000 BC to AD 1485",
        credit="Author not named (1998); extends DBA, by Phil Barker and Richard Bodley Scott",
        rules=RULES,
        victory=["DBN-27", "DBN-30", "DBN-29"],
        scenarios=Path(__file__).with_name("scenarios"),
        tables=(PATH, Tables),
        renamed={"Signals": "Commanding", "reckoning": "end_bound"},
    )
