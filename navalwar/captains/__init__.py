"""Captains: players that give one side's orders, under any ruleset."""

from navalwar.captains.bridge import Bridge, Captain
from navalwar.captains.doctrine import DoctrineCaptain
from navalwar.captains.fleet import Fleet
from navalwar.captains.forces import Force
from navalwar.captains.lookout import Sighting
from navalwar.captains.plans import PLANS
from navalwar.captains.playing import CAPTAINS, Captains, play, play_on
from navalwar.captains.random import RandomCaptain
from navalwar.captains.search import SearchCaptain
from navalwar.captains.standing import engage, escort, hold, leave, steer
from navalwar.captains.temperaments import Temperament

__all__ = [
    "CAPTAINS",
    "PLANS",
    "Bridge",
    "Captain",
    "Captains",
    "DoctrineCaptain",
    "Fleet",
    "Force",
    "RandomCaptain",
    "SearchCaptain",
    "Sighting",
    "Temperament",
    "engage",
    "escort",
    "hold",
    "leave",
    "play",
    "play_on",
    "steer",
]
