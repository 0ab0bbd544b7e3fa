"""Testing a ruleset: the conformance kit, and helpers to stage a position."""

from navalwar.testing.conformance import Conformance, check_ruleset
from navalwar.testing.faults import ConformanceError
from navalwar.testing.staging import restage, stage

__all__ = ["Conformance", "ConformanceError", "check_ruleset", "restage", "stage"]
