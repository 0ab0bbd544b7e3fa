"""What is public stays as it was released, and games need nothing else.

``api.txt`` pins every export with its parameters and members, every hook, and every flag of the
command. Lines may be added, and a signature may gain optional parameters at its end. After such a
change, run ``python tests/test_api.py`` to write the file again.
"""

import ast
import importlib
import inspect
import json
import pickle
import re
from copy import deepcopy
from fractions import Fraction
from pathlib import Path

import attrs
import pytest
import typer

import navalwar
from navalwar import hookspecs
from navalwar.cli import app
from navalwar.engine import StepKind

ROOT = Path(__file__).parent.parent
PINNED = Path(__file__).with_name("api.txt")
REFERENCE = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
MODULES = re.findall(r"^```\{exports\} (\S+)$", REFERENCE, re.M)
# The library makes these, so their constructors are no part of the promise.
MADE_FOR_YOU = re.findall(r"`(\w+)`", REFERENCE.partition("The library makes")[2].partition(".")[0])
# Games may import what these export, but it is not pinned.
LEFT_OUT = [
    f"navalwar.mechanics.{name}"
    for name in re.findall(r"`(\w+)`", REFERENCE.partition("are left out:")[2].partition(".")[0])
]
FIVE = ["de-bellis-navalibus", "lions-at-sea", "lissa-1866", "oared-galleys", "renaissance"]


def parameters(function):
    """Return a signature without its types, and with ``...`` for each default."""
    signature = inspect.signature(function)
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else ...)
        for one in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def written_here(thing):
    return getattr(thing, "__module__", "").startswith("navalwar")


def members(cls):
    """Yield what a class offers, less what it has from a public base or from another library."""
    public = {id(getattr(module, name)) for module, name in exports()}
    bases = [base for base in cls.__mro__[1:] if id(base) in public or not written_here(base)]
    ours = [base for base in cls.__mro__ if written_here(base)]
    names = {name for base in ours for name in vars(base)}
    if written_here(cls.__init__) and not attrs.has(cls):
        makers = [base.__init__ for base in ours if base not in bases]
        makers = [cls._begin] if cls is navalwar.Battle else [cls.__init__, *makers]
        setting_up = "".join(map(inspect.getsource, filter(written_here, makers)))
        names.update(re.findall(r"\bself\.(\w+)(?=.* = )", setting_up))
    for name in sorted(names - {name for base in bases for name in dir(base)}):
        if not name.startswith("_"):
            member = getattr(cls, name, None)
            callable_ = inspect.isfunction(member) or inspect.ismethod(member)
            yield name + (parameters(member) if callable_ else "")


def exports(modules=MODULES):
    for module in map(importlib.import_module, modules):
        for name in module.__all__:
            yield module, name


def describe(name, thing):
    if isinstance(thing, StepKind):
        yield f"{name}{parameters(thing.run)}, a step"
    elif inspect.isclass(thing) and written_here(thing):
        has_own = written_here(thing.__init__) or attrs.has(thing)
        made = parameters(thing) if has_own and thing.__name__ not in MADE_FOR_YOU else ""
        yield name + made
        fields = re.findall(r"\w+", made) if attrs.has(thing) else ()
        yield from (f"{name}.{member}" for member in members(thing) if member not in fields)
    else:
        yield name + (parameters(thing) if inspect.isroutine(thing) else "")


def surface():
    seen = set()
    for module, name in exports():
        thing, full = getattr(module, name), f"{module.__name__}.{name}"
        yield from [full] if (name, id(thing)) in seen else describe(full, thing)
        seen.add((name, id(thing)))
    for name, hook in vars(hookspecs).items():
        if name.startswith("navalwar_"):
            yield f"hook {name}{parameters(hook)}"
    main = typer.main.get_command(app)
    for name, command in {"": main, **main.commands}.items():
        for flag in command.params:
            spellings = " ".join([*flag.opts, *flag.secondary_opts])
            yield " ".join(f"$ navalwar {name} {spellings}".split())


def test_exports_hooks_and_flags_are_as_pinned():
    assert list(surface()) == PINNED.read_text(encoding="utf-8").splitlines()


def test_the_reference_lists_every_module_that_exports():
    exporting = {
        ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for root, pattern in ((ROOT, "navalwar/**/*.py"), (ROOT / "rulesets", "**/*.py"))
        for path in root.glob(pattern)
        if re.search(r"^__all__ = \[\s*\"", path.read_text(encoding="utf-8"), re.M)
    }
    assert exporting == {*MODULES, *LEFT_OUT}


def imports_from_the_core(path):
    """Yield the dotted name of each thing that a file takes from navalwar."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    modules = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            names = [(alias.name, alias.asname or alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [(f"{node.module}.{one.name}", one.asname or one.name) for one in node.names]
        else:
            continue
        for name, bound in names:
            if name.partition(".")[0] == "navalwar":
                yield name
                if name in MODULES + LEFT_OUT:
                    modules[bound] = name
    for node in nodes:
        if isinstance(node, ast.Attribute) and (owner := ast.unparse(node.value)) in modules:
            yield f"{modules[owner]}.{node.attr}"


@pytest.mark.parametrize("folder", ["rulesets", "examples", "navalwar/cli/templates"])
def test_games_and_examples_import_only_what_is_exported(folder):
    modules = MODULES + LEFT_OUT
    public = {*modules, *(f"{module.__name__}.{name}" for module, name in exports(modules))}
    files = [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.py.txt")]
    used = [(path, name) for path in files for name in imports_from_the_core(path)]
    assert used
    assert [(path, name) for path, name in used if name not in public] == []


@pytest.mark.parametrize("ruleset", FIVE)
def test_the_first_things_that_a_script_does(ruleset, tmp_path):
    about = navalwar.rulesets()[ruleset]
    assert all([about.title, about.period, about.geometry, about.credit])
    scenario = navalwar.load_scenario("galley-skirmish")
    battle = navalwar.Battle(scenario, ruleset, seed=1)
    for _ in range(10):
        battle.apply(battle.decision.orders[0])
    assert [ship.name for ship in battle.ships] == [ship.name for ship in scenario.ships]
    assert all(ship.status == "afloat" and 0 <= ship.heading < 360 for ship in battle.ships)
    order = battle.decision.orders[0]
    assert battle.odds(order).probability(lambda after: after.turn >= 1) == Fraction(1)

    battle.save(tmp_path / "battle.json")
    assert json.loads((tmp_path / "battle.json").read_text(encoding="utf-8"))["seed"] == 1
    twins = [battle.copy(), deepcopy(battle), pickle.loads(pickle.dumps(battle))]
    twins.append(navalwar.Battle.load(tmp_path / "battle.json"))
    before = list(battle.events)
    battle.apply(order)
    for twin in twins:
        twin.apply(order)
        assert list(twin.events) == list(battle.events)
    battle.undo()
    assert list(battle.events) == before


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", encoding="utf-8")
