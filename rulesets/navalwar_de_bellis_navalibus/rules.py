"""The game's name, and a few words for each rule."""

NAME = "de-bellis-navalibus"

RULES = {
    "DBN-1": "Bases touch within 1p, and corners meet within 5p",
    "DBN-2": "An element attacks with its front lined up on an enemy's front, flank or rear",
    "DBN-3": "A free enemy at the corner or alongside overlaps a frontal combat",
    "DBN-4": "Linked elements of one command move as a group",
    "DBN-5": "A fleet is 12 elements, one of them the flagship",
    "DBN-6": "The table has a coast and one to three other features",
    "DBN-7": "The wind and the edges are rolled, and the defender deploys first",
    "DBN-8": "A bound is PIPs, moves, the enemy's shooting, close combat and victory",
    "DBN-9": "A move costs 1 PIP, or 2 far from the admiral or without him",
    "DBN-10": "Each type has a basic move; the wind helps or hinders Ships",
    "DBN-11": "A single element moves in any direction, to any heading",
    "DBN-12": "A group goes straight ahead, or half as far and wheels up to 45 degrees",
    "DBN-13": "Contact ends a move, and lining up is free",
    "DBN-14": "No element may cross close ahead of an enemy",
    "DBN-15": "Boats and their friends pass through each other",
    "DBN-16": "A faster element may back out of a combat",
    "DBN-17": "Rocks destroy an element, and a shore holds it fast",
    "DBN-18": "Sand banks are crossed slowly, at the risk of sticking",
    "DBN-19": "An element driven over the table edge is lost",
    "DBN-20": "Heavy galleys shoot 200p ahead, in the enemy's bound",
    "DBN-21": "A fire that is not put out leaves an element burnt",
    "DBN-22": "Frontal pairs fight, then elements taken in flank or rear",
    "DBN-23": "Each rolls a die and adds its factor; the lower total loses",
    "DBN-24": "A loser recoils its own depth, or is destroyed if it cannot",
    "DBN-25": "A fleeing element recoils, turns about and runs",
    "DBN-26": "A victorious galley must pursue",
    "DBN-27": "Losing the admiral or a third of the fleet beats a side that is behind on losses",
}
