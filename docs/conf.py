"""Sphinx settings."""

import sys
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
sys.path += [str(HERE / "_ext"), str(HERE.parent / "examples" / "brigs")]

project = "navalwar"
release = metadata.version("navalwar")
extensions = ["myst_parser", "sphinx.ext.autodoc", "manual"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_default_options = {"undoc-members": True}
html_theme = "furo"
html_title = "navalwar"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]
