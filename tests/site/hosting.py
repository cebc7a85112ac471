"""A plain file server, as `python -m http.server` is: no compression and no special headers."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

_HOME = "/some/folder/"  # Few hosts give a site their root.


class Host:
    def __init__(self, folder):
        self.folder, self.address = folder, ""
        self.sent = []  # The name and size of each file, in order.
        self.edited = {}  # By name: bytes to send in place of a file's own.
        self.missing = lambda name: False
        self.held, self.released = lambda name: False, threading.Event()
        self.bits_per_second = None  # Shared by all requests.
        self._line = threading.Lock()

    def write(self, name, content, output):
        for start in range(0, len(content), 2**16):
            part = content[start : start + 2**16]
            if self.bits_per_second:
                with self._line:
                    time.sleep(8 * len(part) / self.bits_per_second)
            output.write(part)
        self.sent.append((name, len(content)))


@contextmanager
def hosting(folder):
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def do_GET(self):
            name = self.path.removeprefix(_HOME)
            if host.held(name):
                host.released.wait(120)
            if name == self.path or host.missing(name):
                return self.send_error(404)
            self.path = f"/{name}"
            with suppress(ConnectionError):
                return self.send_file(name)

        def send_file(self, name):
            if name in host.edited:
                self.send_response(200)
                self.send_header("Content-Type", self.guess_type(name or "index.html"))
                self.end_headers()
                host.write(name, host.edited[name], self.wfile)
            elif file := self.send_head():
                with file:
                    host.write(name, file.read(), self.wfile)

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 100

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        host.address = f"http://127.0.0.1:{server.server_port}{_HOME}"
        try:
            yield host
        finally:
            host.released.set()
            server.shutdown()
