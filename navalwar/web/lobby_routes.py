"""The lobby: what can be played, the battles that are kept, and the beginning of new ones."""

from __future__ import annotations

import secrets
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from navalwar.web import asked, catalogue
from navalwar.web.limits import MOST_RECORD_BYTES, Refused
from navalwar.web.seating import PERSON
from navalwar.web.shell import page
from navalwar.web.site import body_of, has_key, keyed, parse, read, site_of
from navalwar.web.store import Entry


async def lobby(request: Request) -> Response:
    return page("lobby", most_record_bytes=MOST_RECORD_BYTES, locked=site_of(request).locked)


async def listing(request: Request) -> Response:
    site = site_of(request)
    site.listing = site.listing or await site.errand(catalogue.listing)
    return JSONResponse(site.listing)


async def preview(request: Request) -> Response:
    new = await read(request, asked.NewBattle)
    return JSONResponse(await site_of(request).errand(catalogue.preview, new))


async def _battles(request: Request) -> list[dict[str, Any]]:
    """List the battles. Rival seats' links go only to the browser that began it, or to the key."""
    battles = await run_in_threadpool(site_of(request).store.battles)
    for battle in battles:
        rivals = sum(bool(seat["sides"]) for seat in battle["seats"]) > 1
        battle["yours"] = (
            battle.pop("owner") == request.state.browser or has_key(request) or not rivals
        )
        battle["seats"] = [s for s in battle["seats"] if battle["yours"] or not s["sides"]]
    return battles


async def battles(request: Request) -> Response:
    return JSONResponse(await _battles(request))


async def keep(request: Request, entry: Entry, who: asked.Commanders) -> Response:
    """Keep a new battle, with a link for each seat and one for watchers, and answer with it."""
    people = [side for side, name in entry.summary["commanders"] if name == PERSON]
    seats = [people] if who.together and people else [[side] for side in people]
    once = who.request or secrets.token_hex()
    store = site_of(request).store
    battle = await run_in_threadpool(store.add, entry, [*seats, []], once, request.state.browser)
    for one in await _battles(request):
        if one["id"] == battle:
            return JSONResponse(one, 201)
    raise Refused("This battle has been deleted.", 404)


async def begin(request: Request) -> Response:
    site, new = site_of(request), await read(request, asked.NewBattle)
    await run_in_threadpool(site.store.check_room)
    return await keep(request, await site.errand(catalogue.begin, new), new)


async def upload(request: Request) -> Response:
    """Say what a record holds; or, given ``who`` is to command in it, keep it as a battle."""
    site = site_of(request)
    await run_in_threadpool(site.store.check_room)
    record = await body_of(request, MOST_RECORD_BYTES)
    if "who" not in request.query_params:
        return JSONResponse(await site.errand(catalogue.describe, record))
    who = parse(request.query_params["who"], asked.Commanders)
    return await keep(request, await site.errand(catalogue.take_up, record, who), who)


async def delete(request: Request) -> Response:
    site = site_of(request)
    yours = {str(one["id"]): one["id"] for one in await _battles(request) if one["yours"]}
    if (battle := yours.get(request.path_params["battle"])) is None:
        raise Refused("There is no such battle of yours.", 404)
    await run_in_threadpool(site.store.delete, battle)
    site.rooms.close(battle)
    return JSONResponse({})


ROUTES = [
    Route("/", keyed(lobby)),
    Route("/api/listing", keyed(listing)),
    Route("/api/preview", keyed(preview), methods=["POST"]),
    Route("/api/battles", keyed(battles)),
    Route("/api/battles", keyed(begin), methods=["POST"]),
    Route("/api/battles/{battle}", keyed(delete), methods=["DELETE"]),
    Route("/api/records", keyed(upload), methods=["POST"]),
]
