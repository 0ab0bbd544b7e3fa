"""Comparisons: one scenario fought many times under several rulesets, and what differs."""

from navalwar.study.comparison import Comparison, compare
from navalwar.study.contrasts import Difference, Disagreement, Effect, Experiment
from navalwar.study.fighting import Row
from navalwar.study.results import Result
from navalwar.study.variants import Variant

__all__ = [
    "Comparison",
    "Difference",
    "Disagreement",
    "Effect",
    "Experiment",
    "Result",
    "Row",
    "Variant",
    "compare",
]
