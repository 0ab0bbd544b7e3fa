"""The collector is slowed only for as long as the library's own work lasts."""

import gc

import pytest

from navalwar.cli import main
from navalwar.garbage import collected_seldom


def test_the_collector_is_left_as_it_was_found():
    before = gc.get_threshold()
    with collected_seldom():
        assert gc.get_threshold()[0] > before[0]
    with pytest.raises(SystemExit):
        main(["--version"])
    assert gc.get_threshold() == before
