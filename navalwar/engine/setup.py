"""All that is settled before a battle starts, and shared by its copies."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

import attrs

from navalwar import plugins as discovery
from navalwar.engine.forts import Moorings
from navalwar.engine.muster import Muster
from navalwar.engine.orders import Order
from navalwar.engine.plain import plain
from navalwar.engine.plans import Plan
from navalwar.engine.rating import Rater
from navalwar.errors import PluginError, ScenarioError, did_you_mean
from navalwar.hookspecs import hookimpl
from navalwar.plugins.manager import direct_callers
from navalwar.ruleset import Option, Ruleset
from navalwar.scenario import Scenario
from navalwar.scenario.limits import MAX_TURNS
from navalwar.tables import AllTables, all_tables
from navalwar.wind import Scripted, WindModel

if TYPE_CHECKING:
    from navalwar.engine.state import State


@attrs.frozen
class _ScenarioWind:
    scenario: Scenario

    @hookimpl
    def navalwar_wind(self) -> WindModel:
        return Scripted(dict(self.scenario.wind_script))


class _ByPlan:
    """The core's own answers, asked last: an order is carried out as its plan says."""

    @hookimpl
    def navalwar_plan(self, plan: Plan) -> Plan:
        return plan

    @hookimpl
    def navalwar_attack(self, state: State[Any, Any], order: Order) -> bool | None:
        if not order._plans:
            return None
        if not isinstance(plan := state.plan(order), Plan):
            raise plan.error(order)
        state._carry_out(plan, order)
        return True

    @hookimpl
    def navalwar_move(self, state: State[Any, Any], order: Order) -> bool | None:
        return self.navalwar_attack(state, order)


class Setup:
    """A scenario, a ruleset, the user's plugins and options, and the manager of their hooks."""

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str],
        ruleset: str,
        plugins: Iterable[object] = (),
        options: Mapping[str, Any] | None = None,
        tables: AllTables | None = None,
        kin: object = None,
    ) -> None:
        given = discovery.load_plugins(plugins)
        self.game, described = discovery.find_ruleset(ruleset, given)
        self.scenario = discovery.load_scenario(scenario, given).by_teams()
        self.house_rules = tuple(p for p in given if discovery.describe(p) is None)
        self.declarations = tuple(map(discovery.declared, self.house_rules))
        #: The game's description, with the house rules' ids and options.
        self.ruleset = discovery.amended(described, self.declarations)
        self.given_options = {name: plain(value) for name, value in (options or {}).items()}
        self.options = _read_options(self.given_options, self.ruleset, self.scenario)
        self.overrides = _table_overrides(self.given_options)
        house = {one.name: one.tables for one in self.declarations if one.tables}
        if self.overrides and not (described.tables or house):
            raise ScenarioError(f"{described.name} has no tables to override.")
        self.tables = tables or all_tables(described.tables, house, self.overrides)
        names = [side.name for side in self.scenario.sides]
        self.sides = tuple(sorted(names, key=lambda name: name != self.options["first"]))
        scripted = [_ScenarioWind(self.scenario)] if self.scenario.wind_script else []
        #: The ships that never move; and whether the engine has any mission to see to.
        self.fixed = frozenset(ship.name for ship in self.scenario.ships if ship.fixed)
        self.mission = bool(self.fixed) or any(
            side.objectives or any(q.orders or q.arrives for q in side.squadrons)
            for side in self.scenario.sides
        )
        moorings = [Moorings()] if self.fixed else []
        manager = discovery.make_manager(
            [*moorings, *self.house_rules, *scripted, self.game, _ByPlan()]
        )
        self.hook = manager.hook
        #: The same hooks by name, to be called faster and with their arguments by position.
        self.ask = direct_callers(manager)
        #: Whether ``navalwar_orders`` is answered; and the hook for its attacks, less the game.
        self.orders_added = bool(self.answerers("navalwar_orders"))
        self.house_attack = manager.subset_hook_caller("navalwar_attack", [self.game])
        #: ``navalwar_orders`` for the plugins that take ``enemy``, and for the rest.
        impls = self.hook.navalwar_orders.get_hookimpls()
        aiming = [impl.plugin for impl in impls if "enemy" in impl.argnames]
        others = [impl.plugin for impl in impls if "enemy" not in impl.argnames]
        self.aimed = manager.subset_hook_caller("navalwar_orders", others)
        self.unaimed = manager.subset_hook_caller("navalwar_orders", aiming)
        self.watched = bool(self.hook.navalwar_event.get_hookimpls())
        self.checked = bool(self.hook.navalwar_check.get_hookimpls())
        #: Whether any plugin revises plans; and whether a house rule lists or resolves attacks.
        self.revised = bool(self.answerers("navalwar_plan"))
        self.attacks_added = self.is_house_ruled("navalwar_attacks")
        self.attacks_wrapped = self.is_house_ruled("navalwar_attack")
        #: Whether the game leaves its weapons to be found, and whether profiles can be derived.
        self.surveyed = not self.answerers("navalwar_weapons")
        own = [impl.plugin for impl in self.hook.navalwar_attack.get_hookimpls()]
        self.rated = not (self.surveyed and any(plugin is self.game for plugin in own))
        #: The classes of order that ``navalwar_attacks`` has listed.
        self.attack_types: set[type] = set()
        #: Setups of equal kin have the same plugins, and so may share profiles. It is None if
        #: the user could change a plugin between two battles.
        self.kin = kin if given else self.game
        self.rated_as: tuple[Muster, Rater] | None = None
        #: The packages whose orders the game's own checks know nothing of.
        self.foreign = frozenset(map(discovery.package_of, self.house_rules)) - {
            discovery.package_of(self.game),
            "navalwar",
        }

    def answerers(self, hook: str) -> list[str]:
        """Name the plugins that have a hook."""
        impls = getattr(self.hook, hook).get_hookimpls()
        return [impl.plugin_name for impl in impls if not isinstance(impl.plugin, _ByPlan)]

    def is_house_ruled(self, hook: str) -> bool:
        """Say whether a house rule has a hook."""
        impls = getattr(self.hook, hook).get_hookimpls()
        return any(impl.plugin is rule for impl in impls for rule in self.house_rules)

    def __reduce__(self) -> tuple[Any, ...]:
        plugins = [discovery.portable(plugin) for plugin in (*self.house_rules, self.game)]
        # Files are run before the tables are unpickled, since they may define the tables' class.
        loaded = [_Loaded(plugin) for plugin in plugins]
        return Setup, (self.scenario, self.ruleset.name, loaded, self.given_options, self.tables)

    def refuse(
        self, hook: str, wanted: str, right: Callable[[Any], bool], **arguments: object
    ) -> NoReturn:
        """Raise the error for a hook's wrong answer, asking each plugin again to find whose."""
        impls = getattr(self.hook, hook).get_hookimpls()
        unwrapped = [impl for impl in reversed(impls) if not (impl.wrapper or impl.hookwrapper)]
        for impl in (impl for impl in unwrapped if not isinstance(impl.plugin, _ByPlan)):
            answer = impl.function(*(arguments[name] for name in impl.argnames))
            if inspect.isgenerator(answer):
                answer = list(answer)
                wanted += ". To wrap the others' answers, mark it with hookimpl(wrapper=True)"
            if answer is not None and not right(answer):
                raise PluginError(
                    f"Plugin {impl.plugin_name}: {hook} returned {answer!r:.80}, "
                    f"but must return {wanted}."
                )
        if wrappers := [impl.plugin_name for impl in impls if impl not in unwrapped]:
            if hook == "navalwar_modifiers":
                wanted = "what yield gave it, changed or not: a list of each plugin's own list"
            raise PluginError(f"Plugin {' or '.join(wrappers)}: {hook} must return {wanted}.")
        raise PluginError(
            f"Plugin {discovery.plugin_name(self.game)}: nothing answered {hook}, "
            f"which must return {wanted}."
        )


