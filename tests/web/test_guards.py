"""Who is let in, and what is refused. The application is called in this process, with no socket."""

import asyncio
import json
import subprocess
import sys
import time

import httpx
import pytest
from starlette.requests import Request

import navalwar
from navalwar.engine.record import read_document, write_document
from navalwar.web import limits, rooms, store
from navalwar.web.server import _listen, make_app
from navalwar.web.site import Site, body_of
from navalwar.web.worker import Lost, errand

NEW = {"scenario": "mirror-match", "ruleset": "lissa-1866"}
JSON = {"content-type": "application/json"}


class Client:
    def __init__(self, site, runner):
        self.site, self.run = site, runner.run
        transport = httpx.ASGITransport(make_app(site))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://localhost:8571")

    def get(self, path, **how):
        return self.run(self.http.get(path, **how))

    def post(self, path, **how):
        return self.run(self.http.post(path, **how))

    def begin(self, **new):
        return self.post("/api/battles", json=NEW | new)

    def seat(self):
        return f"/api/seat/{self.begin().json()['seats'][0]['token']}"


@pytest.fixture
def client(request, tmp_path):
    site = Site(tmp_path / "data", getattr(request, "param", "127.0.0.1"))
    with asyncio.Runner() as runner:
        yield Client(site, runner)
        site.rooms.close_all()
    site.store.close()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "127.0.0.1:8571", "origin": "http://127.0.0.1:8571"}, 200),
        ({"host": "[::1]:8571"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate"}, 200),
        ({"host": "other.invalid:8571"}, 403),
        ({"host": "localhost.other.invalid"}, 403),
        ({"host": "[::1"}, 403),
        ({"origin": "http://other.invalid"}, 403),
        ({"origin": "http://localhost:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.get("/api/battles", headers=headers).status_code == status


@pytest.mark.parametrize("client", ["0.0.0.0"], indirect=True)
def test_with_another_host_the_lobby_needs_the_key_and_a_seat_only_its_link(client):
    def lobby():
        pages = [client.get(path) for path in ("/", "/?key=wrong", "/api/battles", "/api/listing")]
        posts = [client.post(path, json=NEW) for path in ("/api/preview", "/api/records")]
        return {answer.status_code for answer in (*pages, *posts, client.begin())}

    assert lobby() == {403}
    assert client.get(f"/?key={client.site.store.key}", follow_redirects=True).status_code == 200
    seat = client.seat()
    client.http.cookies.clear()
    assert client.get(f"{seat}/view").status_code == 200
    assert client.get(f"{seat}/view", headers={"host": "other.invalid"}).status_code == 403
    assert lobby() == {403}


@pytest.mark.parametrize("client", ["0.0.0.0"], indirect=True)
def test_one_browser_keeps_the_keys_of_two_servers_on_one_host(client, tmp_path):
    other = Client(Site(tmp_path / "other", "0.0.0.0"), client)
    other.http.base_url, other.http.cookies = "http://localhost:8572", client.http.cookies.jar
    client.get(f"/?key={client.site.store.key}")
    assert other.get("/api/battles").status_code == 403
    other.get(f"/?key={other.site.store.key}")
    assert [one.get("/api/battles").status_code for one in (client, other)] == [200, 200]
    other.site.store.close()


def test_nothing_sent_names_a_file(client, tmp_path):
    scenario = navalwar.scenario.bundled()["mirror-match"]
    (tables := tmp_path / "tables.toml").write_text("")
    assert client.begin(scenario=str(scenario)).status_code == 404
    assert client.begin(ruleset=str(scenario)).status_code == 422
    assert "names a file" in client.begin(options={"tables": str(tables)}).text
    assert client.get("/static/%2e%2e/store.py").status_code == 404

    navalwar.Battle(*NEW.values()).save(file := tmp_path / "battle.json")
    write_document(file, read_document(file) | {"options": {"tables": str(tables)}})
    assert (
        "names a file" in client.post("/api/records", content=file.read_bytes(), headers=JSON).text
    )


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "{}",
        "[" * 5000,
        '{"position": 0}',
        '{"position": "0.0", "index": true}',
        '{"position": "0.0", "index": 999}',
        '{"position": "0.0", "index": -1}',
        '{"position": "0.0", "pick": ["\\ud800"]}',
        '{"position": "0.0", "pick": ["nobody"]}',
        '{"position": "0.0", "target": "nobody"}',
        '{"position": "0.0", "aim": {"piece": "nobody", "x": 1, "y": 1}}',
        '{"position": "0.0", "aim": {"piece": "a", "x": NaN, "y": 1e999}}',
        '{"position": "0.0", "order": {"$": "Pass"}}',
    ],
    ids=lambda body: body[:60],
)
def test_a_malformed_order_is_refused_in_words(client, body):
    seat = client.seat()
    answer = client.post(f"{seat}/order", content=body, headers=JSON)
    assert answer.status_code in (400, 422)
    assert answer.json()["error"].endswith(".")
    assert client.get(f"{seat}/view").json()["position"] == "0.0"


def test_what_is_no_record_is_refused_without_a_path(client):
    answer = client.post("/api/records", content=b"title = 1", headers=JSON)
    assert answer.json()["error"] == "This is not a navalwar record."


def test_a_form_cannot_post(client):
    headers = {"content-type": "text/plain"}
    assert client.post("/api/battles", content=json.dumps(NEW), headers=headers).status_code == 415


def test_what_is_too_long_is_refused_before_it_is_read(client):
    read = []

    async def endless():
        while True:
            read.append(1)
            yield b" " * 10_000

    stated = JSON | {"content-length": str(limits.MOST_RECORD_BYTES + 1)}
    assert client.post("/api/records", content=endless(), headers=stated).status_code == 413
    assert not read
    assert client.post("/api/battles", content=endless(), headers=JSON).status_code == 413
    assert len(read) == 7


def test_battles_past_the_limit_are_refused_and_idle_ones_make_way(client, monkeypatch):
    monkeypatch.setattr(store, "MOST_BATTLES", 2)
    monkeypatch.setattr(rooms, "MOST_OPEN", 1)
    seats = [client.seat(), client.seat()]
    assert client.begin().status_code == 409
    for seat in seats:
        assert client.post(f"{seat}/order", json={"position": "0.0", "index": 0}).is_success
    assert [client.get(f"{seat}/view").json()["position"] for seat in seats] == ["0.1", "0.1"]


def test_an_order_that_cannot_be_kept_is_not_taken(client):
    seat, order = client.seat(), {"position": "0.0", "index": 0}
    with client.site.store.transaction() as db:
        db.execute("PRAGMA query_only = ON")
    assert client.post(f"{seat}/order", json=order).status_code == 507
    with client.site.store.transaction() as db:
        db.execute("PRAGMA query_only = OFF")
    assert client.get(f"{seat}/view").json()["position"] == "0.0"


def test_a_rule_that_never_answers_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0.1)
    with pytest.raises(Lost, match="no answer"):
        errand(time.sleep, 600)


def test_odd_addresses_and_headers_are_no_error_of_the_servers(client):
    assert client.run(client.http.delete("/api/battles/" + "9" * 5000)).status_code == 404
    answer = client.get("/api/battles", headers={"cookie": 'navalwar_browser="a\\012b"'})
    assert len(answer.cookies["navalwar_browser"]) == 24  # a new one
    for headers in ({"content-type": "Application/JSON ; charset=utf-8"}, {"content-length": "x"}):
        answer = client.post("/api/battles", content=b"[", headers=JSON | headers)
        assert (answer.status_code, "not a JSON object" in answer.text) == (400, True)


def test_a_browser_that_hangs_up_is_no_error(client):
    async def hang_up():
        return {"type": "http.disconnect"}

    scope = {"type": "http", "headers": [(b"content-type", b"application/json")]}
    with pytest.raises(limits.Refused, match="cut off"):
        client.run(body_of(Request(scope, hang_up), 100))


def test_a_script_is_a_script_whatever_the_system_calls_it():
    code = (
        "import mimetypes; mimetypes.add_type('text/plain', '.js'); import navalwar.web.shell; "
        "print(mimetypes.guess_type('table.js')[0])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "text/javascript\n"


def test_the_database_syncs_fully_and_knows_a_deleted_battle(client):
    with client.site.store.transaction() as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)
    with pytest.raises(limits.Refused, match="has been deleted"):
        client.site.store.change(7, store.Entry({}, {}, None, ["{}"]))


@pytest.mark.parametrize(
    "forge",
    [
        lambda body: body.update(plugins=7),
        lambda body: body.update(ruleset="\ud800"),
        lambda body: body["dice"].update(position="x"),
        lambda body: body["state"]["muster"].update(turn_limit="x"),
        lambda body: body["state"].update(pieces=[{"$": "\ud800"}]),
    ],
)
def test_a_forged_record_is_refused_before_it_reaches_the_table(client, tmp_path, forge):
    navalwar.Battle(**NEW).save(path := tmp_path / "battle.json")
    forge(body := read_document(path))
    write_document(path, body)
    assert client.post("/api/records", content=path.read_bytes(), headers=JSON).status_code == 422


def test_a_host_that_cannot_be_spelt_is_refused():
    with pytest.raises(navalwar.NavalwarError, match="no address or name"):
        _listen("localhost\0", 0)
