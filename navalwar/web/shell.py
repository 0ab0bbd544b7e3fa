"""The pages' common frame, and the files that they load."""

from __future__ import annotations

import functools
import json
import mimetypes
from pathlib import Path

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from navalwar.display import shapes
from navalwar.display.drawing import art, asset
from navalwar.web.limits import Refused

# StaticFiles asks the system for a file's type. Some Windows registries call a script plain text,
# which no browser will run as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

_HERE = Path(__file__).parent
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
# The replays' scripts that draw, and the names in them that static/drawing.d.ts declares.
_DRAWING = ("timeline.js", "camera.js", "paint.js", "effects.js", "panels.js")
_EXPORTS = (
    "art, Timeline, Mover, Camera, blank, place, write, disc, ring, paint, paintChart, "
    "paintFleets, paintEffect, paintInstruments, hullScale, portrait, showKey"
)


def page(name: str, status: int = 200, **values: object) -> Response:
    """Return ``pages/NAME.html``, which extends ``shell.html``."""
    return HTMLResponse(_PAGES.get_template(f"{name}.html").render(values), status)


async def refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    why = error.why.encode(errors="backslashreplace").decode()  # it may quote half a character
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": why, "rule": error.rule}, error.status)
    return page("refused", error.status, why=why)


@functools.cache
def _drawing() -> str:
    scripts = "\n".join(map(asset, _DRAWING))
    return f"const art = {json.dumps(art())};\n{scripts}\nexport {{ {_EXPORTS} }};\n"


async def drawing(request: Request) -> Response:
    """The replays' own drawing, as a module."""
    return Response(_drawing(), media_type="text/javascript")


async def liveries(request: Request) -> Response:
    rules = (
        f".side-{n} {{ --side: {livery.hull}; --side-line: {livery.line}; }}"
        for n, livery in enumerate(shapes.SIDES)
    )
    return Response("\n".join(rules), media_type="text/css")


ROUTES = [
    Route("/static/drawing.js", drawing),
    Route("/static/liveries.css", liveries),
    Mount("/static", StaticFiles(directory=_HERE / "static")),
]
