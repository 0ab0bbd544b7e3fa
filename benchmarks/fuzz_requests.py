"""Damaged requests for ``fuzz.py``. The application is called in this process, with no socket."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

import httpx
from mutations import LONG_TEXTS, NUMBERS, TEXTS, damaged, mutated

from navalwar.engine.record import write_document
from navalwar.scenario import bundled
from navalwar.web import limits
from navalwar.web.limits import Refused
from navalwar.web.server import make_app
from navalwar.web.site import Site

_JSON = {"content-type": "application/json"}
_WORDS = (*map(str, NUMBERS), *TEXTS, *LONG_TEXTS, "..", "{}", "[::1", '"\\012"', "localhost:x")
_HEADERS = ("cookie", "host", "origin", "content-type", "content-length", "range", "if-none-match")
_VALUES = ("0", "-1", "1e308", "nan", "inf", "1*999999999", "9" * 400, "x", "", "1,2", "True")
_SPARE: dict[str, Any] = {
    **{"index": 0, "hint": True, "odds": True, "together": True, "seed": 1, "range": 100},
    **{"turn_limit": 1, "first": "Ottomans", "tables.x": 1, "house_rules": ["x"], "by": "north"},
}


class _Visitor:
    def __init__(self, site: Site, runner: asyncio.Runner, folder: Path) -> None:
        transport = httpx.ASGITransport(make_app(site))
        self._http = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        self._run, self._file = runner.run, folder / "upload.json"
        self._text = bundled()["galley-skirmish"].read_text(encoding="utf-8")
        self._games = self.send("GET", "/api/listing").json()["games"]
        self._seats = [self._seat(self.post("/api/battles", self._new(g))) for g in self._games]

    def send(self, method: str, path: str, **how: Any) -> httpx.Response:
        self._http.cookies.set("navalwar_browser", "the-same-browser-each-time")
        answer = self._run(self._http.request(method, path, **how))
        assert answer.status_code not in (500, 504), answer.text
        if answer.is_error:
            raise Refused(answer.text, answer.status_code)
        return answer

    def post(self, path: str, body: Any, **query: Any) -> httpx.Response:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        params = {key: json.dumps(value) for key, value in query.items()}
        return self.send("POST", path, content=content, params=params, headers=_JSON)

    @staticmethod
    def _new(game: dict[str, Any]) -> dict[str, Any]:
        who = {"commanders": ["person", "person"], "together": True}
        return {"scenario": "galley-skirmish", "ruleset": game["name"], "seed": 1, **who}

    @staticmethod
    def _seat(begun: httpx.Response) -> str:
        return f"/api/seat/{begun.json()['seats'][0]['token']}"

    def _spoilt(self, dice: Random, told: list[str], path: str, body: Any, **query: Any) -> Any:
        if dice.random() < 0.1:
            return self.post(path, damaged(dice, json.dumps(body).encode()), **query)
        body, change = mutated(dice, body, _SPARE)
        told.append(f"{path.rpartition('/')[2]} {change}")
        return self.post(path, body, **query)

    def _visit(self, begun: httpx.Response) -> None:
        """Look at a new battle as its page would, and delete it."""
        try:
            self.send("GET", f"{self._seat(begun)}/scene")
            view = self.send("GET", f"{self._seat(begun)}/view").json()
            assert not view["fault"], view["fault"]
            if view["question"]:
                self.post(f"{self._seat(begun)}/order", {"position": view["position"], "index": 0})
        finally:
            self.send("DELETE", f"/api/battles/{begun.json()['id']}")

    def address(self, dice: Random, told: list[str]) -> None:
        word, seat = dice.choice(_WORDS).encode(errors="surrogatepass"), dice.choice(self._seats)
        paths = ["/{}", "/static/{}", "/seat/{}", "/api/battles/{}", "/api/editor/studies/{}"]
        paths += ["/?key={}", "/api/editor/bundled?name={}", "/static/drawing.d.ts", "/api/battles"]
        paths += [f"{seat}/{q}={{}}" for q in ("view?events", "earlier?before", "profile?piece")]
        path, name = dice.choice(paths), dice.choice(_HEADERS)
        value = {"cookie": b"navalwar_browser=", "range": b"bytes="}.get(name, b"") + word
        method = dice.choice(("GET", "GET", "GET", "HEAD", "POST", "DELETE"))
        headers = {**_JSON, name: value} if dice.random() < 0.5 else _JSON
        told.append(f"{method} {path[-24:]} {word!a:.30} {list(headers)[-1]}")
        if not (method == "DELETE" and word in (b"1", b"2")):  # the battles in play
            self.send(method, path.format(quote(word)), headers=headers)

    def lobby(self, dice: Random, told: list[str]) -> None:
        game = dice.choice(self._games)
        options = {one["name"]: one["default"] for one in game["options"] if one["default"]}
        new = self._new(game) | {"options": options | {"turn_limit": 9}}
        if dice.random() < 0.5:
            self._spoilt(dice, told, "/api/preview", new)
        else:
            self._visit(self._spoilt(dice, told, "/api/battles", new))

    def table(self, dice: Random, told: list[str]) -> None:
        seat = dice.choice(self._seats)
        view = self.send("GET", f"{seat}/view").json()
        assert not view["fault"], view["fault"]
        at, question = {"position": view["position"]}, view["question"]
        if not question:
            self.post(f"{seat}/undo", at)
            return
        ours, theirs = (dice.choice(view["squadrons"][key]) for key in ("ours", "theirs"))
        piece, enemy = dice.choice(question["pieces"] or ours["pieces"]), theirs["pieces"][0]
        at |= {"pick": [piece]} if question["ready"] else {}
        index = dice.randrange(len(question["choices"]))
        figure = f"{dice.choice('adhmpst')}={dice.choice(_VALUES)}"
        aim = {"piece": piece, "x": 1000, "y": 1000, "heading": 10}
        orders = [{"do": "steer", "to": [9, 9]}, {"do": "engage", "target": theirs["name"]}]
        standing = {"side": view["side"], "squadron": ours["name"], "orders": orders}
        name, body = dice.choice(
            [
                (dice.choice(("look", "order")), at | {"aim": aim}),
                (dice.choice(("look", "order")), at | {"target": enemy, "odds": True}),
                (dice.choice(("look", "order", "odds")), at | {"index": index}),
                ("look", at | {"index": 0, "figures": figure, "odds": True}),
                ("standing", standing),
                ("standing", standing | {"squadron": piece, "detach": [piece]}),
                ("undo", {"position": view["position"]}),
            ]
        )
        if dice.random() < (0.9 if "figures" in body else 0.2):  # which also moves the battle on
            told.append(f"{name} {body!a:.200}")
            self.post(f"{seat}/{name}", body)
        else:
            self._spoilt(dice, told, f"{seat}/{name}", body)

    def editor(self, dice: Random, told: list[str], coast: Any) -> None:
        squadron, how = ["sides", 0, "squadrons", 0], dice.random()
        terrain = {"kind": "land", "outline": [[0, 0], [90, 0], [0, 90]]}
        edits = [
            {"do": "set", "at": [*squadron, "at"], "value": [500, 500]},
            {"do": "set", "at": [*squadron, "ships", 0, "length"], "value": 50},
            {"do": "insert", "at": ["sea", "terrain", 0], "value": terrain},
            {"do": "remove", "at": squadron},
        ]
        if how < 0.55:
            draft = {"text": self._text, "edits": [dice.choice(edits)]}
            self._spoilt(dice, told, "/api/editor/revise", draft)
        elif how < 0.75:
            text = damaged(dice, self._text.encode()).decode(errors="replace")
            self.post(f"/api/editor/{dice.choice(('revise', 'revise', 'fits'))}", {"text": text})
        elif how < 0.95:
            window = {"width": 8000, "height": 6000, "water": False}
            self._spoilt(dice, told, "/api/editor/coast", coast, window=window)
        else:  # with no such game, so that no study begins
            study = {"text": self._text, "rulesets": ["x", "y", "z"], "battles": 1}
            self._spoilt(dice, told, "/api/editor/studies", study)

    def upload(self, dice: Random, told: list[str], records: list[Any]) -> None:
        body, change = mutated(dice, dice.choice(records))
        told.append(f"record {change}")
        write_document(self._file, body)
        who = {"commanders": ["person", "person"], "together": True}
        self._visit(self.post("/api/records", self._file.read_bytes(), who=who))


@contextmanager
def requests(
    folder: Path, records: list[Any], coast: Any
) -> Iterator[Callable[[Random, list[str]], None]]:
    """Yield a function that sends one request. The table's battles go on from one to the next."""
    limits.MOST_SECONDS = 30
    site = Site(folder / "data", "127.0.0.1")
    with asyncio.Runner() as runner:
        visitor = _Visitor(site, runner, folder)
        trials: dict[Callable[[Random, list[str]], None], int] = {
            visitor.address: 25,
            visitor.table: 40,
            visitor.lobby: 10,
            lambda dice, told: visitor.editor(dice, told, coast): 15,
            lambda dice, told: visitor.upload(dice, told, records): 10,
        }
        try:
            yield lambda dice, told: dice.choices([*trials], [*trials.values()])[0](dice, told)
        finally:
            site.rooms.close_all()
            site.store.close()
