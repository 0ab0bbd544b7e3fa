"""Putting the routes together, and listening."""

from __future__ import annotations

import multiprocessing
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware

from navalwar.errors import NavalwarError
from navalwar.web import catalogue, lobby_routes, seat_routes, shell
from navalwar.web.editor import routes as editor_routes
from navalwar.web.editor.studies import Studies
from navalwar.web.guard import Guard
from navalwar.web.limits import Refused
from navalwar.web.site import Site
from navalwar.web.worker import errand

USUAL_PORT = 8571


def make_app(site: Site) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        site.rooms.close_all()
        site.store.close()

    app = Starlette(
        routes=[*lobby_routes.ROUTES, *seat_routes.ROUTES, *editor_routes.ROUTES, *shell.ROUTES],
        middleware=[Middleware(Guard, host=site.host)],
        exception_handlers={Refused: shell.refusal},
        lifespan=lifespan,
    )
    app.state.site, app.state.studies = site, Studies(site.plugins)
    return app


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (TypeError, UnicodeError) as error:
        raise NavalwarError(f"Cannot listen on {host!r}: that is no address or name.") from error
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise NavalwarError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    host: str,
    port: int | None,
    data: Path,
    plugins: Sequence[Path],
    ready: Callable[[str, str], None],
) -> None:
    """Serve until interrupted.

    :param port: None for the usual one or, if that is taken, any that is free.
    :param ready: Is given the address to open, and the same with the key, once it answers.
    """
    site = Site(data, host, plugins)
    listener = _listen(host, port)
    site.listing = errand(catalogue.listing, site.plugins)  # which refuses a bad plugin at once
    name = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
    address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
    with_key = f"{address}?key={site.store.key}"

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready(with_key if site.locked else address, with_key)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await site.rooms.fold_all(5)
            site.rooms.close_all()  # which lets go of the pages that wait for news
            for worker in multiprocessing.active_children():
                worker.kill()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        make_app(site),
        log_level="warning",
        proxy_headers=False,
        ws="none",  # else it takes WebSockets if a library for them happens to be installed
        timeout_keep_alive=60,
        timeout_graceful_shutdown=3,
    )
    Server(config).run([listener])
