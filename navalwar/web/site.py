"""What every route uses: the server's parts, the lobby's key, and the reading of requests."""

from __future__ import annotations

import asyncio
import functools
import hashlib
import json
import re
import secrets
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from cattrs import BaseValidationError, transform_error
from cattrs.preconf.json import make_converter
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response

from navalwar.web.guard import is_loopback, same_secret
from navalwar.web.limits import MOST_REQUEST_BYTES, Refused
from navalwar.web.rooms import Rooms
from navalwar.web.store import Store
from navalwar.web.worker import errand

T = TypeVar("T")
Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

_BROWSER = "navalwar_browser"
_YEAR = 365 * 24 * 3600
_MOST_ERRANDS = 6
_CONVERTER = make_converter(forbid_extra_keys=True)


class Site:
    """One server."""

    def __init__(self, data: Path, host: str, plugins: Sequence[Path] = ()) -> None:
        self.host, self.plugins = host, [plugin.resolve() for plugin in plugins]
        #: Whether the lobby needs the key.
        self.locked = not is_loopback(host)
        self.store = Store(data)
        #: A browser shares a host's cookies among its ports, so each key has a name of its own.
        self.key_cookie = f"navalwar_key_{hashlib.sha256(self.store.key.encode()).hexdigest()[:8]}"
        self.rooms = Rooms(self.store, self.plugins)
        #: The lobby's list of what can be played, once it has been asked for.
        self.listing: dict[str, Any] | None = None
        self._errands = asyncio.Semaphore(_MOST_ERRANDS)

    async def errand(self, function: Callable[..., T], *args: object) -> T:
        """Run a function in a process of its own, with the plugins' files as its first argument."""
        async with self._errands:
            return await run_in_threadpool(errand, function, self.plugins, *args)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def has_key(request: Request) -> bool:
    site = site_of(request)
    return same_secret(request.cookies.get(site.key_cookie), site.store.key)


def keyed(endpoint: Endpoint) -> Endpoint:
    """Mark a route of the host's own, which needs the key unless only this computer can reach it.

    The route finds a lasting name for the browser in ``request.state.browser``.
    """

    @functools.wraps(endpoint)
    async def checked(request: Request) -> Response:
        site = site_of(request)
        if request.method == "GET" and same_secret(request.query_params.get("key"), site.store.key):
            response: Response = RedirectResponse(request.url.path, 303)
            response.set_cookie(site.key_cookie, site.store.key, _YEAR, httponly=True)
            return response
        if site.locked and not has_key(request):
            raise Refused("This page needs the key. Open the address that the server printed.", 403)
        known = re.fullmatch(r"[\w-]{1,64}", request.cookies.get(_BROWSER, ""), re.ASCII)
        request.state.browser = known[0] if known else secrets.token_urlsafe(18)
        response = await endpoint(request)
        response.set_cookie(_BROWSER, request.state.browser, _YEAR, httponly=True)
        return response

    return checked


async def body_of(request: Request, most: int) -> bytes:
    """Return what was sent. If it is too long, refuse it without reading the rest."""
    size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
    too_long = Refused(f"That is too large: the most is {size}.", 413)
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise Refused("Send it as application/json.", 415)  # which a form on another site cannot
    length = request.headers.get("content-length", "")
    if length.isdecimal() and float(length) > most:
        raise too_long
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise too_long
    except ClientDisconnect:
        raise Refused("The request was cut off.") from None
    return bytes(body)


async def read(request: Request, cls: type[T], most: int = MOST_REQUEST_BYTES) -> T:
    return parse(await body_of(request, most), cls)


def parse(text: bytes | str, cls: type[T]) -> T:
    """Read JSON into an attrs class."""
    try:
        data = json.loads(text)
        json.dumps(data, ensure_ascii=False).encode()  # which half a surrogate pair fails
        return _CONVERTER.structure(data, cls)
    except BaseValidationError as error:
        raise Refused(f"The request is malformed: {transform_error(error)[0]}.") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Refused("The request is not a JSON object.") from error


def _exactly(value: object, kind: type) -> object:
    if kind is float and isinstance(value, int | float) and abs(value) < 1e9:
        return float(value)
    if type(value) is kind and kind is not float:
        return value
    raise TypeError(kind)


for _kind in (str, int, float, bool):
    _CONVERTER.register_structure_hook(_kind, _exactly)
    _CONVERTER.register_structure_hook_func(
        functools.partial(lambda kind, hint: hint == kind | None, _kind),
        functools.partial(lambda kind, v, _: v if v is None else _exactly(v, kind), _kind),
    )


def whole_number(request: Request, name: str) -> int:
    """Return a number from the query, or -1 if it is not there."""
    try:
        return int(request.query_params.get(name, "-1"))
    except ValueError:
        raise Refused(f'"{name}" must be a whole number.') from None
