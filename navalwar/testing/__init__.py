"""Helpers for testing a ruleset."""

from navalwar.testing.staging import restage, stage

__all__ = ["restage", "stage"]
