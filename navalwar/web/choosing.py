"""From a gesture to an order: one decision, under any ruleset, as a page offers it."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import attrs

from navalwar.captains import Bridge, DoctrineCaptain
from navalwar.display.chances import odds_words
from navalwar.display.figures import amended, figure_words, picking
from navalwar.engine import Battle, Order, Pick, Preview
from navalwar.engine.judging import judge
from navalwar.errors import IllegalOrder
from navalwar.geometry import Pose, angle_between
from navalwar.web import asked
from navalwar.web.limits import Refused

# The paths of the dice that one order's odds may take, and a whole menu's.
_TRIALS, _TRIALS_PER_MENU, _LEAST_TRIALS = 400, 600, 40
_ODDS_SECONDS = 0.1
_STRAIGHT = 12.0  # degrees within which a group that is dragged ahead does not wheel


class Chooser:
    """It knows only what the bridge of the side that must decide shows."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self.decision = battle, battle.decision
        self.bridge = Bridge(battle, battle.decision.side)
        self._picked: dict[tuple[str, ...], tuple[Order, Chooser | None]] = {}
        self._told: dict[str, list[str]] = {}

    @cached_property
    def _menu(self) -> list[tuple[Order, Preview]]:
        return [(order, self.bridge.preview(order)) for order in self.decision.orders]

    def offers_attack(self) -> bool:
        return any(_is_attack(preview) for _, preview in self._menu)

    # Showing

    @cached_property
    def question(self) -> dict[str, Any]:
        decision = self.decision
        return {
            "side": decision.side,
            "kind": decision.kind,
            "rule": decision.rule,
            "pieces": decision.pieces,
            "ready": list(self._pickable()),
            "choices": [self._shown(order, preview) for order, preview in self._menu],
        }

    def _pickable(self) -> Iterator[str]:
        listed = dict.fromkeys(name for _, preview in self._menu for name in preview.picks)
        yield from listed
        if listed and self.decision.open:
            for piece in self._battle.state.afloat(self.bridge.side):
                if piece.name not in listed and not self.bridge.scenario.ship(piece.ships[0]).fixed:
                    try:
                        self._pick((piece.name,))
                    except (IllegalOrder, Refused):
                        continue
                    yield piece.name

    def _shown(self, order: Order, preview: Preview) -> dict[str, Any]:
        pieces = self._battle.state.pieces
        named = [*_names(attrs.astuple(order)), *self.decision.pieces]
        ours = (name for name in named if name in pieces and pieces[name].side == self.bridge.side)
        return {
            "text": str(order),
            "actors": list(dict.fromkeys(ours)),
            "places": [(name, at.x, at.y, at.heading) for name, at in preview.places],
            "strikes": _is_attack(preview),
            **{k: getattr(preview, k) for k in ("picks", "attack", "target", "warning")},
            **{k: round(getattr(preview, k), 3) for k in ("gain", "risk")},
        }

    def look(self, choice: asked.Choice) -> dict[str, Any]:
        """Say what a choice would do. For a pick alone, say what would be asked next."""
        pick, chooser = self._after(choice.pick) if choice.pick else (None, self)
        if pick and not (chooser and _names_order(choice)):
            picked = self._shown(pick, self.bridge.preview(pick))
            return {"proposal": picked, "question": chooser and chooser.question}
        assert chooser
        order = chooser._order(choice)
        preview = chooser.bridge.preview(order)
        shown = chooser._shown(order, preview)
        if choice.odds:
            shown["odds"] = chooser._odds(order, preview, _TRIALS)
            free = chooser.decision.open and not isinstance(order, Pick)
            shown["figures"] = figure_words(order, chooser._others) if free else ""
        return {"proposal": shown}

    def odds(self, choice: asked.Choice) -> list[list[str] | None]:
        """Return the odds of each attack on the menu. None stands for those of a later call.

        An order that is sent meanwhile has to wait for this call, so it is kept short.
        """
        chooser = (self._after(choice.pick)[1] if choice.pick else None) or self
        attacks = sum(_is_attack(preview) for _, preview in chooser._menu)
        trials = max(_LEAST_TRIALS, min(_TRIALS, _TRIALS_PER_MENU // max(1, attacks)))
        stop = time.process_time() + _ODDS_SECONDS

        def told(order: Order, preview: Preview) -> list[str] | None:
            if not _is_attack(preview):
                return []
            late = time.process_time() > stop and repr(order) not in chooser._told
            return None if late else chooser._odds(order, preview, trials)

        return [told(*entry) for entry in chooser._menu]

    def _odds(self, order: Order, preview: Preview, trials: int) -> list[str]:
        rolls = (_is_attack(preview) or preview.risk) and not preview.picks
        if rolls and repr(order) not in self._told:  # so that a sample is not told in two ways
            self._told[repr(order)] = odds_words(self.bridge, order, preview, trials)
        return self._told[repr(order)] if rolls else []

    # Choosing

    def orders(self, choice: asked.Choice) -> list[Order]:
        """Return the order that a choice names, after the pick that leads to it if there is one."""
        if not choice.pick:
            return [self._order(choice)]
        pick, chooser = self._after(choice.pick)
        if not _names_order(choice):
            return [pick]
        if chooser is None:
            raise Refused("These pieces must be picked before they are given an order.")
        return [pick, chooser._order(choice)]

    def _pick(self, names: tuple[str, ...]) -> Order:
        for order, preview in self._menu:
            if sorted(preview.picks) == sorted(names):
                return order
        menu = [order for order, _ in self._menu]
        if not any(isinstance(order, Pick) for order in menu):
            raise Refused("No piece is being chosen now.", 422, self.decision.rule)
        return self._judged(picking(menu, names))

    def _after(self, names: tuple[str, ...]) -> tuple[Order, Chooser | None]:
        """Return a pick, and the decision for those pieces that surely follows it, if one does."""
        if names not in self._picked:
            pick, trial = self._pick(names), self.bridge.copy(0)
            rolled = len(trial._journal.tape)
            trial.apply(pick)
            follows = (
                not trial.outcome
                and len(trial._journal.tape) == rolled
                and (trial.turn, trial.decision.side) == (self._battle.turn, self.bridge.side)
                and not set(trial.decision.pieces).isdisjoint(names)
            )
            self._picked = {names: (pick, Chooser(trial) if follows else None)}
        return self._picked[names]

    def _order(self, choice: asked.Choice) -> Order:
        if choice.aim:
            order = self._steered(choice.aim)
        elif choice.target is not None:
            order = self._aimed_at(choice.target)
        elif choice.hint:  # on a copy, since he remembers what he plans
            order = DoctrineCaptain().choose(Bridge(self._battle.copy(), self.bridge.side))
        elif choice.index is not None and 0 <= choice.index < len(self.decision.orders):
            order = self.decision.orders[choice.index]
        else:
            raise Refused("That names no order on the menu.")
        return (
            self._judged(amended(order, choice.figures, self._others)) if choice.figures else order
        )

    def _judged(self, order: Order) -> Order:
        return judge(self._battle.state, self.decision, order)

    @cached_property
    def _others(self) -> dict[str, str]:
        """One word for each piece that an order's figures may name."""
        names = (name for name in self._battle.state.pieces if name not in self.decision.pieces)
        return {name: re.sub(r"[\s=,*]", "_", name) for name in names}

    def _steered(self, aim: asked.Aim) -> Order:
        state, names = self._battle.state, self.decision.pieces or (aim.piece,)
        if aim.piece not in names or aim.piece not in state.pieces:
            raise Refused(f"{aim.piece} is not the one to move now.", 422, self.decision.rule)
        now = {name: state[name].place(state.board) for name in names}
        lead, heading = now[aim.piece], aim.heading
        if heading is None:
            heading = lead.heading_to(Pose(aim.x, aim.y, 0))
            if names[1:] and angle_between(heading, lead.heading) < _STRAIGHT:
                heading = lead.heading
        to, turned = Pose(aim.x, aim.y, heading % 360), heading - lead.heading
        poses = {
            n: to.offset(*lead.locate(*at.point)).facing(at.heading + turned)
            for n, at in now.items()
        }
        if order := self.bridge.helm(poses):
            return order
        raise Refused(f"No order moves {aim.piece} now.", 422, self.decision.rule)

    def _aimed_at(self, target: str) -> Order:
        """Return the best attack on a piece. If there is none, let the rules say why."""
        if on_her := [entry for entry in self._menu if entry[1].target == target]:
            return max(on_her, key=lambda e: (_is_attack(e[1]), e[1].gain - e[1].risk))[0]
        refusal: Exception = Refused(f"No order attacks {target} now.", 422, self.decision.rule)
        for order, preview in reversed(self._menu if target in self._battle.state.pieces else []):
            fields = [f for f in attrs.fields(type(order)) if preview.target and f.init]
            if new := {f.alias: target for f in fields if getattr(order, f.name) == preview.target}:
                try:
                    return self._judged(attrs.evolve(order, **new))
                except IllegalOrder as error:
                    refusal = error
        raise refusal


def _is_attack(preview: Preview) -> bool:
    """Say whether an order attacks now, and does not just move to where a shot will bear."""
    return (
        bool(preview.attack)
        and not preview.picks
        and (preview.attack != "shot" or not preview.places)
    )


def _names_order(choice: asked.Choice) -> bool:
    return choice.hint or any(one is not None for one in (choice.index, choice.aim, choice.target))


def _names(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for part in value:
            yield from _names(part)
