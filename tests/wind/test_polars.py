"""Polar files, as routing programs and spreadsheets save them."""

import math

import pytest

from navalwar.wind import WindError, read_polar

PLAIN = "TWA\\TWS;6;10\n50;4;6\n90;5;7.5\n150;3;5\n"


@pytest.fixture
def polar(tmp_path):
    def read(text):
        (path := tmp_path / "boat.pol").write_bytes(text.encode())
        return read_polar(path)

    return read


@pytest.mark.parametrize(
    ("angle", "knots", "speed"),
    [
        pytest.param(90, 10, 7.5, id="a cell"),
        pytest.param(70, 6, 4.5, id="between angles"),
        pytest.param(90, 8, 6.25, id="between winds"),
        pytest.param(120, 9, 0.25 * 4 + 0.75 * 6.25, id="between both"),
        pytest.param(-90, 6, 5, id="the other tack"),
        pytest.param(270, 6, 5, id="the other tack, past 180"),
        pytest.param(0, 10, 0, id="head to wind"),
        pytest.param(25, 10, 3, id="short of the first row"),
        pytest.param(180, 10, 5, id="past the last row"),
        pytest.param(90, 3, 2.5, id="below the lightest wind"),
        pytest.param(90, 0, 0, id="a calm"),
        pytest.param(90, 40, 7.5, id="above the strongest wind"),
    ],
)
def test_speeds_are_joined_by_straight_lines(polar, angle, knots, speed):
    assert polar(PLAIN).speed(angle, knots) == pytest.approx(speed)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(";", "\t"),
        PLAIN.replace(";", ","),
        PLAIN.replace(";", "   "),
        PLAIN.replace(".", ","),
        PLAIN.replace(";", ",").replace("7.5", '"7,5"'),
        "\ufeff" + PLAIN.replace("\n", ";;\r\n"),
        *(PLAIN.replace("TWA\\TWS", corner) for corner in ("twa/tws", "TWA", "TWS", "", "0")),
        "First 40\n! from the yard; 2019\n\n" + PLAIN + ";;\n# the end\n",
        "twa/tws;10 kn;6 kn\n150°;5;3\n50°;6;4\n90°;7.5;5\n",
    ],
)
def test_every_spelling_reads_alike(polar, text):
    assert polar(text) == polar(PLAIN)


def test_an_empty_cell_is_bridged_and_a_zero_is_a_speed(polar):
    boat = polar("TWA\t6\t8\t10\n30\t0\t0\t2\n50\t4\t\t6\n100\t\t\t8\n150\t3\n")
    assert [boat.speed(100, 6), boat.speed(30, 6), boat.speed(150, 10)] == [3.5, 0, 8]


def test_zeros_beside_a_certificates_best_angles_are_not_speeds(polar):
    boat = polar("twa/tws;6;10\n0;0;0\n44;4;0\n40;0;6\n52;5;7\n150;3;5\n146;3.2;0\n170;0;4\n")
    assert [boat.speed(46, 10), boat.speed(146, 6), boat.speed(170, 6)] == [6.5, 3.2, 3]


def test_speed_made_good_becomes_speed_through_the_water(polar):
    boat = polar("TWS\t6\nBeat_TWA\t45°\nBeat_VMG\t3\n90°\t6\nGybe_TWA\t120°\nRun_VMG\t2.5\n")
    assert [boat.speed(45, 6), boat.speed(120, 6)] == pytest.approx([3 * math.sqrt(2), 5])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "boat.pol, line 1: no line gives the winds"),
        ("TWA;6;10\n", "line 1: no speeds follow"),
        ("6\t45\t4.1\t90\t5\n", "line 1: the table must begin with the winds"),
        ("TWS\\TWA;45;90;180\n6;4;5;3\n", "line 1: these are angles"),
        ("TWA;6;6\n50;4;6\n", "line 1: a wind is given twice"),
        (PLAIN + "160;fast;5\n", "line 5: expected a number from 0 to 360, not 'fast'"),
        (PLAIN + "160;-1;5\n", "line 5: expected a number"),
        (PLAIN + "90;5;8\n", "line 5: 90 degrees off the wind has other speeds above"),
        ("TWA,6,10\n50,4,5,6,5\n", "line 2: there are 4 speeds for 2 winds"),
        pytest.param(PLAIN + "1" * 130_000 + "x;1", "line 5: expected a", id="endless digits"),
        pytest.param(" " * 2_000_001, "over the limit", id="too large"),
    ],
)
def test_a_fault_is_named_with_its_line(polar, text, message):
    with pytest.raises(WindError, match=message):
        polar(text)


def test_a_name_that_no_file_can_have_is_refused():
    with pytest.raises(WindError, match="no file has such a name"):
        read_polar("boat\0.pol")
