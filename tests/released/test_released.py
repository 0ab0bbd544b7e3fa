"""The programs that release 0.1.0 showed its users still run. Never edit one to make it pass.

They are the code of its README and manual, its example scripts, and its example games and
scaffolds with their tests. They run in a process of their own, since today's have the same names.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).with_name("programs")
INSTALLED = "[navalwar]\nmy-game = navalwar_table_game\nhex-game = navalwar_hex_game\n"


@pytest.mark.parametrize(
    ("tests", "flags"),
    [
        pytest.param("test_pages.py", ["-p", "short_kit", "-k", "guides"], id="guides"),
        pytest.param("test_pages.py", ["-p", "short_kit", "-k", "not guides"], id="other pages"),
        pytest.param("test_scripts.py", [], id="scripts"),
        pytest.param("games", [], id="games"),
    ],
)
def test_released_programs_run(tests, flags, tmp_path):
    info = tmp_path / "scaffolds-0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: scaffolds\nVersion: 0\n")
    (info / "entry_points.txt").write_text(INSTALLED)
    path = [str(PROGRAMS / "games"), str(PROGRAMS.parent), str(tmp_path), os.getenv("PYTHONPATH")]
    path = os.pathsep.join(filter(None, path))
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *flags, PROGRAMS / tests],
        env=os.environ | {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
