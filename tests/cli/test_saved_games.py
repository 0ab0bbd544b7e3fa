"""No battle at the terminal is lost, and no output replaces what it should not."""

import functools
import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from navalwar import Battle
from navalwar.cli import main
from navalwar.engine import Record
from navalwar.scenario import bundled
from navalwar.terminal.autosave import About, Autosave

PLAY = "play mirror-match --rules brigs --seed 3 --option turn_limit=2"
HUMAN = f"{PLAY} --option first=Red --human Red"
RULE = "import navalwar\n@navalwar.hookimpl\ndef navalwar_event(event): pass\n"
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and files")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder, with input that is piped, or else typed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, piped="", typed=None):
        monkeypatch.setattr(sys, "stdin", io.StringIO(piped) if typed is None else Keyboard(typed))
        with pytest.raises(SystemExit) as ended:
            main(shlex.split(line))
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return run


@pytest.fixture
def start(run):
    """Start a game in a process of its own, and return it once it has taken some lines."""
    games = []

    def start(line, *lines):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        command = [sys.executable, "-m", "navalwar", *shlex.split(line)]
        games.append(game := subprocess.Popen(command, preexec_fn=heed, text=True, **pipes))
        game.stdin.write("\n".join([*lines, "rule CORE-1", ""]))
        game.stdin.flush()
        next(line for line in game.stdout if line.startswith("CORE-1"))
        return game

    yield start
    for game in games:
        stop(game)


def stop(game):
    game.kill()
    game.wait()
    for pipe in (game.stdin, game.stdout, game.stderr):
        pipe.close()


def unbroken(run, lines):
    run(f"{HUMAN} --save unbroken.json --overwrite", piped=lines)
    return Record.load("unbroken.json")


@posix
def test_after_a_kill_the_next_start_offers_to_go_on(run, start, autosaves):
    Path("rule.py").write_text(RULE)
    stop(start(f"{HUMAN} --plugin rule.py --captain cautious", "2", "1"))
    printed = run("play", typed="y\nsave on.json\nfinish\n")
    assert "You have an unfinished battle: Mirror match, under Brigs" in printed.err
    assert os.listdir(autosaves) == []
    run(f"{HUMAN} --plugin rule.py --captain cautious --save one.json", piped="2\n1\nfinish\n")
    assert Record.load("on.json") == Record.load("one.json")


@posix
def test_the_file_of_save_is_written_as_the_battle_goes(run, start):
    stop(start(f"{HUMAN} --save a.json", "2", "1", "undo"))
    assert Record.load("a.json") == unbroken(run, "2\n")


@posix
def test_piped_input_is_left_for_the_new_battle_and_the_offer_is_a_command(run, start):
    stop(start(HUMAN, "2"))
    command = run(HUMAN, piped="q\n").err.partition("To go on with it: navalwar ")[2]
    run(command, piped="1\n")
    assert Record.load("brigs-battle-1.json") == unbroken(run, "2\n1\n")


@posix
def test_a_battle_that_is_declined_goes_to_a_file_and_is_offered_no_more(run, start):
    stop(start(HUMAN, "2"))
    assert "It stays in brigs-battle-1.json" in run(HUMAN, typed="n\nq\n").err
    assert run(HUMAN, typed="q\n").err == ""
    assert Record.load("brigs-battle-1.json") == unbroken(run, "2\n")


@posix
def test_two_battles_at_once_keep_apart_even_from_one_file(run, start):
    run(HUMAN, piped="2\nsave a.json\n")
    line = "play --resume a.json --human Red"
    games = [start(line, "1"), start(line, "2")]
    assert "unfinished" not in run(HUMAN, typed="q\n").err
    for game in games:
        game.stdin.close()
        assert game.wait(60) == 0
    assert Record.load("a.json") == unbroken(run, "2\n1\n")
    assert Record.load("brigs-battle-1.json") == unbroken(run, "2\n2\n")


