"""Directives that make the manual's tables and figures from the library itself."""

from __future__ import annotations

import ast
import contextlib
import doctest
import re
import sys
import tempfile
import types
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import navalwar
from navalwar.tables import tables_markdown


class RulesetTables(SphinxDirective):
    """A ruleset's ``tables.toml``, with each number's source."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        tables = navalwar.rulesets()[self.arguments[0]].tables
        assert tables
        self.env.note_dependency(str(tables[0]))
        return self.parse_text_to_nodes(tables_markdown(tables[0]), allow_section_headings=True)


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


def _builtin_type(app: Sphinx, doctree: nodes.document) -> None:
    """Keep ``type`` in an annotation from being taken for a ship's attribute of that name."""
    for reference in doctree.findall(addnodes.pending_xref):
        if reference["reftarget"] == "type":
            reference.attributes.pop("refspecific", None)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("ruleset-tables", RulesetTables)
    app.add_directive("draw", Draw)
    app.connect("doctree-read", _builtin_type)
    return {"parallel_read_safe": True}
