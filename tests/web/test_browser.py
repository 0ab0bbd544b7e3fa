"""The lobby and the table, in a real browser."""

import pytest

import navalwar
from navalwar.scenario import Scenario

GAMES = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]
TABLE = "(await import('/static/table/main.js')).table"
SHIP = "San Lorenzo"


class Tab:
    """A page, and the things that a player does at a table."""

    def __init__(self, page):
        self.page = page

    def read(self, expression, argument=None):
        return self.page.evaluate(
            f"async (it) => {{ const {{ chart, command }} = {TABLE}; return {expression}; }}",
            argument,
        )

    def settle(self, after=None):
        """Wait until the page asks for an order, or the battle is over, at a new position."""
        new = f':not([data-position="{after}"])'
        self.page.wait_for_selector(f"#banner:is([data-state=yours], [data-state=over]){new}")
        self.painted()

    def painted(self):
        self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")

    def act(self, deed):
        before = self.page.get_attribute("#banner", "data-position")
        deed()
        self.settle(before)

    def click(self, selector):
        self.act(lambda: self.page.click(selector))

    def follow_hint(self):
        self.page.keyboard.press("h")
        self.page.get_by_text("Your captain suggests").wait_for()
        self.act(lambda: self.page.keyboard.press("Enter"))

    def place(self, name):
        return self.read("[chart.movers.get(it).x, chart.movers.get(it).y]", name)

    def pixel(self, name, ahead=0):
        """Return where a piece is on the screen, or a spot so many pixels ahead of her."""
        self.painted()
        box = self.page.locator("#chart").bounding_box()
        x, y = self.read("chart.camera.pixel(chart.movers.get(it))", name)
        east, north = navalwar.geometry.direction(self.read("chart.movers.get(it).heading", name))
        return box["x"] + x + ahead * east, box["y"] + y - ahead * north

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


@pytest.fixture
def open_tab(browser, server):
    """Open tabs that fail the test on an error in a script, or on a request to anywhere else."""
    faults, contexts = [], []

    def opened(address, **how):
        how = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"} | how
        contexts.append(context := browser.new_context(**how))
        context.set_default_timeout(60_000)
        context.on("weberror", lambda raised: faults.append(str(raised.error)))
        context.on("request", lambda r: r.url.startswith(server.address) or faults.append(r.url))
        context.on("console", lambda said: "Security Policy" in said.text and faults.append(said))
        page = context.new_page()
        page.goto(address)
        return Tab(page)

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.mark.parametrize("game", [*GAMES, "sealed-orders"])
def test_each_game_is_played_to_its_end(server, open_tab, game):
    tab = open_tab(server.begin(game, options={"turn_limit": 1})[0].address)
    page = tab.page
    tab.settle()
    while not tab.read("command.lead || command.view.question.ready.length"):
        tab.follow_hint()

    ship = tab.read("command.lead ?? command.ready[0]")
    start = tab.place(ship)
    tab.act(lambda: tab.drag(tab.pixel(ship), tab.pixel(ship, ahead=70)))
    if game != "sealed-orders":  # whose plots are not yet moves
        assert tab.place(ship)[0] > start[0]
        assert page.locator("#events .rule").count()
    tab.click("#undo")
    assert tab.place(ship) == start
    tab.click("#finish-turn")
    assert page.get_attribute("#banner", "data-state") == "over"


def test_a_battle_is_played_from_the_lobby_to_its_replay(server, open_tab):
    tab = open_tab(server.address)
    page = tab.page
    page.select_option("#scenario", "galley-skirmish")
    page.check("[name=game][value=renaissance]")
    page.uncheck("[name=house]")
    page.click("summary")
    page.get_by_label("Last turn").fill("2")
    page.get_by_label("Seed").fill("1")
    page.click("#begin")
    tab.settle()

    flag = page.locator(".flag").first
    page.get_by_role("button", name="Fleets").click()
    enemy, box = tab.pixel("Kapudana"), flag.bounding_box()
    tab.drag((box["x"] + 10, box["y"] + 10), enemy)
    page.locator(".flag", has_text="engage Ottoman line").wait_for()
    tab.click("#finish-turn")
    assert page.inner_text("#turn") == "Turn 2 of 2"
    tab.click("#finish-turn")

    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    record = navalwar.engine.Record.load(download.value.path())
    assert record.ruleset == "renaissance"
    assert str(record.outcome) in page.inner_text("#question")
    assert page.get_by_role("link", name="A new battle").get_attribute("href") == "/"
    page.get_by_text("Watch the replay").click()
    page.locator("#clock", has_text="Deployment").wait_for()


