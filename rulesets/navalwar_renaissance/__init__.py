"""Renaissance Naval Rules: galleys and galleons, 1500 to 1700, in the manner of DBR."""

from navalwar_renaissance.allowances import navalwar_allowance as navalwar_allowance
from navalwar_renaissance.audit import navalwar_audit as navalwar_audit
from navalwar_renaissance.gunnery import navalwar_attacks as navalwar_attacks
from navalwar_renaissance.gunnery import navalwar_modifiers as navalwar_modifiers
from navalwar_renaissance.menus import navalwar_charges as navalwar_charges
from navalwar_renaissance.menus import navalwar_helm as navalwar_helm
from navalwar_renaissance.menus import navalwar_moves as navalwar_moves
from navalwar_renaissance.menus import navalwar_weapons as navalwar_weapons
from navalwar_renaissance.muster import navalwar_muster as navalwar_muster
from navalwar_renaissance.rules import navalwar_ruleset as navalwar_ruleset
from navalwar_renaissance.sequence import navalwar_turn as navalwar_turn
from navalwar_renaissance.victory import navalwar_victory as navalwar_victory
