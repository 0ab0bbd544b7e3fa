"""Directives that make the manual's tables and figures from the library itself."""

from __future__ import annotations

import ast
import contextlib
import doctest
import importlib
import inspect
import re
import sys
import tempfile
import textwrap
import types
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective

import navalwar
from navalwar.engine import StepKind
from navalwar.scenario import CATALOGUE
from navalwar.tables import tables_markdown


class RulesetTables(SphinxDirective):
    """A ruleset's ``tables.toml``, with each number's source."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        tables = navalwar.rulesets()[self.arguments[0]].tables
        assert tables
        self.env.note_dependency(str(tables[0]))
        return self.parse_text_to_nodes(tables_markdown(tables[0]), allow_section_headings=True)


class ShipCatalogue(SphinxDirective):
    """The particulars of every type of ship in the catalogue."""

    def run(self) -> list[nodes.Node]:
        columns = {
            "Id": "`{0.id}`",
            "Length, beam": "{0.length:g}, {0.beam:g}",
            "Tonnes": "{0.tonnes:g}",
            "Cruise, top, sail": "{0.cruise:g}, {0.top:g}, {0.sail:g}",
            "Rowers, sailors, soldiers": "{0.rowers}, {0.sailors}, {0.soldiers}",
            "Bow, side, turret guns": "{0.bow_guns}, {0.side_guns}, {0.turret_guns}",
            "Ram": "{0.ram}",
            "Armour": "{0.armour:g}",
        }
        rows = [list(columns), ["---"] * len(columns)]
        rows += [[cell.format(kind) for cell in columns.values()] for kind in CATALOGUE.values()]
        return self.parse_text_to_nodes("\n".join(f"| {' | '.join(row)} |" for row in rows))


class Exports(SphinxDirective):
    """Every name in a module's ``__all__``: autodoc alone omits constants and steps."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module = importlib.import_module(self.arguments[0])
        lines, again = [f".. py:module:: {module.__name__}", ""], []
        for name in module.__all__:
            if module is not navalwar and name in navalwar.__all__ and _is_on_top(module, name):
                again.append(f":py:obj:`navalwar.{name}`")
            else:
                lines += [*_entry(module, name), ""]
        if again:
            lines += [f"Also here: {', '.join(again)}."]
        about = inspect.getdoc(module) or ""
        text = "\n".join(["```{eval-rst}", *lines[:2], about, "", *lines[2:], "```"])
        return self.parse_text_to_nodes(text)


def _is_on_top(module: types.ModuleType, name: str) -> bool:
    return getattr(module, name) is getattr(navalwar, name)


def _entry(module: types.ModuleType, name: str) -> list[str]:
    """Return the reStructuredText that documents one export."""
    thing = getattr(module, name)
    if isinstance(thing, StepKind):
        parameters = list(inspect.signature(thing.run).parameters.values())[1:]
        shown = ", ".join(str(one.replace(annotation=one.empty)) for one in parameters)
        head, about = f".. py:function:: {name}({shown})", f"*A step.* {inspect.getdoc(thing.run)}"
    elif inspect.isclass(thing) and thing.__module__.startswith("navalwar"):
        return [f".. autoclass:: {name}", "   :members:"]
    elif inspect.isroutine(thing):
        return [f".. autofunction:: {name}"]
    else:
        head, about = f".. py:data:: {name}", _comment_on(module, name)
    return [head, "", textwrap.indent(about, "   ")]


def _comment_on(module: types.ModuleType, name: str) -> str:
    """Return the ``#:`` comment above a constant, wherever in the package it is defined."""
    for home, loaded in list(sys.modules.items()):
        if not f"{home}.".startswith(f"{module.__name__}.") or name not in vars(loaded):
            continue
        if comment := ModuleAnalyzer.for_module(home).find_attr_docs().get(("", name)):
            return "\n".join(comment)
    raise LookupError(f"{module.__name__}.{name} needs a #: comment.")


class Draw(SphinxDirective):
    """Python whose last expression is a picture. It may use what the page has defined before."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        code = "\n".join(self.content)
        *body, last = ast.parse(code).body
        assert isinstance(last, ast.Expr), "The last line must be the picture."
        page = self.env.temp_data.setdefault("page", types.ModuleType("manual_page"))
        sys.modules[page.__name__], names = page, vars(page)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            exec(self._examples_before(), names)
            exec(compile(ast.Module(body, []), self.env.docname, "exec"), names)
            picture = eval(compile(ast.Expression(last.value), self.env.docname, "eval"), names)
        figure = f'<figure class="drawn">{picture}</figure>'
        return [
            nodes.literal_block(code, code, language="python"),
            nodes.raw("", figure, format="html"),
        ]

    def _examples_before(self) -> str:
        """Return the page's examples between the last figure and this one, as a script."""
        text = self.env.doc2path(self.env.docname).read_text(encoding="utf-8")
        start = self.env.temp_data.get("drawn_to", 0)
        end = self.env.temp_data["drawn_to"] = text.index("```{draw}", start) + 1
        blocks = re.findall(r"^```(python|pycon)\n(.*?)^```$", text[start:end], re.M | re.S)
        return "\n".join(
            block if kind == "python" else doctest.script_from_examples(block)
            for kind, block in blocks
        )


class RuleAnchors(SphinxTransform):
    """Give each row of a table of rules an anchor, such as ``#lis-21``, which a search finds."""

    default_priority = 500  # before the index is gathered

    def apply(self, **_: Any) -> None:
        for row in self.document.findall(nodes.row):
            rule = row[0].astext()
            if re.fullmatch(r"[A-Z]+-\d+", rule) and rule.lower() not in self.document.ids:
                row["ids"].append(rule.lower())
                self.document.ids[rule.lower()] = row
                entry = ("single", rule, rule.lower(), "main", None)
                row[0] += addnodes.index(entries=[entry])


def _builtin_type(app: Sphinx, doctree: nodes.document) -> None:
    """Keep ``type`` in an annotation from being taken for a ship's attribute of that name."""
    for reference in doctree.findall(addnodes.pending_xref):
        if reference["reftarget"] == "type":
            reference.attributes.pop("refspecific", None)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("ruleset-tables", RulesetTables)
    app.add_directive("ship-catalogue", ShipCatalogue)
    app.add_directive("exports", Exports)
    app.add_directive("draw", Draw)
    app.add_transform(RuleAnchors)
    app.connect("doctree-read", _builtin_type)
    return {"parallel_read_safe": True}