def test_a_large_battle_adds_its_orders_to_a_list_and_leaves_its_record_alone():
    battle, about = Battle("lepanto", "lissa-1866"), About(people=[], captains=[], plugins=[])
    autosave = Autosave.begin(about)
    autosave.keep(battle, [])
    autosave.describe(about)
    first = autosave.record.read_bytes()
    for _ in range(5):
        battle.apply(battle.decision.orders[0])
        autosave.keep(battle, [])
    assert autosave.record.read_bytes() == first
    with (autosave.folder / "orders.jsonl").open("a") as orders:
        orders.write('[5, [{"$": "cut o')
    autosave.release()
    (left,) = Autosave.unfinished()
    assert left.load([]).record() == battle.record()


def test_the_game_goes_on_where_it_cannot_be_kept(run, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("NAVALWAR_AUTOSAVE_DIR", "file/battles")
    assert run(HUMAN, piped="2\n1\n").err.count("not being kept as it goes") == 1
    assert Record.load("brigs-battle-1.json") == unbroken(run, "2\n1\n")


@pytest.mark.parametrize(
    "line",
    [
        f"{HUMAN} --save a.json",
        f"{PLAY} --option first=Red --captain random --save a.json",
        f"{PLAY} --replay a.json",
        "replay b.json --html a.json",
        "play --resume b.json --save a.json",
    ],
)
@pytest.mark.parametrize("played", ["2\n", "2\nfinish\n"])
def test_no_output_replaces_a_saved_battle_unasked(run, line, played):
    run(f"{HUMAN} --save a.json", piped=played)
    Battle("mirror-match", "brigs").save("b.json")
    before = Path("a.json").read_bytes()
    assert "saved battle, and is left as it is" in run(line, 1, piped="1\n").err
    assert Path("a.json").read_bytes() == before


def test_a_saved_battle_is_replaced_by_itself_or_by_consent(run):
    run(f"{PLAY} --save a.json")
    run(f"{PLAY} --save a.json")
    run(f"{PLAY} --seed 4 --save a.json", 1, typed="n\n")
    run(f"{PLAY} --seed 4 --save a.json", typed="y\n")
    assert Record.load("a.json").seed == 4
    run(f"{PLAY} --seed 5 --save a.json --overwrite")
    assert Record.load("a.json").seed == 5


@pytest.mark.parametrize("flag", ["--save", "--replay"])
def test_no_output_replaces_the_scenario_of_a_resumed_battle(run, flag):
    Path("mine.toml").write_text(text := bundled()["mirror-match"].read_text())
    Battle("mine.toml", "brigs").save("a.json")
    run(f"play --resume a.json {flag} mine.toml", 1)
    assert Path("mine.toml").read_text() == text


@posix
def test_a_read_only_file_is_refused_before_the_battle(run):
    Path("a.json").touch(0o444)
    printed = run(f"{HUMAN} --save a.json", 1, piped="2\n")
    assert (printed.out, printed.err) == ("", "Error: a.json: cannot write it: it is read-only.\n")


def test_resume_names_the_flag_for_a_missing_house_rule(run):
    Path("rule.py").write_text(RULE)
    Battle("mirror-match", "brigs", plugins=["rule.py"]).save("a.json")
    message = run("play --resume a.json", 1).err
    assert "--plugin rule.py" in message
    assert "plugins=" not in message
    assert "Record.load" not in message


def test_a_game_that_is_not_installed_is_named_in_a_plain_line(run):
    text = bundled()["mirror-match"].read_text()
    Path("mine.toml").write_text(f"{text}\n[rules.junks]\nx = 1\n")
    done = subprocess.run(
        [sys.executable, "-m", "navalwar", "play", "mine.toml", "--rules", "brigs"],
        capture_output=True,
        text=True,
    )
    assert done.stderr == (
        'Warning: mine.toml, rules: no ruleset "junks" is installed, so its values are not used.\n'
    )
