"""A house rule: the Holy League never hits."""

from navalwar import hookimpl
from navalwar.engine import Modifier


@hookimpl
def navalwar_modifiers(roll):
    return [Modifier("blind", -9)] if roll.detail == "Holy League" else []
