"""Files as people type and save them."""

import unicodedata

import pytest

from navalwar import ScenarioError
from navalwar.scenario import bundled
from navalwar.scenario.reader import read_scenario


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "typed.toml").write_bytes(text.encode(encoding))
        return read_scenario(tmp_path / "typed.toml")

    return read


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ("# An invented", "\ufeff# An invented"),
        ('"galley"', '" Galley "'),
        ('"galley"', '"\uff47alley"'),
        ('"line-abreast"', '"Line Abreast"'),
        ('"line-abreast"', '"LINE_ABREAST "'),
        ('"line-abreast"', '"line\u2013abreast"'),
        ('"NW"', '" n w"'),
        ('"NW"', '"North-West"'),
        ('"NW"', "315"),
        ('"NW"', '"315°"'),
        ('"shoal"', '"Shoal"'),
        ('"Holy League"', '" Holy\xa0 League "'),
        ("count = 3", "count = 3.0"),
        ("rules.renaissance", "rules.Renaissance"),
    ],
)
def test_another_spelling_gives_the_same_scenario(read, skirmish_text, clean, typed):
    assert clean in skirmish_text
    assert read(skirmish_text.replace(clean, typed)) == read_scenario(bundled()["galley-skirmish"])


@pytest.mark.parametrize("name", ["Şahin", "Σαλαμινία", "定遠", "شاهين", "=SUM(A1)", "<b>[red]"])
def test_a_name_is_kept_in_any_script_with_its_accents_composed(read, skirmish_text, name):
    scenario = read(skirmish_text.replace("Sahin", unicodedata.normalize("NFD", name)))
    assert scenario.ships[-1].name == name


@pytest.mark.parametrize(
    ("clean", "typed", "cure"),
    [
        ('"NW"', "NW", "The line is: from = NW. Put text in quotes."),
        ('"NW"', "\u201cNW\u201d", "Use straight quotes"),
        ("knots = 10", "knots = 7,5", "with no comma"),
        ("width = 4000", "width = 4,000", "with no comma"),
        ("width = 4000", "width = 4000 m", "with no unit"),
        ("width = 4000", "width = 4km", "with no unit"),
        ("width = 4000", "width =\xa04000", "Use ordinary spaces"),
        ("flagship = true", "flagship = True", "in small letters"),
        ("\n", "\r", "line ends"),
    ],
)
def test_a_slip_in_toml_is_shown_with_its_cure(read, skirmish_text, clean, typed, cure):
    with pytest.raises(ScenarioError, match=r"typed.toml: not valid TOML.*line \d+") as caught:
        read(skirmish_text.replace(clean, typed))
    assert cure in str(caught.value)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_and_not_guessed(read, skirmish_text, encoding):
    with pytest.raises(ScenarioError, match=r"typed.toml, line \d+: the text is not UTF-8"):
        read(skirmish_text.replace("Sahin", "Sáhin"), encoding)


def test_a_file_over_the_limit_is_refused(read):
    with pytest.raises(ScenarioError, match="over the limit of 2,000,000 bytes"):
        read("#" * 2_000_001)


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_what_is_no_file_is_refused(tmp_path, name):
    with pytest.raises(ScenarioError, match="cannot read the file"):
        read_scenario(tmp_path / name)
