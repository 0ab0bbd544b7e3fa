"""The game's name, and a few words for each rule."""

NAME = "renaissance"

RULES = {
    "REN-1": "Enemies that touch anywhere are in contact",
    "REN-2": "A ship needs a clear path, and room where she ends",
    "REN-3": "Terrain and the table edge stop a ship; one driven over the edge is lost",
    "REN-4": "The wind is ahead, on the beam or astern, in one of three weathers",
    "REN-5": "A fleet is bought with points, in squadrons that each have an admiral",
    "REN-6": "A bound is victory, PIPs, moves, shooting, close combat and repair",
    "REN-7": "Each squadron rolls a die for PIPs, and pays for its orders",
    "REN-8": "An order out of the admiral's sight costs 1 more",
    "REN-9": "Linked ships of one squadron move as a group",
    "REN-10": "Class, going, grade and weather give the allowance",
    "REN-11": "In a base length, oars turn 180 degrees and sails 45",
    "REN-12": "A group advances and wheels, or follows its leader",
    "REN-13": "Galleys expand into line",
    "REN-14": "A sailing ship without orders stands on for her whole allowance",
    "REN-15": "A ship in contact cannot move",
    "REN-16": "Guns bear forward, to the side or all round, by class",
    "REN-17": "A target must be in arc, in range, in sight and out of contact",
    "REN-18": "Both sides name targets, and each target is rolled against once",
    "REN-19": "A rake adds 3 from astern, or 2 from ahead",
    "REN-20": "Touching enemies pair off, and the rest are additional combatants",
    "REN-21": "A galley gains 1 from a second line",
    "REN-22": "Each rolls a die and adds its factor; the lower total loses",
    "REN-23": "A loser recoils a base length, or flees her whole allowance",
    "REN-24": "The winner of a close combat may follow up",
    "REN-25": "Damage sinks a ship or is repaired; a prize is sent away or held",
    "REN-26": "A lit fireship runs straight on for six bounds",
    "REN-27": "A side that has lost half its ships, boats apart, is beaten",
}
