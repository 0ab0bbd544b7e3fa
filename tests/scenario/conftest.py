import pytest

from navalwar.scenario import bundled


@pytest.fixture
def data():
    """A small scenario as plain data, for a test to change."""

    def side(name, x, heading):
        ships = [{"type": "galley", "count": 3}]
        squadron = {"name": f"{name} van", "at": [x, 500], "heading": heading, "ships": ships}
        return {"name": name, "squadrons": [squadron]}

    return {
        "title": "Trial",
        "sea": {"width": 2000, "height": 1000},
        "wind": {"from": "N", "knots": 8},
        "sides": [side("Red", 500, "E"), side("Blue", 1500, "W")],
    }


@pytest.fixture
def van(data):
    """The first squadron of ``data``."""
    return data["sides"][0]["squadrons"][0]


@pytest.fixture(scope="session")
def skirmish_text():
    return bundled()["galley-skirmish"].read_text(encoding="utf-8")
