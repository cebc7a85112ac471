"""The real server, on a thread and a free port."""

import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from deckodds.web.app import create_app
from deckodds.web.server import address_of, listen, server_for


@contextmanager
def running(**options):
    app = create_app(**options)
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        address = address_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield SimpleNamespace(address=address, client=client, jobs=app.state.jobs)
        finally:
            server.should_exit = True
            thread.join()
