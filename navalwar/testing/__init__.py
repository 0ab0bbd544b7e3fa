"""Testing a ruleset: staged positions for one rule, and a conformance kit for a whole game."""

from navalwar.testing.conformance import Conformance, check_ruleset
from navalwar.testing.faults import ConformanceError
from navalwar.testing.staging import restage, stage

__all__ = ["Conformance", "ConformanceError", "check_ruleset", "restage", "stage"]
