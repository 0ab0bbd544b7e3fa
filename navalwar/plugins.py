"""Finding rulesets and house rules, and the plugin manager that one battle uses."""

from __future__ import annotations

import hashlib
import importlib
import inspect
import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs
import pluggy

from navalwar import hookspecs
from navalwar.errors import PluginError, ScenarioError, did_you_mean
from navalwar.ruleset import Ruleset
from navalwar.scenario import Scenario, bundled
from navalwar.scenario.reader import read_scenario

_FILE_MODULE = "_navalwar_plugin_"
_HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if name.startswith("navalwar_")
}


@attrs.frozen
class _Importable:
    """A module by its name, since modules cannot be pickled."""

    module: str


def load_plugin(plugin: object) -> object:
    """Return the object whose hooks are called: a path is run, and a class is instantiated."""
    if isinstance(plugin, _Importable):
        return importlib.import_module(plugin.module)
    if isinstance(plugin, str | os.PathLike):
        return _run_file(Path(plugin))
    if isinstance(plugin, type):
        try:
            return plugin()
        except TypeError as error:
            raise PluginError(f"Plugin {plugin.__name__}: {error}. Pass an instance.") from error
    return plugin


def load_plugins(plugins: Iterable[object]) -> tuple[object, ...]:
    """Load each of a user's plugins."""
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        raise PluginError("plugins must be a list, even of one: plugins=[...].")
    return tuple(load_plugin(plugin) for plugin in plugins)


def portable(plugin: object) -> object:
    """Return a form of a plugin that pickles, and that :func:`load_plugin` takes."""
    if not isinstance(plugin, ModuleType):
        return plugin
    if plugin.__name__.startswith(_FILE_MODULE):
        return Path(str(plugin.__file__))
    return _Importable(plugin.__name__)


def plugin_name(plugin: object) -> str:
    """Return the name that a plugin has in messages and records."""
    if not isinstance(plugin, ModuleType):
        return type(plugin).__name__
    if plugin.__name__.startswith(_FILE_MODULE):
        return Path(str(plugin.__file__)).stem
    return plugin.__name__


def _run_file(path: Path) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        hint = "" if path.suffix == ".py" else " Give a .py file, such as a package's __init__.py."
        raise PluginError(f"{path}: cannot read the plugin: {error.strerror}.{hint}") from error
    path = path.resolve()
    # Named by its content, so that an edited file runs again and an unchanged one does not.
    name = _FILE_MODULE + hashlib.sha256(bytes(path) + source).hexdigest()[:16]
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            del sys.modules[name]
            raise PluginError(f"{path}: the plugin failed to load: {error!r}.") from error
    return sys.modules[name]


def describe(plugin: object) -> Ruleset | None:
    """Return a ruleset's description, or None for a house rule."""
    hook = getattr(plugin, "navalwar_ruleset", None)
    if hook is None:
        return None
    _check_arguments(f"Plugin {plugin_name(plugin)}", "navalwar_ruleset", hook)
    described = hook()
    if not isinstance(described, Ruleset):
        raise PluginError(
            f"Plugin {plugin_name(plugin)}: navalwar_ruleset returned "
            f"{type(described).__name__}, but must return a Ruleset."
        )
    return described


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    points = metadata.entry_points(group="navalwar")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


@cache
def _installed(name: str) -> tuple[object, Ruleset]:
    point = _entry_points()[name]
    try:
        plugin = load_plugin(point.load())
        described = describe(plugin)
        make_manager([plugin])
    except Exception as error:
        raise PluginError(f'The ruleset "{name}" ({point.value}) is broken: {error}') from error
    if described is None or described.name != name:
        raise PluginError(
            f'The ruleset "{name}" ({point.value}) is broken: its navalwar_ruleset hook must '
            f'return a Ruleset named "{name}", like its entry point.'
        )
    return plugin, described


def _among(plugins: Iterable[object]) -> dict[str, tuple[object, Ruleset]]:
    described = ((plugin, describe(plugin)) for plugin in plugins)
    return {ruleset.name: (plugin, ruleset) for plugin, ruleset in described if ruleset}


def find_ruleset(name: str, plugins: Sequence[object] = ()) -> tuple[object, Ruleset]:
    """Return a ruleset's plugin and description. One among ``plugins`` hides an installed one."""
    given = _among(plugins)
    if not isinstance(name, str):
        raise PluginError("Give a ruleset by its name; pass one of your own in plugins=[...].")
    if name in given:
        return given[name]
    if name in _entry_points():
        return _installed(name)
    raise PluginError(f'No ruleset "{name}". {did_you_mean(name, [*given, *_entry_points()])}')


