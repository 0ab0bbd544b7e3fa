"""The plugin manager that one battle uses, and the checks on each plugin's hooks."""

from __future__ import annotations

import difflib
import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

import pluggy

from navalwar import hookspecs
from navalwar.errors import PluginError, did_you_mean
from navalwar.plugins.declaring import DECLARED
from navalwar.plugins.loading import hooks_of, plugin_name

_HOOKS = {
    name: tuple(inspect.signature(spec).parameters)
    for name, spec in vars(hookspecs).items()
    if name.startswith("navalwar_")
}
_MAY_YIELD = ("navalwar_modifiers", "navalwar_orders")


def marked_as(plugin: object, hook: str) -> Any:
    """Return the function of another name that a plugin marks with ``specname=hook``, or None."""
    named = (name for name, marks in hooks_of(plugin).items() if marks.get("specname") == hook)
    return next((getattr(plugin, name) for name in named), None)


def make_manager(plugins: Sequence[object]) -> pluggy.PluginManager:
    """Return a manager that asks ``plugins`` in the order given, having checked their hooks."""
    manager = pluggy.PluginManager("navalwar")
    manager.add_hookspecs(hookspecs)
    for place, plugin in reversed(list(enumerate(plugins))):
        _check_hooks(plugin)
        name = plugin_name(plugin)
        try:
            manager.register(plugin, f"{name} ({place})" if manager.has_plugin(name) else name)
        except (pluggy.PluginValidationError, ValueError) as error:
            raise PluginError(" ".join(str(error).split())) from error
    return manager


def direct_callers(manager: pluggy.PluginManager) -> dict[str, Callable[..., Any]]:
    """Return a function for each hook, which takes its arguments by position.

    It answers as pluggy would, but calls the plugins itself unless one wraps the others.
    """
    return {name: _direct(getattr(manager.hook, name), given) for name, given in _HOOKS.items()}


def _direct(hook: pluggy.HookCaller, given: tuple[str, ...]) -> Callable[..., Any]:
    impls = hook.get_hookimpls()[::-1]
    if any(impl.wrapper or impl.hookwrapper for impl in impls):
        return lambda *arguments: hook(**dict(zip(given, arguments, strict=True)))
    functions = [_taking(given, impl) for impl in impls]

    def first(*arguments: Any) -> Any:
        for function in functions:
            if (answer := function(*arguments)) is not None:
                return answer
        return None

    def every(*arguments: Any) -> list[Any]:
        return [answer for function in functions if (answer := function(*arguments)) is not None]

    if hook.spec and hook.spec.opts.get("firstresult"):
        return functions[0] if len(functions) == 1 else first
    return every


def _taking(given: tuple[str, ...], impl: pluggy.HookImpl) -> Callable[..., Any]:
    """Return a plugin's function as one that takes all of its hook's arguments."""
    function, places = impl.function, [given.index(name) for name in impl.argnames]
    if impl.argnames == given:
        return function
    return lambda *arguments: function(*map(arguments.__getitem__, places))


def _check_hooks(plugin: object) -> None:
    """Refuse the mistakes that would otherwise leave a hook silently never called."""
    who, hooks = f"Plugin {plugin_name(plugin)}", hooks_of(plugin)
    for name in dir(plugin):
        marked = hooks.get(name)
        if marked is None:
            if name.startswith("navalwar_"):
                _check_unmarked(who, name, getattr(plugin, name), "navalwar_ruleset" in hooks)
            continue
        hook = marked.get("specname") or name
        if hook not in _HOOKS:
            if marked.get("optionalhook"):
                continue
            raise PluginError(f'{who}: there is no hook "{hook}". {did_you_mean(hook, _HOOKS)}')
        check_arguments(who, hook, function := getattr(plugin, name))
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise PluginError(f"{who}: {hook} is async, and would never run. Use a plain def.")
        wraps = marked.get("wrapper") or marked.get("hookwrapper")
        if inspect.isgeneratorfunction(function) and not wraps and hook not in _MAY_YIELD:
            raise PluginError(
                f"{who}: {hook} yields, and would never run. To wrap the others' answer, mark it "
                "@navalwar.hookimpl(wrapper=True). To ask for a choice, add a step with state.then."
            )
    if not hooks:
        raise PluginError(f"{who} has no hooks. Mark its functions with @navalwar.hookimpl.")


def _check_unmarked(who: str, name: str, thing: object, is_ruleset: bool) -> None:
    if name in DECLARED:
        if is_ruleset:
            raise PluginError(f"{who}: {name} is for house rules. A game gives it in its Ruleset.")
    elif inspect.isroutine(thing):
        raise PluginError(f"{who}: {name} is not marked with @navalwar.hookimpl.")
    elif not isinstance(thing, ModuleType) and difflib.get_close_matches(name, DECLARED, 1, 0.9):
        raise PluginError(f"{who}: {name} would never be read. {did_you_mean(name, DECLARED)}")


def check_arguments(who: str, hook: str, function: Any) -> None:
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
