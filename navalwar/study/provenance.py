"""What someone needs to repeat a study: the version, the command and the hashes of its inputs."""

from __future__ import annotations

import contextlib
import json
import os
import shlex
import warnings
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from navalwar.captains.playing import CAPTAINS
from navalwar.errors import NavalwarError
from navalwar.plugins import load_plugins, load_scenario, plugin_name
from navalwar.scenario import Scenario
from navalwar.study.plan import StudyPlan


class _NoFlag(Exception):
    """An argument exists only in Python."""


def version() -> str:
    """Return the version of navalwar that is installed."""
    try:
        return metadata.version("navalwar")
    except metadata.PackageNotFoundError:
        return "unknown"


def command(plan: StudyPlan, asked: Mapping[str, Any]) -> str:
    """Write the command that gives a study's figures, or the Python call if no command can.

    Workers and outputs are left out, since no figure depends on them.
    """
    rulesets = [*dict.fromkeys(arm.ruleset.name for arm in plan.arms), *plan.refused]
    try:
        return shlex.join(["navalwar", "compare", *_words(plan, rulesets, asked)])
    except _NoFlag:
        given = {"rulesets": rulesets, "captains": dict(plan.captains), **asked}
        for key in ("plugins", "trials"):
            given[key] = [one if isinstance(one, Mapping) else _name(one) for one in asked[key]]
        scenario = given.pop("scenario")
        scenario = plan.scenario.source if isinstance(scenario, Scenario) else os.fspath(scenario)
        listed = (f"{key}={value!r}" for key, value in given.items() if value or key == "seed")
        return f"navalwar.compare({scenario!r}, {', '.join(listed)})"


def _words(plan: StudyPlan, rulesets: Iterable[str], asked: Mapping[str, Any]) -> Iterator[str]:
    yield _scenario(plan, asked)
    flags: list[tuple[str, object]] = [("--rules", name) for name in rulesets]
    flags += [("--battles", asked["battles"]), ("--seed", asked["seed"])]
    for side, name in plan.captains.items():
        if name not in CAPTAINS:
            raise _NoFlag
        flags += [("--captain", f"{side}={name}")] * (name != "doctrine")
    flags += [("--plugin", _file(plugin)) for plugin in asked["plugins"]]
    flags += [("--option", _setting(name, [value])) for name, value in asked["options"].items()]
    for trial in asked["trials"]:
        if isinstance(trial, Mapping) and len(trial) == 1:
            flags += [("--try-option", _setting(name, [value])) for name, value in trial.items()]
        else:
            flags.append(("--try-plugin", _file(trial)))
    flags += [("--swap", what) for what in asked["swap"]]
    for flag in ("sweep", "balance"):
        flags += [(f"--{flag}", _setting(name, values)) for name, values in asked[flag].items()]
    flags += [("--precision", f"{points:g}") for points in [asked["precision"]] if points]
    yield from (str(word) for flag in flags for word in flag)
    yield from (f"--{flag}" for flag in ("grid", "explain") if asked[flag])


def _scenario(plan: StudyPlan, asked: Mapping[str, Any]) -> str:
    """Return the name or the path of the scenario that was fought."""
    if isinstance(asked["scenario"], str | os.PathLike):
        return os.fspath(asked["scenario"])
    source, plugins = plan.scenario.source, load_plugins(asked["plugins"])
    for known in (source.removesuffix(".toml"), *[source] * os.path.isfile(source)):
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(NavalwarError):
            if load_scenario(known, plugins).by_teams() == plan.scenario:
                return known
    raise _NoFlag


def _file(plugin: Any) -> str:
    file = getattr(plugin, "__plugin_file__", None)
    if not (file or isinstance(plugin, str | os.PathLike)):
        raise _NoFlag
    path = Path(file.path if file else plugin).resolve()
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _name(thing: Any) -> str:
    if isinstance(thing, str | os.PathLike):
        return os.fspath(thing)
    named = getattr(thing, "name", None)
    return thing.__name__ if isinstance(thing, type) else str(named or plugin_name(thing))


def _setting(name: str, values: Iterable[Any] | None) -> str:
    return f"{name}={','.join(map(_typed, values))}" if values else name


def _typed(value: Any) -> str:
    value = value.item() if getattr(value, "shape", None) == () else value
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, list | tuple) and not any(isinstance(v, Mapping) for v in value):
        return json.dumps(value, default=str)
    if not isinstance(value, int | float):
        raise _NoFlag
    return json.dumps(value)
