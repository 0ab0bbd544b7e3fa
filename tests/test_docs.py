"""Every code example in the README, the manual and the docstrings runs."""

import doctest
import importlib
import re
import sys
import types
from functools import partial
from pathlib import Path

import pytest

import navalwar
from navalwar import testing

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(python|pycon|\{draw\})[^\n]*\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    if "_build" not in page.parts and BLOCK.search(page.read_text(encoding="utf-8"))
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def modules_with_examples():
    for package in [ROOT / "navalwar", *sorted((ROOT / "rulesets").glob("navalwar_*"))]:
        for path in sorted(package.rglob("*.py")):
            if "templates" not in path.parts and ">>> " in path.read_text(encoding="utf-8"):
                parts = path.relative_to(package.parent).with_suffix("").parts
                yield ".".join(parts).removesuffix(".__init__")


@pytest.fixture
def brief(monkeypatch):
    """Stop the battles of a study, or of the kit, soon after the first shots."""
    for module, name, turns in (navalwar, "compare", 3), (testing, "check_ruleset", 4):
        short = partial(getattr(module, name), options={"turn_limit": turns})
        monkeypatch.setattr(module, name, short)


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("manual_page")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    text = page.read_text(encoding="utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "pycon":
            test = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
            test.globs = vars(module)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
        else:
            exec(compile("\n" * line + block[2], page, "exec"), vars(module))


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_in_docstrings_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testmod(importlib.import_module(name), optionflags=FLAGS)
    assert result.attempted
    assert not result.failed
