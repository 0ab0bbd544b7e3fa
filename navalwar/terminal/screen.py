"""What a player is shown at a decision: the chart, the pieces and the menu."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from rich.text import Text

from navalwar.captains.bridge import Bridge
from navalwar.display.chances import odds_words
from navalwar.display.figures import amended, figure_words, is_measured
from navalwar.engine import Battle, Order, Pick, PieceView, Preview
from navalwar.engine.events import CORE_RULES
from navalwar.geometry import Pose
from navalwar.ruleset import cite
from navalwar.terminal.map import arrow, chart, distance_words, few, place_words

# The dice paths that one menu's odds may take in all, and the least for any one order.
_TRIALS_PER_MENU, _LEAST_TRIALS = 800, 60
_MOST_CARDS = 4
# The nearest enemy is kept on the map when she is within so many moves.
_MOVES_IN_VIEW = 4


class Screen:
    """One decision, as the side that must make it sees it."""

    def __init__(self, battle: Battle, letters: Mapping[str, str]) -> None:
        self._battle, self._letters = battle, letters
        self._decision = battle.decision
        self._bridge = Bridge(battle, battle.decision.side)
        self._pieces = {piece.name: piece for piece in battle.pieces}
        self._afloat = [piece for piece in self._pieces.values() if piece.status == "afloat"]

    @cached_property
    def _previews(self) -> list[Preview]:
        return [self._battle.preview(order) for order in self._decision.orders]

    @cached_property
    def chosen(self) -> tuple[str, ...]:
        """The pieces that the decision is about."""
        return self._decision.pieces or tuple(
            dict.fromkeys(name for preview in self._previews for name, _ in preview.places)
        )

    def overview(self) -> list[Text]:
        """Draw every piece in action."""
        return chart(self._battle, self._letters, _size(), about=[p.pose for p in self._afloat])

    def chart(self, about: Iterable[Pose] | None = None, ghosts: Iterable[Pose] = ()) -> list[Text]:
        """Draw the places given, or else all that bears on the decision."""
        about = self._action() if about is None else about
        return chart(
            self._battle, self._letters, _size(), about=about, chosen=self.chosen, ghosts=ghosts
        )

    def _action(self) -> list[Pose]:
        names = [name for preview in self._previews for name in (*preview.picks, preview.target)]
        known = [name for name in (*self.chosen, *names) if name in self._pieces]
        if not known:
            return [piece.pose for piece in self._afloat]
        poses = [self._pieces[name].pose for name in known]
        poses += [pose for preview in self._previews for _, pose in preview.places]
        enemy, reach = self._nearest_enemy(poses[0]), max(map(poses[0].distance_to, poses))
        if enemy and (not self.chosen or poses[0].distance_to(enemy) <= _MOVES_IN_VIEW * reach):
            poses.append(enemy.pose)
        return poses

    def _nearest_enemy(self, pose: Pose, side: str | None = None) -> PieceView | None:
        enemies = (p for p in self._afloat if p.side != (side or self._decision.side))
        return min(enemies, key=pose.distance_to, default=None)

    def card(self, name: str) -> Text:
        """Return a line that gives a piece's place and state."""
        piece, board = self._pieces[name], self._battle.muster.board
        away = piece.status == "fled" and not any(loss.cause for loss in piece.losses)
        facts = ["got away" if away else piece.status.replace("expected", "yet to arrive")]
        if piece.status == "afloat":
            facts = [f"{arrow(piece.heading)} {round(piece.heading) % 360:03}°"]
            facts.append(f"{'in' if board.hexes else 'at'} {place_words(board, piece.x, piece.y)}")
            facts += [f"condition {piece.condition:.0%}", *piece.marks, piece.card]
        line = ", ".join(filter(None, facts))
        flag = self._battle.scenario.ship(piece.ships[0]).flag
        whose = "" if flag == piece.side else f" ({flag})"
        return Text.assemble((f"{self._letters[name]:>3}", "bold"), f" {name}{whose}: {line}")

    def fleets(self) -> Iterator[Text]:
        """Yield a line for every piece."""
        for side in self._battle.scenario.sides:
            yield Text(side.name, "bold")
            yield from (self.card(p.name) for p in self._pieces.values() if p.side == side.name)

    def question(self) -> str:
        """Return what is to be decided."""
        decision = self._decision
        if len(decision.pieces) <= _MOST_CARDS:
            return str(decision)
        about = few([self._letters[name] for name in decision.pieces])
        return f"{decision.side} to decide: {decision.kind} for {about}"

    def menu(self, advice: Order | None) -> Iterator[Text]:
        """Yield the question and its numbered orders, with a star at the one advised."""
        decision = self._decision
        yield from map(self.card, self.chosen[:_MOST_CARDS])
        rule = cite(decision.rule, {**CORE_RULES, **self._battle.ruleset.rules})
        yield Text(f"Turn {self._battle.turn}. {self.question()} [{rule}]", "bold")
        chancy = sum(map(_rolls_dice, self._previews))
        trials = max(_LEAST_TRIALS, _TRIALS_PER_MENU // max(1, chancy))
        for number, order in enumerate(decision.orders, 1):
            preview = self._previews[number - 1]
            line = self.order(order, preview, trials if _rolls_dice(preview) else 0)
            yield Text.assemble((f"{'*' * (order == advice):1}{number:>2} ", "bold"), line)
        if decision.open:
            yield from (Text(hint, "dim") for hint in self._hints(advice))

    def _hints(self, advice: Order | None) -> Iterator[str]:
        orders = self._decision.orders
        if any(isinstance(order, Pick) for order in orders):
            yield "For another piece, type its letters or its name."
        numbered = [(n, order) for n, order in enumerate(orders, 1) if is_measured(order)]
        if numbered:
            number, order = next((pair for pair in numbered if pair[1] == advice), numbered[0])
            yield f"You may change an order, as in: {number} {self.figures(order)}"

    def figures(self, order: Order) -> str:
        """Return what may be changed in an order, as it would be typed."""
        return "" if isinstance(order, Pick) else figure_words(order, self._others())

    def amended(self, order: Order, changes: str) -> Order:
        """Return an order with the changes that were typed."""
        return amended(order, changes, self._others())

    def _others(self) -> dict[str, str]:
        """Return the letters of the pieces that an order may name, besides those it is for."""
        return {name: letters for name, letters in self._letters.items() if name not in self.chosen}

    def order(self, order: Order, preview: Preview, trials: int) -> Text:
        """Return an order in words, with what it leads to. With no trials it has no odds."""
        notes = [*self._whereabouts(preview)]
        notes += odds_words(self._bridge, order, preview, trials) if trials else []
        sizes = (("gain", preview.gain), ("risk", preview.risk))
        notes += [f"{word} {size:.2f}" for word, size in sizes if abs(size) >= 0.005]
        return Text.assemble(
            str(order),
            (f"  [{'; '.join(notes)}]" if notes else "", "dim"),
            (f"  ! {preview.warning}" if preview.warning else "", "red"),
        )

    def _whereabouts(self, preview: Preview) -> Iterator[str]:
        letters = self._letters
        if preview.picks:
            yield few([letters.get(name, name) for name in preview.picks])
        if preview.target and preview.target in letters:
            yield f"{preview.attack or 'attack'} on {letters[preview.target]}"
        elif preview.places and (enemy := self._nearest_enemy(end := preview.places[0][1])):
            gap = distance_words(self._battle.muster.board, end, enemy.pose)
            yield f"{arrow(end.heading)} {gap} from {letters[enemy.name]}"


def _rolls_dice(preview: Preview) -> bool:
    return bool(preview.attack or preview.risk) and not preview.picks


def _size() -> tuple[int, int]:
    """Return the columns and rows of sea that the window has room for."""
    columns, rows = shutil.get_terminal_size((80, 40))
    return max(20, min(columns - 6, 110)), max(9, min(rows // 2 - 3, 25))
