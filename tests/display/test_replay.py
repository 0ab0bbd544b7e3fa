import math

import attrs
import pytest

import navalwar
from navalwar.display import DisplayError, replay_html, save_replay, side_by_side_html
from navalwar.display.hulls import MARKERS
from navalwar.ruleset import cite


@pytest.fixture
def watch(page, tmp_path):
    """Open a replay. Nothing glides in it, unless that is asked for."""

    def open_page(battles, *, motion=False):
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        save_replay(battles, tmp_path / "replay.html")
        page.goto((tmp_path / "replay.html").as_uri())
        return settled(page)

    return open_page


def settled(page):
    page.wait_for_function("window.replay && !replay.busy && replay.active.camera.width > 1")
    return page


def read(page, expression):
    return settled(page).evaluate(expression)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settled(page)


def assert_shows(page, ships, pane=0):
    shown = {ship["name"]: ship for ship in read(page, f"replay.panes[{pane}].ships()")}
    assert len(shown) == len(ships)
    for ship in ships:
        numbers = [shown[ship.name][key] for key in ("x", "y", "heading", "condition")]
        assert numbers == pytest.approx([ship.x, ship.y, ship.heading, ship.condition], abs=0.05)
        assert shown[ship.name]["status"] == ship.status


def pixel_of(page, name):
    x, y = settled(page).evaluate(
        "name => replay.active.camera.pixel(replay.active.ships().find(s => s.name === name))", name
    )
    corner = page.locator(".active .ships").bounding_box()
    return corner["x"] + x, corner["y"] + y


def test_play_runs_from_the_deployment_to_the_final_state(watch, fought):
    page = watch(fought, motion=True)
    assert_shows(page, navalwar.Battle("galley-skirmish", "brigs", seed=1).ships)
    assert page.locator(".outcome").is_hidden()
    page.select_option("#speed", "8")
    page.click("#play")
    page.wait_for_function("replay.time === replay.end")
    assert_shows(page, fought.ships)
    assert page.inner_text(".outcome") == str(fought.outcome)
    assert page.get_attribute("#play", "aria-label") == "Play"
    afloat = sum(ship.status == "afloat" for ship in fought.ships if ship.side == "Ottomans")
    assert page.inner_text(".score .side-1 b") == f"{afloat}/10"


def test_steps_slider_and_keys_move_the_clock(watch, fought):
    page, events = watch(fought), fought.events
    for button, frame in [("step", 1), ("step", 2), ("back", 1), ("back", 0), ("back", 0)]:
        page.click(f"#{button}")
        assert read(page, "replay.active.frame") == frame

    def through(turn):
        return sum(event.turn <= turn for event in events)

    page.click("#turn-on")
    assert read(page, "replay.active.frame") == through(1)
    page.locator("#time").fill("3")
    assert read(page, "replay.active.frame") == through(3)
    assert page.inner_text("#clock") == f"Turn 3 of {fought.turn}"
    page.click("#turn-back")
    for key, frame in [
        ("ArrowRight", through(2) + 1),
        ("Shift+ArrowRight", through(3)),
        ("End", len(events)),
        ("ArrowLeft", len(events) - 1),
        ("Home", 0),
    ]:
        press(page, key)
        assert read(page, "replay.active.frame") == frame, key
    page.keyboard.press("Space")
    page.wait_for_function("replay.time > 0")
    press(page, "Space")
    assert not read(page, "replay.playing")


def test_a_ship_glides_between_her_places(watch, fought):
    start = next(n for n, frame in enumerate(fought.record().frames) if n and frame.pieces)
    shares = watch(fought, motion=True).evaluate(
        """frame => {
            replay.goToFrame(frame);
            const mover = [...replay.active.movers.values()].find(one => one.glide);
            const { x, start, duration } = mover.glide;
            return [0, 0.3, 0.6, 1.01].map(share => {
                mover.advance(start + share * duration);
                return (mover.x - x) / (mover.goal.x - x);
            });
        }""",
        start,
    )
    assert 0 == shares[0] < shares[1] < shares[2] < shares[3] == 1


