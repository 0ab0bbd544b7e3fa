"""People in command: a battle played by typing, under any ruleset."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Literal

from rich.text import Text

from navalwar.captains.bridge import Bridge, Captain
from navalwar.captains.doctrine import DoctrineCaptain
from navalwar.captains.playing import Captains, assign
from navalwar.display.figures import Mistyped, picking
from navalwar.engine import Battle, Event, Order, Pick
from navalwar.engine.events import CORE_RULES
from navalwar.errors import IllegalOrder, RecordError, did_you_mean
from navalwar.ruleset import cite, cite_all
from navalwar.terminal.help import HELP
from navalwar.terminal.log import narrate, whose
from navalwar.terminal.map import letter_pieces, named
from navalwar.terminal.officers import BY_SQUADRONS, KEPT, Handover, adopt, in_contact, officers
from navalwar.terminal.screen import Screen
from navalwar.terminal.squadrons import VERBS, Squadrons, is_standing_order, plan_called, plans

_START = 'Type an order\'s number, or "go" to leave it to your officers, or "help".'
_TRIALS_FOR_A_LOOK = 2_000
_WITH_WORDS = ("look", "pick", "map", "rule", "save", "help", "plan", "detach", "ask", "go")
# The kinds of event that a person who has said "go" is not told of.
_ROUTINE = ("move", "command")

#: What is shown before a prompt: a decision's menu, the fleet, its squadrons alone, or everything.
_View = Literal["menu", "fleet", "squadrons", "opening"]


class Terminal:
    """Asks people for their sides' orders, and lets captains give the rest.

    :param people: The sides that people command.
    :param keep: Is given the battle as it changes, from a person's first order on.
    :param save: Writes the battle to the file given, or else to its usual one, and returns that.
    :param show: Prints a line.
    :param ask: Shows a prompt, and returns what was typed.
    """

    def __init__(
        self,
        battle: Battle,
        people: Collection[str],
        captains: Captains,
        *,
        keep: Callable[[Battle], None],
        save: Callable[[Battle, Path | None], Path],
        show: Callable[[Text], None],
        ask: Callable[[str], str],
    ) -> None:
        #: The battle as it stands. Each order makes a new one, so Ctrl-C never finds it half done.
        self.battle = battle
        self._keep, self._write = keep, save
        #: Whether a person has given an order, the battle as last kept, and where last saved.
        self._changed = False
        self._kept = battle
        self._file: Path | None = None
        self._rules = {**CORE_RULES, **battle.ruleset.rules}
        self._people, self._captains = people, assign(captains, battle.scenario)
        self._show, self._ask = show, ask
        self._letters = letter_pieces(battle)
        #: The battle before each of a person's deeds, the deed, and what he was being shown.
        self._earlier: list[tuple[Battle, str, _View]] = []
        self._view: _View = "opening"
        self._shown: _View = "opening"
        self._told = sum(event.turn < battle.turn for event in battle.events)
        self._told_turn = 0
        self._handed: dict[str, Handover] = {}
        self._declined: Battle | None = None
        #: The turn in which each person was last called to a contact, and his kinds of decision.
        self._met: dict[str, int] = {}
        self._kinds: dict[str, None] = {}
        self._leaving = False
        self._commands: dict[str, Callable[[str], None]] = {
            "look": self._look,
            "pick": self._pick,
            "map": self._map,
            "ships": lambda _: self._show_all(self._screen.fleets()),
            "orders": lambda _: self._menu(),
            "rule": self._rule,
            "captain": lambda _: self._give(None),
            "turn": lambda _: self._hand_over("turn", Handover(self.battle.turn)),
            "finish": lambda _: self._hand_over("finish", Handover(None)),
            "go": self._go,
            "plan": self._plan,
            "detach": self._detach,
            "ask": self._keep_decisions,
            "squadrons": lambda _: self._squadrons(),
            "log": lambda _: self._log(),
            "undo": lambda _: self._undo(),
            "save": self._save,
            "quit": lambda _: self._quit(),
            "help": lambda _: self._say(HELP),
        }

    def run(self) -> None:
        """Play until the battle ends, or a person quits, or the input ends."""
        self._say(_START)
        while not self._leaving:
            self.keep()
            self._let_captains_play()
            self.keep()
            if self.battle.outcome:
                return
            self._present()
            asked = self.battle
            while self.battle is asked and not self._leaving:
                try:
                    self._obey(self._ask(f"{asked.decision.side}> ").strip())
                except (Mistyped, IllegalOrder, RecordError) as refusal:
                    self._say(cite_all(str(refusal), self._rules), "red")
                except UnicodeDecodeError:
                    self._say("That could not be read as text.", "red")
                except EOFError:
                    self._quit()

    def keep(self) -> None:
        """Have the battle kept, if it has changed."""
        if self._changed and self.battle is not self._kept:
            self._keep(self.battle)
            self._kept = self.battle

    def _obey(self, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        word = {"?": "help", "exit": "quit", "q": "quit"}.get(word.lower(), word.lower())
        if not word:
            raise Mistyped(_START)
        if word != "save" and is_standing_order(line) and not named(line, self._letters):
            self._settle(line, lambda bridge: Squadrons(bridge, self._letters).order(line))
        elif word.rstrip(".").isdecimal():
            self._give(self._numbered(line))
        elif word in self._commands:
            if rest and word not in _WITH_WORDS:
                raise Mistyped(f'Type "{word}" with nothing after it.')
            self._commands[word](rest)
        elif named(line, self._letters):
            self._pick(line)
        elif ":" in line or set(VERBS) & set(line.lower().split()):
            raise Mistyped(f'Give a squadron, a colon, and one of {", ".join(VERBS)}: "Van: hold".')
        else:
            hint = did_you_mean(word, [*self._commands, *VERBS])
            raise Mistyped(f'No command "{word}". {hint}')

    # Orders

    def _numbered(self, line: str) -> Order:
        decision = self.battle.decision
        found = re.fullmatch(r"(\d{1,6})\.?(\s.*)?", line)
        if not found or not 1 <= int(found[1]) <= len(decision.orders):
            raise Mistyped(f"Give an order's number, from 1 to {len(decision.orders)}.")
        if found[2] and not decision.open:
            raise Mistyped("These orders cannot be changed. Give one number alone.")
        return self._screen.amended(decision.orders[int(found[1]) - 1], found[2] or "")

    def _pieces(self, typed: str) -> tuple[str, ...]:
        if names := named(typed, self._letters):
            return names
        raise Mistyped(f'No piece "{typed}". "ships" lists their letters and names.')

    def _pick(self, typed: str) -> None:
        battle, names = self.battle, self._pieces(typed)
        for order in battle.decision.orders:
            if sorted(battle.preview(order).picks) == sorted(names):
                return self._give(order)
        if not any(isinstance(order, Pick) for order in battle.decision.orders):
            self._show_all(map(self._screen.card, names))
            raise Mistyped("No piece is being chosen now. Give an order's number.")
        for name in names:
            if (side := battle.state[name].side) != battle.decision.side:
                raise Mistyped(f"{self._letters[name]} is {name}, of {side}. Letter case matters.")
        return self._give(picking(battle.decision.orders, names))

    def _captains_order(self, battle: Battle, captain: Captain | None = None) -> Order:
        """Return what the side's captain would order. What he plans stays in the battle given."""
        bridge = Bridge(battle, battle.decision.side)
        return officers(bridge, captain or self._captains[bridge.side]).choose(bridge)

    def _give(self, order: Order | None) -> None:
        """Give an order, or with None the captain's."""
        after = self.battle.copy()
        order = order or self._captains_order(after)
        after.apply(order)
        self._become(after, str(order))

    def _become(self, after: Battle, deed: str) -> None:
        self._earlier.append((self.battle, deed, self._shown))
        self.battle, self._changed = after, True

    # Commanding the fleet

    def _settle(self, line: str, change: Callable[[Bridge], object]) -> None:
        """Change what the officers are to do, and ask again."""
        after = self.battle.copy()
        change(bridge := Bridge(after, after.decision.side))
        bridge.remember(BY_SQUADRONS, True)
        self._become(after, line)
        self._handed.pop(bridge.side, None)
        self._view = "squadrons"

    def _plan(self, typed: str) -> None:
        if not typed:
            return self._show_all(plans())
        return self._settle(f"plan {typed}", lambda bridge: adopt(bridge, plan_called(typed)))

    def _detach(self, typed: str) -> None:
        self._settle(f"detach {typed}", lambda b: Squadrons(b, self._letters).detach(typed))

    def _keep_decisions(self, typed: str) -> None:
        kinds = tuple(filter(None, (" ".join(kind.split()) for kind in typed.lower().split(","))))
        so_far = f"Yours so far have been: {', '.join(self._kinds)}."
        if not kinds:
            raise Mistyped(f'Name kinds of decision, with commas between, or "none". {so_far}')
        kinds = () if kinds == ("none",) else kinds
        self._settle(f"ask {typed}", lambda bridge: bridge.remember(KEPT, kinds))
        if unseen := [kind for kind in kinds if kind not in self._kinds]:
            self._say(f'No decision has yet been called "{unseen[0]}". {so_far}')

    def _go(self, typed: str) -> None:
        if typed and not re.fullmatch(r"0*[1-9]\d{0,5}", typed):
            raise Mistyped('Type "go" alone, or with a number of turns.')
        battle = self.battle
        fighting = self._met.get(battle.decision.side) == battle.turn or in_contact(battle)
        last_turn = battle.turn + int(typed or 1) - 1 if typed or fighting else None
        self._hand_over("go", Handover(last_turn, attended=True, until_contact=not fighting))

    def _hand_over(self, deed: str, handover: Handover) -> None:
        """Let this side's captain play on. A second person is still asked for theirs."""
        self._handed[self.battle.decision.side] = handover
        self._become(self.battle.copy(), deed)
        self._declined = self.battle

    def _let_captains_play(self) -> None:
        """Play on to a decision that a person must see, and choose the view to show him."""
        battle, declined = self.battle.copy(), self._declined is self.battle
        bridges = {side: Bridge(battle, side) for side in self._captains}
        self._tell()
        while battle.outcome is None and (order := self._unasked(battle, bridges, declined)):
            battle.apply(order)
            self.battle, declined = battle.copy(), False
            if battle.turn != self._kept.turn:
                self.keep()
            self._tell()

    def _unasked(self, battle: Battle, bridges: dict[str, Bridge], declined: bool) -> Order | None:
        """Return the next order, or None if a person is to be asked.

        :param declined: Whether he has just left this very decision to his officers.
        """
        side, kind = battle.decision.side, battle.decision.kind.lower()
        bridge, handover = bridges[side], self._handed.get(side)
        if side not in self._people:
            return officers(bridge, self._captains[side]).choose(bridge)
        self._kinds[kind] = None
        if handover is None:
            return None
        if handover.last_turn is None or battle.turn <= handover.last_turn:
            if handover.attended and kind in bridge.recall(KEPT, ()) and not declined:
                return None
            order = officers(bridge, self._captains[side]).choose(bridge)
            if not handover.until_contact:
                return order
            if not (in_contact(battle) or battle.preview(order).attack):
                return order
            self._met[side] = battle.turn
            self._say("Contact with the enemy.", "bold")
        self._view = "fleet" if handover.attended else "menu"
        del self._handed[side]
        return None

    def _undo(self) -> None:
        if self._earlier:
            before, deed, self._view = self._earlier.pop()
        else:  # It may have been given before the battle was saved.
            before = self.battle.copy()
            while before.orders:
                memory = before._journal.given[-1].memory  # with the standing orders of the time
                deed = str(before.undo())
                if before.decision.side in self._people:
                    before._memory = memory
                    break
            else:
                raise Mistyped("You have no order to take back.")
        self._say(f'Taken back: "{deed}", and what followed.')
        self.battle, self._changed = before, True
        self._handed.clear()
        self._met.clear()
        self._told, self._told_turn = len(before.events), before.turn

    # Looking

    def _tell(self) -> None:
        events = self.battle.events[self._told :]
        self._told += len(events)
        if all(side in self._handed and self._handed[side].attended for side in self._people):
            events = [event for event in events if event.kind not in _ROUTINE]
        self._narrate(events, self._told_turn)
        self._told_turn = events[-1].turn if events else self._told_turn

    def _narrate(self, events: Iterable[Event], turn: int = 0) -> None:
        for line in narrate(events, self._rules, turn):
            self._say(line, "" if line.startswith(" ") else "bold")

    def _log(self) -> None:
        self._narrate(event for event in self.battle.events if event.turn >= self.battle.turn - 1)

    def _present(self) -> None:
        view, self._view = self._view, "menu"
        self._shown = "fleet" if view == "squadrons" else view
        self._screen = screen = Screen(self.battle, self._letters)
        if view != "squadrons":
            self._say("")
            self._show_all(screen.overview() if view == "fleet" else screen.chart())
        if view != "menu":
            self._squadrons(alone=view == "squadrons")
        if view in ("menu", "opening"):
            self._menu()
        else:
            self._say(f'{screen.question()}. "orders" lists them; "go" leaves it.', "dim")

    def _squadrons(self, *, alone: bool = False) -> None:
        squadrons = Squadrons(Bridge(self.battle, self.battle.decision.side), self._letters)
        self._show_all([*squadrons.lines(), *(() if alone else squadrons.situation())])

    def _menu(self) -> None:
        advice = self._captains_order(self.battle.copy(), DoctrineCaptain())
        self._show_all(self._screen.menu(advice))

    def _map(self, what: str) -> None:
        if what.lower() in ("", "all"):
            self._show_all(self._screen.chart(() if what else None))
            return
        names, board = self._pieces(what), self.battle.muster.board
        self._show_all(self._screen.chart([self.battle.state[n].place(board) for n in names]))
        self._show_all(map(self._screen.card, names))

    def _look(self, typed: str) -> None:
        if named(typed, self._letters):
            return self._map(typed)
        battle, order = self.battle, self._numbered(typed)
        Bridge(battle, battle.decision.side).copy(0).apply(order)  # to refuse it if it is illegal
        preview = battle.preview(order)
        if preview.places:
            self._show_all(self._screen.chart(ghosts=[pose for _, pose in preview.places]))
        self._show(self._screen.order(order, preview, _TRIALS_FOR_A_LOOK))
        if battle.decision.open and (figures := self._screen.figures(order)):
            self._say(f"You may change: {figures}")

    def _rule(self, typed: str) -> None:
        rules = self._rules
        wanted = typed or self.battle.decision.rule
        for rule, subject in rules.items():
            if rule.casefold() == wanted.casefold():
                return self._say(f"{cite(rule, rules)}: {subject}{whose(subject)}")
        raise Mistyped(f'No rule "{wanted}". {did_you_mean(wanted, rules)}')

    # Leaving

    def _save(self, typed: str) -> None:
        file = Path(os.path.expanduser(typed.strip("\"'"))) if typed else None
        if "\0" in typed:
            raise Mistyped("That is not a file's name.")
        if file and file != self._file and os.path.lexists(file):
            answer = self._ask(f"{file} exists. Write over it? (yes/no) ")
            if answer.strip().lower() not in ("y", "yes"):
                raise Mistyped("Not saved.")
        self._file = self._write(self.battle, None if file == self._file else file)
        self._say(f"Saved in {self._file}.")

    def _quit(self) -> None:
        self._leaving = True

    def _say(self, text: str, style: str = "") -> None:
        self._show(Text(text, style))

    def _show_all(self, lines: Iterable[Text]) -> None:
        self._show(Text("\n").join(lines))
