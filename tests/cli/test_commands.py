"""play, replay, rules, scenarios and check, as a user runs them."""

import functools
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import navalwar
from navalwar.cli import main
from navalwar.cli.shared import parse_options, plain
from navalwar.engine import Record
from navalwar.scenario import bundled

PLAY = "play mirror-match --rules brigs --seed 3 --option turn_limit=3"
HUMAN = f"{PLAY} --option first=Red --human red"
COMMAND = [sys.executable, "-m", "navalwar"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line, expect its exit status, and return what it printed."""

    def run(line, status=0, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


@pytest.fixture(scope="module")
def fought():
    return navalwar.play("mirror-match", "brigs", 3, options={"turn_limit": 3})


def test_the_log_gives_every_event_with_its_rule_dice_and_modifiers(run, fought):
    lines = run(PLAY).out.splitlines()
    told = [line for line in lines if line.startswith("  ")]
    assert [line for line in lines if line.startswith("Turn")] == ["Turn 1", "Turn 2", "Turn 3"]
    assert any(event.dice for event in fought.events)
    for line, event in zip(told, fought.events, strict=True):
        assert line.startswith(f"  {event}  [{event.rule}")
        assert " ".join(map(str, event.dice)) in line
        assert all(str(modifier) in line for modifier in event.modifiers)


def test_json_is_one_object_and_nothing_else(run, fought):
    Path("chatty.py").write_text(
        "import navalwar\n@navalwar.hookimpl\ndef navalwar_event(event): print(event)\n"
    )
    result = json.loads(run(f"{PLAY} --json --plugin chatty.py --save a.json --replay a.html").out)
    for key in ("winner", "reason", "turn", "timed_out"):
        assert result[key] == getattr(fought.outcome, key)
    assert Record.load("a.json").events == tuple(fought.events)
    assert "<html" in Path("a.html").read_text(encoding="utf-8")


def test_each_side_may_have_its_own_captain(run):
    run(f"{PLAY} --captain 'blue=cautious' --captain random --save a.json")
    captains = {"Red": "random", "Blue": "cautious"}
    expected = navalwar.play("mirror-match", "brigs", 3, captains, options={"turn_limit": 3})
    assert Record.load("a.json").events == tuple(expected.events)


def test_several_rulesets_fight_the_same_scenario(run):
    printed = run(f"{PLAY} --rules lissa-1866 --json --replay both.html")
    assert [one["ruleset"] for one in json.loads(printed.out)["battles"]] == ["brigs", "lissa-1866"]
    page = Path("both.html").read_text(encoding="utf-8")
    assert "Brigs" in page
    assert "Lissa" in page


def test_a_replay_tells_the_same_story_without_its_plugin(run):
    Path("becalmed.py").write_text(
        "import navalwar\n@navalwar.hookimpl\ndef navalwar_allowance(): return 0\n"
    )
    log = run(f"{PLAY} --plugin becalmed.py --save a.json").out
    assert "House rules: becalmed" in log
    assert run("replay a.json").out == log
    assert run("replay a.json a.json").out.count("Mirror match, under Brigs") == 2
    assert run("replay a.json a.json --html a.html").out == ""
    assert Path("a.html").exists()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("play lepnto --rules brigs", 1, 'Did you mean "lepanto"?'),
        ("play lepanto --rules brig", 1, 'Did you mean "brigs"?'),
        ("play missing.toml --rules brigs", 1, "missing.toml: cannot read the file"),
        (f"{PLAY} --captain doctrin", 1, 'Did you mean "doctrine"?'),
        (f"{PLAY} --human Rde", 1, 'no side "Rde"'),
        (f"{PLAY} --option turn_limit=soon", 1, "must be a whole number"),
        (f"{PLAY} --plugin missing.py", 1, "cannot read the plugin"),
        (f"{PLAY} --plugin navalwar_brigs", 1, "Give a .py file"),
        (f"{PLAY} --save nowhere/a.json", 1, "there is no folder nowhere"),
        (f"{PLAY} --replay .", 1, "this is a folder"),
        ("replay missing.json", 1, "cannot read the record"),
        ("rules lisa-1866", 1, 'Did you mean "lissa-1866"?'),
        ("rules '\x1b[2J'", 1, r"\x1b[2J"),
        ("play", 2, "give a SCENARIO"),
        ("play lepanto", 2, "give --rules, with one of: brigs"),
        ("play a.json", 2, "use --resume"),
        ("play lepanto --resume a.json", 2, "--resume takes no SCENARIO"),
        (f"{PLAY} --option first", 2, "is not NAME=VALUE"),
        (f"{PLAY} --seed x", 2, "--seed"),
        (f"{HUMAN} --json", 2, "cannot go with --human"),
        (f"{PLAY} --rules lissa-1866 --save a.json", 2, "are for one battle"),
        (f"{PLAY} --save a --replay ./a", 2, "would be overwritten"),
    ],
)
def test_a_refusal_is_a_message_on_standard_error(run, line, status, message):
    printed = run(line, status)
    assert message in printed.err
    assert (printed.out, os.listdir()) == ("", [])


def test_a_record_is_never_overwritten_by_its_replay(run, fought):
    fought.save("a.json")
    run("replay a.json --html ./a.json", 2)
    assert Record.load("a.json").turn == 3


def test_rules_and_scenarios_are_listed(run):
    assert "Age of sail" in run("rules").out
    assert "A rake, from the target's bow or stern arc" in run("rules brigs").out
    assert "| Source |" in run("rules lissa-1866 --tables").out
    assert "Holy League 212 v Ottomans 272" in run("scenarios").out


@pytest.mark.parametrize(
    ("kind", "east", "aim", "warning"),
    [
        ("frigate", 900, "", None),
        ("frigate", 29_000, "", "The fleets need at least"),
        ("frigate", 3_000, "", "of the game's 10 turns to reach each other"),
        ("shore-battery", 9_000, "", "can never reach each other"),
        ("frigate", 900, '{ do = "escape", ships = "A", by = "east" }', "is too far to go"),
        ("frigate", 29_000, '{ do = "escape", ships = "A", by = "west" }', None),
    ],
)
def test_check_warns_of_a_battle_that_must_time_out(run, kind, east, aim, warning):
    sides = (
        f'[[sides]]\nname = "{name}"\nobjectives = [{aims}]\n[[sides.squadrons]]\n'
        f'at = [{x}, 500]\nheading = "N"\nships = [{{ type = "{kind}" }}]\n'
        for name, x, aims in (("A", 300, aim), ("B", east, ""))
    )
    head = 'title = "Far"\nturn_limit = 10\nsea = { width = 30000, height = 1000 }\n'
    Path("far.toml").write_text(head + "".join(sides))
    said = run("check far.toml --rules lissa-1866").out
    assert warning in said if warning else "Warning" not in said


def test_check_gives_the_fit_of_each_type(run):
    rows = [line.split() for line in run("check celidonia --rules brigs").out.splitlines()]
    assert ["galleon", "brig", "native"] in rows
    assert ["galley", "brig", "approximated"] in rows


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("[rules.junks]\nx = 1", 'mine.toml, rules: unknown ruleset "junks"'),
        ("[rules.lissa-1866]\nx = 1", 'mine.toml, rules.lissa-1866: unknown key "x"'),
    ],
)
def test_check_reads_each_rulesets_own_values(run, table, message):
    Path("mine.toml").write_text(f"{bundled()['mirror-match'].read_text()}\n{table}\n")
    assert message in run("check mine.toml --rules lissa-1866", 1).err


def test_options_are_typed_as_toml_types_them():
    given = ["a=2", "b = 0.5", "c=True", "d=1571-10-07", "first=1", "tables.x=[1, 2]", "e=x=y"]
    assert list(parse_options(given).values()) == [2, 0.5, True, "1571-10-07", "1", [1, 2], "x=y"]


def test_a_terminal_is_sent_no_control_code():
    assert plain("[red]Şahin\x1b[2J\r\u202e") == r"[red]Şahin\x1b[2J\r\u202e"


def test_the_end_of_input_saves_and_says_how_to_play_on(run):
    Path("brigs-battle-1.json").write_text("an older game")
    last = run(HUMAN, typed="2\n").out.splitlines()[-1]
    assert last == "To play on: navalwar play --resume brigs-battle-2.json --human Red"
    assert Path("brigs-battle-1.json").read_text() == "an older game"
    run(f"{last.partition('navalwar ')[2]} --save resumed.json", typed="finish\n")
    run(f"{HUMAN} --save whole.json", typed="2\nfinish\n")
    assert Record.load("resumed.json") == Record.load("whole.json")


@pytest.mark.parametrize("word", ["quit", "q", "Q"])
def test_leaving_before_any_order_writes_nothing(run, word):
    run(HUMAN, typed=f"{word}\n1\n")
    assert os.listdir() == []


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_ctrl_c_or_a_closed_window_keeps_the_battle(name):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # as in a terminal
    with subprocess.Popen([*COMMAND, *shlex.split(HUMAN)], preexec_fn=heed, **pipes) as game:
        game.stdin.write(b"2\nrule\n")
        game.stdin.flush()
        next(line for line in game.stdout if line.startswith(b"BRG-"))
        game.send_signal(getattr(signal, name))
        assert (game.wait(60), game.stderr.read()) == (130, b"")
    assert len(navalwar.Battle.load("brigs-battle-1.json").orders) == 1


def test_a_closed_pipe_is_quiet_and_the_record_is_still_saved():
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *shlex.split(PLAY), "--save", "a.json"], **pipes) as game:
        game.stdout.close()
        assert game.stderr.read() == b""
    assert Record.load("a.json").outcome


def test_help_loads_neither_the_engine_nor_any_slow_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    slow = {"navalwar.engine", "shapely", "networkx", "matplotlib", "distributed", "pettingzoo"}
    assert not loaded & slow
    for command in ("compare", "play", "replay", "rules", "scenarios", "check", "new-ruleset"):
        assert f"\n  {command} " in done.stdout


def test_the_version(run):
    assert run("--version").out.startswith("navalwar 0.")


def test_a_rule_that_is_ours_is_marked_wherever_it_is_cited(run):
    lissa = "play galley-skirmish --rules lissa-1866 --option turn_limit=7"
    log = run(f"{lissa} --save a.json").out
    assert "[LIS-26 (ours)" in log
    assert "LIS-2 (ours)" not in log
    assert log.count('A rule marked "ours"') == 1
    assert run("replay a.json").out == log
    rows = [line.split()[:3] for line in run("rules lissa-1866").out.splitlines()]
    assert ["LIS-26", "(ours)", "designed"] in rows
    assert ["LIS-2", "printed"] in [row[:2] for row in rows]
    screen = run(f"{lissa} --human Ottomans", typed="rule lis-26\nfinish\n").out
    assert "LIS-26 (ours): " in screen
    assert "[LIS-26 (ours)" in screen