def test_an_attack_shows_its_odds_and_is_logged_with_its_dice_and_rule(server, open_tab):
    seat, _ = server.begin("lissa-1866", "person", "receive")
    while not any(one["strikes"] for one in seat.hand_over("contact")["question"]["choices"]):
        pass
    tab = open_tab(seat.address)
    tab.settle()
    tab.page.locator(".choice .odds").first.wait_for()
    target = tab.read("command.question.choices.find((one) => one.strikes).target")
    tab.page.mouse.click(*tab.pixel(target))
    assert "% to damage" in tab.page.inner_text(".proposal .odds")
    tab.act(lambda: tab.page.mouse.click(*tab.pixel(target)))
    shot = tab.page.locator(".event.new", has=tab.page.locator(".die")).last
    assert target in shot.inner_text()
    assert target in tab.page.inner_text("#news .own")
    dice = shot.locator(".die").all_inner_texts()
    assert tab.page.locator("#news .own .die").all_inner_texts()[: len(dice)] == dice
    tab.page.get_by_role("button", name="Fleets").click()
    assert tab.page.is_hidden("#news")
    rule = shot.locator(".rule button")
    cited = rule.inner_text().split()[0]
    rule.click()
    assert tab.page.locator("#rule-list dt").all_inner_texts() == [cited]


def test_a_phone_plays_by_touch(server, open_tab):
    seat, _ = server.begin("lissa-1866")
    tab = open_tab(seat.address, viewport={"width": 360, "height": 700}, has_touch=True)
    tab.settle()
    start = tab.place(SHIP)
    tab.page.touchscreen.tap(*tab.pixel(SHIP))
    tab.page.locator("#question h2", has_text=SHIP).wait_for()
    assert SHIP not in tab.page.inner_text(".choices")
    assert tab.page.get_by_text("Let your captain", exact=True).is_visible()
    tab.page.touchscreen.tap(*tab.pixel(SHIP, ahead=70))
    tab.act(lambda: tab.page.get_by_text("Give the order", exact=True).tap())
    assert tab.place(SHIP)[0] > start[0]
    assert tab.page.evaluate("document.querySelector('#bar').scrollWidth") <= 360


def test_the_keyboard_is_enough_and_a_refusal_gives_its_rule(server, open_tab):
    tab = open_tab(server.begin("lissa-1866")[0].address)
    page = tab.page
    tab.settle()
    page.keyboard.press("n")
    page.locator("#question h2", has_text="Move: ").wait_for()
    ship = tab.read("command.lead")
    start = tab.place(ship)
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    page.get_by_text("Exact figures").press("Enter")
    page.get_by_label("inches").fill("11")
    page.keyboard.press("Enter")
    assert "at most 10 inches" in page.inner_text("#proposal .problem")
    tab.act(lambda: page.get_by_text("Give the order", exact=True).press("Enter"))
    assert tab.place(ship)[0] > start[0]


def test_two_browsers_and_a_watcher_keep_up_through_a_double_click_and_a_crash(server, open_tab):
    lobby = open_tab(server.address).page
    lobby.check("[name=game][value=sealed-orders]")
    lobby.locator("#commanders").get_by_label("Ottomans").select_option("person")
    lobby.get_by_label("The two play").select_option("apart")
    lobby.click("#begin")
    lobby.wait_for_selector(".link input")
    links = [link.input_value() for link in lobby.locator(".link input").all()]
    league, ottomans, watcher = map(open_tab, links)
    league.settle()
    league.act(lambda: league.page.locator(".choice").first.dblclick(delay=150))
    assert league.page.get_attribute("#banner", "data-position") == "0.1"

    server.kill()
    league.page.click("#finish-turn")
    league.page.locator("#toast", has_text="does not answer").wait_for()
    server.start()
    ottomans.settle()
    ottomans.page.click("#finish-turn")
    for tab in (league, ottomans, watcher):
        tab.page.locator("#turn", has_text="Turn 2").wait_for()
    league.page.reload()
    league.settle()
    assert league.place(SHIP) == watcher.place(SHIP)
    assert ottomans.page.locator(".choice").count() == watcher.page.locator(".flag").count() == 0


def test_an_uploaded_battles_names_stay_text(server, open_tab, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)>{{7*7}}"
    data = navalwar.load_scenario("mirror-match").to_dict()
    side = data["sides"][0]
    data["title"] = side["name"] = side["squadrons"][0]["name"] = hostile
    side["squadrons"][0]["ships"] = [{"type": "galley", "name": hostile}]
    navalwar.Battle(Scenario.from_dict(data), "lissa-1866").save(tmp_path / "battle.json")
    tab = open_tab(server.address)
    page = tab.page
    page.wait_for_selector("#games input")
    page.set_input_files("#file", tmp_path / "battle.json")
    page.locator("#dialog").get_by_text("Play on").click()
    tab.settle()
    tab.follow_hint()
    for place in ("#title", ".flag", "#events", "#score"):
        assert hostile in page.text_content(place)
    assert page.locator("img[src=x]").count() == 0
    page.goto(server.address)
    assert page.locator("#battles h2").first.inner_text() == hostile