@attrs.frozen
class _Loaded:
    """Unpickles as the plugin itself."""

    plugin: object

    def __reduce__(self) -> tuple[Any, ...]:
        return discovery.load_plugin, (self.plugin,)


def _read_options(given: Mapping[str, Any], ruleset: Ruleset, scenario: Scenario) -> dict[str, Any]:
    offered = {
        "first": Option("first", "", "", tuple(side.name for side in scenario.sides)),
        "turn_limit": Option("turn_limit", 0, ""),
        **{option.name: option for option in ruleset.options},
    }
    options: dict[str, Any] = {option.name: option.default for option in ruleset.options}
    options |= {"first": None, "turn_limit": None}
    for name, value in given.items():
        if str(name).partition(".")[0] == "tables":
            continue
        if name not in offered:
            hint = did_you_mean(name, [*offered, "tables"])
            if str(name).startswith(("ships.", "wind.")):
                hint = "It is part of the scenario: edit that, or use --try-option or --sweep."
            raise ScenarioError(f'{ruleset.name} has no option "{name}". {hint}')
        if value is not None:
            options[name] = _read_option(offered[name], value)
    if options["turn_limit"] is not None and not 1 <= options["turn_limit"] <= MAX_TURNS:
        raise ScenarioError(f'Option "turn_limit" must be from 1 to {MAX_TURNS}.')
    return options


def _read_option(option: Option, value: object) -> object:
    wanted = type(option.default)
    if wanted is float and type(value) is int:
        value = float(value)
    if type(value) is not wanted or (isinstance(value, float) and value - value != 0):
        kind = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
        raise ScenarioError(f'Option "{option.name}" must be {kind[wanted]}, not {value!r}.')
    if option.choices and value not in option.choices:
        hint = did_you_mean(value, map(str, option.choices))
        raise ScenarioError(f'Option "{option.name}" cannot be {value!r}. {hint}')
    return value


def _table_overrides(given: Mapping[str, Any]) -> tuple[Any, ...]:
    """Return the file named by the ``tables`` option, then the ``tables.a.b`` options."""
    file = given.get("tables")
    if file is not None and not (isinstance(file, str | os.PathLike) and os.fspath(file)):
        raise ScenarioError(f'Option "tables" must be the path of a file, not {file!r}.')
    values = {
        name.removeprefix("tables."): value
        for name, value in given.items()
        if name.startswith("tables.")
    }
    return tuple(override for override in (file, values) if override)