def rulesets(plugins: Iterable[object] = ()) -> dict[str, Ruleset]:
    """Describe each installed ruleset, and each one among ``plugins``, by name.

    A broken installed ruleset is named in a warning and left out.
    """
    found = {}
    for name in _entry_points():
        try:
            found[name] = _installed(name)[1]
        except PluginError as error:
            warnings.warn(str(error), RuntimeWarning, stacklevel=2)
    return found | {name: ruleset for name, (_, ruleset) in _among(load_plugins(plugins)).items()}


def make_manager(plugins: Sequence[object]) -> pluggy.PluginManager:
    """Return a manager that asks ``plugins`` in the order given, having checked their hooks."""
    manager = pluggy.PluginManager("navalwar")
    manager.add_hookspecs(hookspecs)
    for place, plugin in reversed(list(enumerate(plugins))):
        _check_hook_names(manager, plugin)
        name = plugin_name(plugin)
        try:
            manager.register(plugin, f"{name} ({place})" if manager.has_plugin(name) else name)
        except (pluggy.PluginValidationError, ValueError) as error:
            raise PluginError(" ".join(str(error).split())) from error
    return manager


def _check_hook_names(manager: pluggy.PluginManager, plugin: object) -> None:
    """Refuse the mistakes that would otherwise leave a hook silently never called."""
    who, found = f"Plugin {plugin_name(plugin)}", False
    for name in dir(plugin):
        marked = manager.parse_hookimpl_opts(plugin, name)
        if marked is None:
            if name.startswith("navalwar_") and inspect.isroutine(getattr(plugin, name)):
                raise PluginError(f"{who}: {name} is not marked with @navalwar.hookimpl.")
            continue
        found, hook = True, marked.get("specname") or name
        if hook not in _HOOKS:
            raise PluginError(f'{who}: there is no hook "{hook}". {did_you_mean(hook, _HOOKS)}')
        _check_arguments(who, hook, getattr(plugin, name))
    if not found:
        raise PluginError(
            f"{who} has no hooks. Mark its functions with @navalwar.hookimpl; "
            "in a file or module they stand at the top level."
        )


def _check_arguments(who: str, hook: str, function: Any) -> None:
    """Refuse an argument that the hook lacks, or that pluggy would never fill."""
    given = _HOOKS[hook]
    if inspect.ismethod(function):
        first = next(iter(inspect.signature(function.__func__).parameters), None)
        if first is None or first in given:
            raise PluginError(f"{who}: {hook} is a method, so its first argument must be self.")
    for name, parameter in inspect.signature(function).parameters.items():
        plain = parameter.default is parameter.empty
        if name not in given and plain:
            hint = did_you_mean(name, given)
            raise PluginError(f'{who}: {hook} is given no argument "{name}". {hint}')
        if name in given and (not plain or parameter.kind is parameter.KEYWORD_ONLY):
            raise PluginError(
                f'{who}: {hook} must take "{name}" as a plain argument, with no default or star.'
            )


def _scenario_files(plugins: Iterable[object]) -> dict[str, Path]:
    files = dict(bundled())
    for ruleset in rulesets(plugins).values():
        for path in sorted(ruleset.scenarios.glob("*.toml")) if ruleset.scenarios else ():
            files.setdefault(path.stem, path)
    return files


def scenarios(plugins: Iterable[object] = ()) -> dict[str, Scenario]:
    """Return the common scenarios and each ruleset's own, by name.

    One that cannot be read is named in a warning and left out.
    """
    found = {}
    for name, path in _scenario_files(plugins).items():
        try:
            found[name] = read_scenario(path)
        except ScenarioError as error:
            warnings.warn(str(error), RuntimeWarning, stacklevel=2)
    return found


def load_scenario(
    scenario: Scenario | str | os.PathLike[str], plugins: Iterable[object] = ()
) -> Scenario:
    """Return a scenario, given a bundled name or the path of a file.

    :param plugins: Rulesets that are not installed, whose own scenarios should be found too.
    """
    if isinstance(scenario, Scenario):
        return scenario
    path, plugins = Path(scenario), load_plugins(plugins)
    if isinstance(scenario, str) and not path.suffix and len(path.parts) <= 1:
        files = bundled() if scenario in bundled() else _scenario_files(plugins)
        if scenario not in files and not os.path.isfile(path):
            raise ScenarioError(f'No scenario "{scenario}". {did_you_mean(scenario, files)}')
        path = files.get(scenario, path)
    read = read_scenario(path)
    read.check_rulesets([*_entry_points(), *_among(plugins)], only_misspelt=True)
    return read
