"""A guarded tab, and battles for it to show."""

import attrs
import pytest

import navalwar
from navalwar.engine import Board, Event, Frame, Loss, Modifier, PieceView
from navalwar.scenario import Scenario


@pytest.fixture(scope="module")
def tab(browser):
    """One tab for a module, as a new one costs more than most tests; and its faults so far."""
    faults = []

    def guard(route):
        request = route.request
        if request.url.startswith("file:") and request.is_navigation_request():
            route.continue_()
        else:
            faults.append(f"request for {request.url}")
            route.abort()

    context = browser.new_context(offline=True)
    context.route("**/*", guard)
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    context.on("weberror", lambda raised: faults.append(str(raised.error)))
    yield context.new_page(), faults
    context.close()


@pytest.fixture
def page(tab):
    """A blank tab that fails its test on a console error, or on a request that leaves the page.

    Open files in it with ``page.goto(path.as_uri())``.
    """
    page, faults = tab
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 800})
    page.mouse.move(0, 0)
    yield page
    page.goto("about:blank")
    assert not faults


@pytest.fixture(scope="session")
def fought():
    """A finished battle. Do not change it."""
    return navalwar.play("galley-skirmish", "brigs", seed=1)


@pytest.fixture(scope="session")
def mission():
    """A record of six sides in two teams: one ship arrives, a fort stands, and a ship gets away."""

    def side(number, team, at, heading, ship="galley", aims=(), **squadron):
        ships = [{"type": ship, "name": f"Ship {number}", "at": at, "heading": heading}]
        squadrons = [{"name": f"Squadron {number}", "ships": ships, **squadron}]
        return {
            "name": f"Side {number}",
            "team": team,
            "objectives": list(aims),
            "squadrons": squadrons,
        }

    escape = {"do": "escape", "ships": "Ship 1", "by": "west"}
    orders = [{"do": "hold", "until": {"turn": 3}}, {"do": "leave", "by": "west"}]
    sides = [
        side(1, "West", [900, 2000], "W", aims=[escape], orders=orders),
        side(2, "West", [1500, 3000], "E", "shore-battery"),
        side(3, "West", [1500, 1000], "E", arrives={"turn": 2}),
        side(4, "East", [9000, 1000], "W", aims=[{"do": "destroy", "ships": "Ship 3"}]),
        side(5, "East", [9000, 2000], "W"),
        side(6, "East", [9000, 3000], "W"),
    ]
    data = {"format": 2, "title": "Six", "sea": {"width": 9500, "height": 4000}, "sides": sides}
    return navalwar.play(Scenario.from_dict(data), "lissa-1866", 1, {"East": "receive"}).record()


@pytest.fixture(scope="session")
def six_teams(fought):
    """A record in which each of six sides is its own team, and one ship is a prize."""
    sides = [
        {"name": f"Side {n}", "squadrons": [{"ships": [{"type": "galley", "name": f"Ship {n}",
                                                        "at": [200 * n, 500], "heading": "N"}]}]}
        for n in range(1, 7)
    ]  # fmt: skip
    data = {"format": 2, "title": "Six", "sea": {"width": 1500, "height": 1000}, "sides": sides}
    scenario = Scenario.from_dict(data)
    *pieces, last = (
        PieceView(s.name, s.side, (s.name,), *s.pose.point, 0, 40, 6, "afloat", 1, (), "", ())
        for s in scenario.ships
    )
    prize = attrs.evolve(last, status="captured", losses=(Loss(last.name, "captured", "boarding"),))
    frames = (Frame(None, (*pieces, prize), scenario.wind),)
    return attrs.evolve(
        fought.record(),
        scenario=scenario,
        board=Board(scenario.sea),
        frames=frames,
        intentions=(),
        turn=1,
        outcome=None,
    )


@pytest.fixture(scope="session")
def hostile():
    """A name that would run, or break the page, if it were taken for markup."""
    return "</script><img src=x onerror=alert(1)>&amp;]]>\"'{{7*7}}"


@pytest.fixture(scope="session")
def hostile_battle(hostile):
    """A finished battle in which everything that can be named has that name."""
    data = navalwar.load_scenario("mirror-match").to_dict()
    side = data["sides"][0]
    data["title"] = side["name"] = side["squadrons"][0]["name"] = hostile
    side["squadrons"][0]["ships"] = [{"type": "galley", "name": hostile, "flagship": True}]
    return navalwar.play(Scenario.from_dict(data), "brigs", seed=1)


@pytest.fixture(scope="session")
def counters(fought):
    """A record in which each piece stands for two ships, and which has every kind of fight."""
    scenario = fought.scenario
    blue, amber = ([ship.name for ship in side.ships] for side in scenario.sides)
    pieces = [
        PieceView(f"{side.name} {n // 2}", side.name, tuple(names[n : n + 2]), x, 1000 + 100 * n,
                  heading, 60, 80, "afloat", 1, (), "Ram 3", ())
        for side, names, x, heading in zip(scenario.sides, (blue, amber), (1000, 1200), (90, 270),
                                           strict=True)
        for n in range(0, len(names), 2)
    ]  # fmt: skip
    ours, theirs = pieces[0], pieces[-1]
    frames = [Frame(None, tuple(pieces), scenario.wind)]
    for kind in ("shot", "ram", "board", "melee", "collision", "damage", "loss", "omen"):
        event = Event(1, kind, "BRG-3", f"A {kind}.", (6, 1), ours.side, ours.name, theirs.name,
                      (Modifier("raking", 1),))  # fmt: skip
        frames.append(Frame(event, (), scenario.wind))
    taken = Loss(theirs.ships[0], "captured", "boarding")
    hurt = attrs.evolve(theirs, condition=0.5, marks=("fire", "grappled"), losses=(taken,))
    frames[-1] = attrs.evolve(frames[-1], pieces=(hurt,))
    board = Board(scenario.sea, "in", 20)
    return attrs.evolve(fought.record(), frames=tuple(frames), board=board, turn=1, outcome=None)


@pytest.fixture(scope="session")
def stacked(counters):
    """A record in which each fleet is one counter, and both are in the same place."""
    pieces = tuple(
        attrs.evolve(counters.pieces[0], name=side.name, side=side.name,
                     ships=tuple(ship.name for ship in side.ships))
        for side in counters.scenario.sides
    )  # fmt: skip
    return attrs.evolve(counters, frames=(Frame(None, pieces, counters.scenario.wind),))


@pytest.fixture(scope="session")
def wrecks(fought):
    """A record with two sunk ships. A live one lies over the first, and the second lies clear."""
    start = fought.record().frames[0]
    live, under, clear, *rest = start.pieces
    sunk = {"status": "sunk", "condition": 0}
    under = attrs.evolve(under, x=live.x, y=live.y, heading=live.heading + 60, **sunk)
    pieces = (live, under, attrs.evolve(clear, **sunk), *rest)
    frames = (Frame(None, pieces, start.wind),)
    return attrs.evolve(fought.record(), frames=frames, turn=1, outcome=None)
