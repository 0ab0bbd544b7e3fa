"""The attacks of the Battle segment; and checks, rakes, grapples and boarding."""

from __future__ import annotations

from navalwar.engine import Flow, Modifier, Order, step, sum_of
from navalwar.errors import IllegalOrder
from navalwar_lions_at_sea import damage, reckoning
from navalwar_lions_at_sea.engagements import mark, part, put_forward
from navalwar_lions_at_sea.fleet import Game, Unit, comrades, has_done, note_deed, stacks, storming
from navalwar_lions_at_sea.orders import BoardShip, Grapple, Rake, Ram
from navalwar_lions_at_sea.reckoning import Salvo


def manoeuvre_check(state: Game, unit: Unit, rule: str, purpose: str) -> int | None:
    """Roll against a unit's handling, and return the die if it passes (LAS-10).

    :param purpose: What it is for, such as ``"to turn"``.
    """
    modifiers = state.modifiers("check", unit, detail=rule)
    die = state.dice.roll()
    passed = die <= unit.rating.handling + sum_of(modifiers)
    text = f"{unit.name} {'passes' if passed else 'fails'} its check {purpose}."
    state.log("check", rule, text, piece=unit, modifiers=modifiers)
    return die if passed else None


def attacks(state: Game, unit: Unit) -> list[Order]:
    """List what a unit of the active group may do in the Battle segment (LAS-2)."""
    held = unit.engagement
    if held is None:
        return _rakes(state, unit)
    name, foe = unit.name, state[held.foe]
    if held.marker == "closing":
        return [Ram(name, foe.name) if held.rammer else Ram(foe.name, name)]
    if storming(state) or has_done(state, name, "rejoin", "rake", "board"):
        return []
    if held.marker == "grapple":
        return [BoardShip(name, foe.name)] if reckoning.may_board(state, unit, foe) else []
    able = reckoning.may_grapple(state, unit, foe, rammed=held.rammer)
    untried = not has_done(state, name, "grapple")
    return [Grapple(name, foe.name, locked=True)] if able and untried else []


def _rakes(state: Game, unit: Unit) -> list[Order]:
    """List a unit's rakes: alone, and at the head of all who can join (LAS-21, LAS-22)."""
    hexes = reckoning.rake_hexes(state, unit, unit.hex, unit.facing)
    if not hexes or not reckoning.may_rake(state, unit):
        return []
    found: list[Order] = []
    for at in hexes:
        target, rakers = stacks(state)[at][0].name, {unit.hex: unit.name}
        found.append(Rake((unit.name,), target))
        for other in sorted(comrades(state, unit), key=lambda other: -other.rating.guns):
            fresh = other.attached_turn != state.turn
            if fresh and other.covers(at) and reckoning.may_rake(state, other):
                rakers.setdefault(other.hex, other.name)
        if len(rakers) > 1:
            found.append(Rake(tuple(rakers.values()), target))
    return found


def check_attack(state: Game, order: Order, menu: list[Order]) -> None:
    """Raise ``IllegalOrder`` unless an order is on the menu, or joins rakes that are."""
    if order in menu:
        return
    if not isinstance(order, Rake):
        rule = "LAS-28" if isinstance(order, Ram) else "LAS-33"
        raise IllegalOrder(f'"{order}" is not open to the active group', rule)
    if not isinstance(order.units, tuple) or not order.units or order.target not in state.pieces:
        raise IllegalOrder("A rake names a tuple of rakers, and a unit as its target", "LAS-21")
    target = state[order.target]
    first = stacks(state)[target.hex][0].name if target.afloat else ""
    for name in order.units:
        if Rake((name,), first) not in menu:
            raise IllegalOrder(f"{name} cannot rake {target.name} now", "LAS-21")
    if len({state[name].hex for name in order.units}) < len(order.units):
        raise IllegalOrder("Units that rake together must be in different hexes", "LAS-22")


def open_fire(state: Game, order: Rake) -> None:
    """Rake a hex. If it holds several units, the defender first picks one (LAS-21)."""
    for name in order.units:
        note_deed(state, name, "rake")
    if len(stacks(state)[state[order.target].hex]) > 1:
        state.then(rake_stack(order))
    else:
        rake(state, Salvo(tuple([state[name] for name in order.units])), state[order.target])


@step
def rake_stack(state: Game, order: Rake) -> Flow:
    stack = stacks(state)[state[order.target].hex]
    target = yield from put_forward(state, stack, "rake", order.units)
    rake(state, Salvo(tuple([state[name] for name in order.units])), target)


def rake(state: Game, salvo: Salvo, target: Unit) -> None:
    """Roll a rake, and apply it (LAS-23 to LAS-25)."""
    values, lead = reckoning.rake_values(state, salvo, target), salvo.rakers[0]
    bombardment = values.bombardment + state.dice.roll()
    defence = values.defence + state.dice.roll()
    margin = bombardment - defence
    result = state.tables.rake.damage(margin, state.dice.roll()) if margin >= 0 else None
    together = len(salvo.rakers) > 1
    text = (
        f"{' and '.join(raker.name for raker in salvo.rakers)} {'rake' if together else 'rakes'} "
        f"{target.name}, BV {bombardment} against DV {defence}"
        f"{'' if result and any(result) else ', to no effect'}."
    )
    rule = "LAS-30" if salvo.defensive else "LAS-22" if together else "LAS-21"
    modifiers = [
        Modifier(f"{value} ({modifier.name})", modifier.value)
        for value, found in (("BV", values.for_rakers), ("DV", values.for_target))
        for modifier in found
    ]
    state.log("shot", rule, text, piece=lead, target=target, modifiers=modifiers)
    if result is not None:
        damage.inflict(state, target.name, result, "gunfire", "LAS-25", lead)
        damage.expose_leaders(state, target.name)


def grapple(state: Game, unit: Unit, target: Unit) -> None:
    """Throw grapnels. If they miss, the intruder falls back (LAS-32)."""
    note_deed(state, unit.name, "grapple")
    modifiers = state.modifiers("grapple", unit, target)
    if state.dice.hits(1, at_least=state.tables.boarding.grapple_from - sum_of(modifiers)):
        mark(state, unit.name, "grapple")
        text = f"{unit.name} grapples {target.name}."
    else:
        part(state, unit.name)
        text = f"The grapnels of {unit.name} miss {target.name}."
    state.log("board", "LAS-32", text, piece=unit, target=target, modifiers=modifiers)


def board(state: Game, unit: Unit, target: Unit) -> None:
    """Try to carry a grappled enemy (LAS-34)."""
    note_deed(state, unit.name, "board")
    attack, defence = reckoning.strength(state, unit), reckoning.strength(state, target)
    need = state.tables.boarding.need(attack, defence)
    modifiers: tuple[Modifier, ...] = ()
    if isinstance(need, str):
        taken, odds = need == "Auto", "with no roll"
    else:
        modifiers = state.modifiers("boarding", unit, target)
        taken, odds = state.dice.total(2) + sum_of(modifiers) >= need, f"needing {need}"
    ending = "carries the deck" if taken else "is thrown back"
    text = f"{unit.name} boards {target.name}, {attack} against {defence}, {odds}, and {ending}."
    state.log("board", "LAS-34", text, piece=unit, target=target, modifiers=modifiers)
    if taken:
        text = f"{target.name} is captured."
        damage.eliminate(state, target.name, "captured", "boarding", "LAS-34", text, unit)
    damage.expose_leaders(state, unit.name)
    damage.expose_leaders(state, target.name)
