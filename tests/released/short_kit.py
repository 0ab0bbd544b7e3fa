"""A plugin for the released pages, which show that the kit can be called: three turns will do."""

import functools

import pytest

from navalwar import testing


@pytest.fixture(autouse=True)
def _short_kit(monkeypatch):
    short = functools.partial(testing.check_ruleset, options={"turn_limit": 3})
    monkeypatch.setattr(testing, "check_ruleset", short)
