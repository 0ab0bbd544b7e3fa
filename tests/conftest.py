"""A real browser; and the example game, as if it were installed, here and in child processes."""

import compileall
import gc
import os
import shutil
import sys
import tempfile
import uuid
from importlib import metadata
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("navalwar", derandomize=True, deadline=None, database=None)
settings.load_profile("navalwar")

QUIET = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def missing(what):
    if os.getenv("NAVALWAR_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{what}, and NAVALWAR_REQUIRE_BROWSER=1 requires the browser tests.")
    pytest.skip(f"{what}, so the pages cannot be tested in a browser.")


@pytest.fixture(scope="module")
def browser():
    # Playwright holds the thread's event loop, so it must not outlive a module's tests.
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("There is no chromium on PATH")
    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield started
        started.close()


@pytest.fixture(autouse=True)
def autosaves(tmp_path_factory, monkeypatch):
    """Keep each test's unfinished battles apart, and out of the user's own folder."""
    folder = tmp_path_factory.getbasetemp() / "autosaves" / uuid.uuid4().hex
    monkeypatch.setenv("NAVALWAR_AUTOSAVE_DIR", str(folder))
    return folder


def pytest_sessionstart(session):
    """Spare the many child processes from compiling the library, and from idle threads."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for folder in ("navalwar", "rulesets"):
        compileall.compile_dir(session.config.rootpath / folder, quiet=2)
    gc.set_threshold(15_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so need not be looked through


def pytest_configure(config):
    if metadata.entry_points(group="navalwar", name="brigs"):
        return
    site = tempfile.TemporaryDirectory()
    config.add_cleanup(site.cleanup)
    info = Path(site.name, "navalwar_brigs-0.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: navalwar-brigs\nVersion: 0\n")
    (info / "entry_points.txt").write_text("[navalwar]\nbrigs = navalwar_brigs\n")
    folders = [site.name, str(config.rootpath / "examples" / "brigs")]
    sys.path += folders
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), *folders]))
