"""Captains: players that give one side's orders, under any ruleset."""

from navalwar.captains.bridge import Bridge, Captain
from navalwar.captains.doctrine import DoctrineCaptain, Temperament
from navalwar.captains.playing import CAPTAINS, Captains, play, play_on
from navalwar.captains.random import RandomCaptain
from navalwar.captains.search import SearchCaptain

__all__ = [
    "CAPTAINS",
    "Bridge",
    "Captain",
    "Captains",
    "DoctrineCaptain",
    "RandomCaptain",
    "SearchCaptain",
    "Temperament",
    "play",
    "play_on",
]
