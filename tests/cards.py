"""Card objects in Scryfall's form, and a local server that answers as the card services do."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


def card(name, type_line, cost="", text="", **more):
    fields = {"name": name, "type_line": type_line, "mana_cost": cost, "oracle_text": text}
    return {"object": "card", "layout": "normal", **fields, **more}


def two_faced(layout, *faces, **more):
    name = " // ".join(face["name"] for face in faces)
    return {"object": "card", "name": name, "layout": layout, "card_faces": faces, **more}


CARDS = [
    card("Bear", "Token Creature — Goblin", layout="token"),
    card("Bear", "Creature — Bear", "{1}{G}", cmc=2.0, colors=["G"]),
    card("Spark", "Instant", "{R}"),
    card("Jötun Herald", "Legendary Creature — Giant", "{2}{R}{G}"),
    card("Idol", "Artifact", "{1}", "{T}: Add {G}.", produced_mana=["G"]),
    card("Ridge", "Land — Mountain Forest", produced_mana=["R", "G"]),
    card("Gate", "Land", text="This land enters tapped.\n{T}: Add {R} or {G}."),
    card("Hither/Yon Engine", "Artifact", "{3}"),
    two_faced(
        "modal_dfc",
        card("Quake", "Sorcery", "{X}{R}{R}", colors=["R"]),
        card("Pass", "Land", text="{T}: Add {R}."),
        cmc=2.0,
        produced_mana=["R"],
    ),
    two_faced(
        "transform",
        card("Rites", "Enchantment", "{2}{G}", colors=["G"]),
        card("Cradle", "Legendary Land", text="{T}: Add {G}."),
        cmc=3.0,
        produced_mana=["G"],
    ),
    two_faced("split", card("Cut", "Sorcery", "{1}{R}"), card("Run", "Instant", "{B}{B}")),
    two_faced("reversible_card", *[card("Stitch", "Sorcery", "{1}{U}", cmc=2.0)] * 2),
]


def as_lines(cards):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in cards)


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()
    delay: float = 0
    sent: int | None = None  # Bytes sent before the connection is dropped.


class Call(NamedTuple):
    path: str
    body: object
    headers: object
    time: float


@contextmanager
def serving(answer):
    """Gives the address, and the calls so far. `answer` turns a Call into a Reply."""
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            calls.append(Call(self.path, raw and json.loads(raw), self.headers, time.monotonic()))
            reply = answer(calls[-1])
            body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            if reply.delay:
                time.sleep(reply.delay)
                return
            self.send_response(reply.status)
            self.finish_headers(("Content-Length", len(body)), *reply.headers)
            self.wfile.write(body[: reply.sent])

        do_POST = do_GET

        def do_OPTIONS(self):
            """A browser asks this before a page of another origin may send JSON."""
            self.send_response(204)
            self.finish_headers(("Access-Control-Allow-Headers", "Content-Type"))

        def finish_headers(self, *headers):
            for key, value in (("Access-Control-Allow-Origin", "*"), *headers):
                self.send_header(key, str(value))
            self.end_headers()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", calls
        finally:
            server.shutdown()