def test_pan_and_zoom_keep_the_sea_under_the_pointer(watch, fought):
    page = watch(fought)
    (x, y), scale = pixel_of(page, "Sahin"), read(page, "replay.active.camera.scale")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -300)
    page.wait_for_function(f"replay.active.camera.scale > {scale}")
    assert math.dist(pixel_of(page, "Sahin"), (x, y)) < 3
    x, y = pixel_of(page, "Sahin")
    page.mouse.down()
    page.mouse.move(x - 100, y + 50)
    page.mouse.up()
    assert math.dist(pixel_of(page, "Sahin"), (x - 100, y + 50)) < 4
    assert page.locator("#card").is_hidden()
    page.click("[data-tool=follow]")
    assert read(page, "replay.active.camera.scale") == scale
    press(page, "+")
    assert read(page, "replay.active.camera.scale") == pytest.approx(1.5 * scale)
    press(page, "0")
    assert read(page, "replay.active.camera.x") == fought.scenario.sea.width / 2


def test_two_fingers_zoom(watch, fought):
    page = watch(fought)
    scale, touch = read(page, "replay.active.camera.scale"), page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 50), ("touchMove", 100)):
        fingers = [{"x": 400 + apart * hand, "y": 400, "id": hand + 1} for hand in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function(f"Math.abs(replay.active.camera.scale / {scale} - 2) < 0.02")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert settled(page).locator("#card").is_hidden()


def test_a_click_opens_a_card_that_follows_the_battle(watch, fought):
    page, sunk = watch(fought), next(ship for ship in fought.ships if ship.status == "sunk")
    page.mouse.click(*pixel_of(page, sunk.name))
    assert settled(page).inner_text("#card h2") == sunk.name
    assert "Condition 100%" in page.inner_text("#card")
    press(page, "End")
    assert page.inner_text("#card .facts") == "sunk (gunfire)"
    page.select_option("#filter", "ship")
    hers = [event.text for event in fought.events if sunk.name in (event.piece, event.target)]
    assert settled(page).locator("#log .text").all_inner_texts() == hers[::-1]
    page.click("#close")
    assert settled(page).locator("#card").is_hidden()


def test_the_log_gives_each_roll_with_its_modifiers_and_rule(watch, fought):
    page = watch(fought)
    press(page, "End")
    while page.locator("#earlier").is_visible():
        page.click("#earlier")
        settled(page)
    rows = page.evaluate(
        """[...document.querySelectorAll("#log li")]
            .map(row => [".text", ".die", ".modifier", ".rule"]
            .map(part => [...row.querySelectorAll(part)].map(one => one.textContent)))"""
    )
    rules = fought.record().rules
    cited = {rule: f"{cite(rule, rules)} {words}" for rule, words in rules.items()}
    assert rows[::-1] == [
        [[e.text], [*map(str, e.dice)], [*map(str, e.modifiers)], [cited[e.rule]]]
        for e in fought.events
    ]
    page.locator("#log li .turn").nth(2).click()
    assert read(page, "replay.active.frame") == len(fought.events) - 2


def test_each_kind_of_fight_shows_and_counters_hold_their_ships(watch, counters):
    page = watch(counters)
    looks = []
    for _ in range(8):
        looks.append(read(page, "replay.active.canvas.toDataURL()"))
        press(page, "ArrowRight")
    assert len(set(looks)) == 8
    assert_shows(page, counters.ships)
    press(page, "p")
    assert "captured (boarding)" in page.inner_text("#card")


def test_either_piece_of_a_stack_can_be_clicked(watch, stacked):
    page = watch(stacked)
    assert_shows(page, stacked.ships)
    # They head east, so the first lies to the north.
    size = page.locator(".ships").bounding_box()
    for name, down in (("Holy League", -1), ("Ottomans", 1)):
        shift = down * 20 * read(page, "replay.active.camera.scale")
        page.click(".ships", position={"x": size["width"] / 2, "y": size["height"] / 2 + shift})
        assert settled(page).inner_text("#card h2") == name


def test_side_by_side_every_ruleset_keeps_to_one_slider(watch):
    battles = [
        navalwar.play("mirror-match", name, 1, "random", options={"turn_limit": 3 + number % 3})
        for number, name in enumerate(navalwar.rulesets())
    ]
    page = watch(battles)
    page.locator("#time").fill("2")
    frames = [sum(event.turn <= 2 for event in battle.events) for battle in battles]
    assert read(page, "replay.panes.map(pane => pane.frame)") == frames
    press(page, "2")
    assert page.inner_text("#log-of") == battles[1].ruleset.title
    page.select_option("#align", "share")
    page.evaluate("replay.jump(replay.end / 2)")
    halves = [battle.turn / 2 for battle in battles]
    assert read(page, "replay.panes.map(pane => pane.time)") == pytest.approx(halves)
    press(page, "End")
    for number, battle in enumerate(battles):
        assert_shows(page, battle.ships, number)


def test_names_stay_text_and_fit_a_phone(watch, hostile, hostile_battle):
    page = watch([hostile_battle, navalwar.Battle("mirror-match", "brigs")])
    page.set_viewport_size({"width": 360, "height": 700})
    press(page, "End", "n")
    assert page.title() == f"{hostile} · Mirror match: replay"
    for place in ("#card h2", ".score .side-0 span"):
        assert page.locator(place).first.text_content() == hostile
    assert hostile in page.text_content("#log")
    assert page.locator("img").count() == 0
    assert read(page, "document.documentElement.scrollWidth") <= 360


def test_the_same_battle_gives_the_same_page(fought):
    assert replay_html(fought) == replay_html(fought.record()) == side_by_side_html([fought])


def test_refusals_say_why(fought, tmp_path):
    with pytest.raises(DisplayError, match=r"Record\.load"):
        replay_html("battle.json")
    with pytest.raises(DisplayError, match="no battle"):
        side_by_side_html([])
    with pytest.raises(DisplayError, match=r"replay\.html: cannot save the replay"):
        save_replay(fought, tmp_path / "absent" / "replay.html")


def test_a_ship_over_a_wreck_is_not_given_its_cross(watch, wrecks):
    page = watch(wrecks)
    crosses = page.evaluate(
        """colour => {
            const pen = replay.active.canvas.getContext("2d"), found = [];
            pen.stroke = () => {
                const { e, f } = pen.getTransform();
                if (pen.strokeStyle === colour) found.push([e, f]);
            };
            replay.active.draw(performance.now(), {});
            return found;
        }""",
        MARKERS["sunk"][0].stroke,
    )
    clear = wrecks.pieces[2]
    at = page.evaluate("at => replay.active.camera.pixel(at)", {"x": clear.x, "y": clear.y})
    assert crosses == [pytest.approx(at, abs=0.5)]


def test_the_log_marks_a_rule_that_is_ours_and_the_key_says_what_that_means(watch, fought):
    page = watch(fought)
    shift = next(frame for frame, event in enumerate(fought.events, 1) if event.kind == "wind")
    page.evaluate("frame => replay.goToFrame(frame)", shift)
    assert "CORE-2 (ours) The wind model sets the wind" in settled(page).inner_text("#log")
    assert "not the author's" in page.text_content("#help")


def is_within(inner, outer):
    return all(
        outer[start] - 1 <= inner[start]
        and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_plans_orders_and_objectives_follow_the_clock(watch, mission):
    page = watch(mission)
    assert "Squadron 1: hold until turn 3, then leave by the west" in page.inner_text("#briefing")
    assert page.inner_text(".score .side-0 b") == "2/3, 1 to come"
    page.locator("#time").fill("3")
    briefing = settled(page).inner_text("#briefing")
    assert "Squadron 1: leave by the west" in briefing
    assert "East: wait to receive" in briefing
    with_arrows = read(page, "replay.active.canvas.toDataURL()")
    press(page, "o")
    page.wait_for_function("was => replay.active.canvas.toDataURL() !== was", arg=with_arrows)
    press(page, "o", "End", "n")
    assert "get Ship 1 away by the west, which decided it" in page.inner_text("#briefing")
    assert page.inner_text(".score .side-0 b") == "2/3, 1 away"
    assert page.inner_text("#card .facts") == "got away"
    assert page.inner_text("#card .kind").startswith("West · Side 1")
    for kind in ("arrival", "escape"):
        frame = next(n for n, event in enumerate(mission.events, 1) if event.kind == kind)
        page.evaluate("frame => replay.goToFrame(frame)", frame)
        assert read(page, "replay.active.effects.map(one => one.event.kind)") == [kind]
    for words in ("the flag of Side 6", "an edge to get away by", "the score", "how much fighting"):
        assert words in page.text_content("#help")


def test_six_teams_each_have_a_score(watch, six_teams):
    assert watch(six_teams).locator(".score b").all_inner_texts() == ["1/1"] * 5 + ["0/1"]


def test_a_clicked_row_stays_put_and_a_new_event_comes_into_sight(watch, fought):
    page = watch(fought)
    press(page, "End")
    row = page.locator("#log li").nth(25)
    row.scroll_into_view_if_needed()
    before = row.bounding_box()
    row.locator(".turn").click()
    assert read(page, "replay.active.frame") == len(fought.events) - 25
    assert page.locator("#log [aria-current]").bounding_box() == before
    press(page, "ArrowRight")
    newest = page.locator("#log li").first
    assert newest.locator(".text").inner_text() == fought.events[-25].text
    assert is_within(newest.bounding_box(), page.locator(".scroll").bounding_box())


def test_a_loss_and_a_ship_can_be_found(watch, fought):
    page = watch(fought)
    losses = [
        (frame, event) for frame, event in enumerate(fought.events, 1) if event.kind == "loss"
    ]
    page.select_option("#filter", "losses")
    listed = settled(page).locator("#log .text").all_inner_texts()
    assert listed[:0:-1] == [event.text for _, event in losses]
    frame, first = losses[0]
    press(page, "l")
    assert read(page, "replay.active.frame") == frame
    page.locator("#log [aria-current]").get_by_role("link", name=first.target, exact=True).click()
    assert settled(page).inner_text("#card h2") == first.target
    page.locator("#find").press_sequentially("sahin")
    press(page, "Enter")
    assert page.inner_text("#card h2") == "Sahin"
    assert read(page, "replay.active.camera.mode") == "follow"  # "s" and "a" were not taken to pan
    dot = "x => [...document.getElementById('heat').getContext('2d').getImageData(x, 2, 1, 1).data]"
    share = read(page, f"replay.active.timeline.times[{frame}] / replay.end")
    assert page.evaluate(dot, int(share * page.locator("#heat").bounding_box()["width"]))[3] == 255


def test_keys_work_after_a_speed_is_chosen_and_tab_reaches_the_log(watch, fought):
    page = watch(fought)
    page.focus("#speed")
    press(page, "ArrowDown", "End", "ArrowLeft")
    assert page.input_value("#speed") == "2"
    assert read(page, "replay.active.frame") == len(fought.events) - 1
    page.focus("#filter")
    press(page, "Tab", "Tab", "Enter")
    assert read(page, "replay.active.frame") == len(fought.events) - 2
    assert read(page, "document.activeElement.ariaCurrent") == "true"


def test_scrolling_on_a_phone_changes_no_map(watch, fought):
    page = watch([fought] * 3)
    page.set_viewport_size({"width": 360, "height": 700})
    touch = settled(page).context.new_cdp_session(page)
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": 180, "y": 560}]}
    )
    for y in (552, 546, 520, 480, 400):
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [{"x": 180, "y": y}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("scrollY > 0")
    assert read(page, "replay.panes.indexOf(replay.active)") == 0
    assert read(page, "replay.panes.map(pane => pane.camera.mode)") == ["follow"] * 3


def test_the_result_shows_on_a_phone_on_its_side(watch, fought):
    page = watch(fought)
    page.set_viewport_size({"width": 740, "height": 340})
    press(page, "End")
    controls = page.locator("nav").bounding_box()
    assert is_within(controls, {"x": 0, "y": 0, "width": 740, "height": 340})
    above = {"x": 0, "y": 0, "width": 740, "height": controls["y"]}
    assert is_within(page.locator(".outcome").bounding_box(), above)


def test_side_by_side_nothing_is_cut_on_a_tablet(watch, fought):
    page = watch(
        [attrs.evolve(fought.record(), title="Renaissance Naval Rules, second edition")] * 5
    )
    page.set_viewport_size({"width": 820, "height": 1000})
    cut = """[...document.querySelectorAll(".pane h2, .score span")]
        .filter(one => one.scrollWidth > one.clientWidth + 1).length"""
    assert read(page, cut) == 0
    for pane in page.locator(".pane").all():
        assert is_within(pane.locator(".tools").bounding_box(), pane.locator(".map").bounding_box())
