"""A battle's events as lines to read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from navalwar.engine import Event
from navalwar.ruleset import Rule, cite

OURS = 'A rule marked "ours" is not the author\'s: we deduced or designed it to fill a gap.'
_SOURCES = {
    "printed": "As the author printed it.",
    "recovered": "The author's, recovered from a damaged text.",
    "deduced": "We deduced it: the author does not state it.",
    "designed": "We designed it: it is not in the author's text.",
    "house": "It is a house rule.",
}


def narrate(events: Iterable[Event], rules: Mapping[str, str], turn: int = 0) -> Iterator[str]:
    """Yield a line for each event, and a heading as each turn begins.

    :param turn: The turn whose heading has been shown already.

    >>> from navalwar.engine import Modifier
    >>> shot = Event(3, "shot", "BRG-3", "Ajax hits.", (4, 2), modifiers=(Modifier("raking", 1),))
    >>> list(narrate([shot], {"BRG-3": Rule("designed", "Broadsides")}))
    ['', 'Turn 3', '  Ajax hits.  [BRG-3 (ours); dice 4 2; +1 raking]']
    """
    for event in events:
        if event.turn != turn:
            turn = event.turn
            yield from ("", f"Turn {turn}")
        notes = [cite(event.rule, rules)]
        if event.dice:
            word = "die" if len(event.dice) == 1 else "dice"
            notes.append(" ".join([word, *map(str, event.dice)]))
        if event.modifiers:
            notes.append(", ".join(map(str, event.modifiers)))
        yield f"  {event}  [{'; '.join(notes)}]"


def whose(rule: str) -> str:
    """Return the sentence, to follow a rule's words, that says where it comes from."""
    return f". {_SOURCES[rule.source]}" if isinstance(rule, Rule) else ""
