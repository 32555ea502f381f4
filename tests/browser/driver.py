"""A built site on loopback, below a sub-path, and the Chromium on PATH."""

import itertools
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

_SITES = itertools.count()
_SWITCHES = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--process-per-site",  # a new tab then starts no process
    # Nothing but loopback can be reached.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for dozens of modules at once


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        sub_path = self.server.sub_path
        inside = path.startswith(sub_path)
        return super().translate_path(path[len(sub_path) - 1 :] if inside else "/outside")

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as on GitHub Pages
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address at which the folder is served. Close tabs first, or their requests fail."""
    server = _Server(("127.0.0.1", 0), partial(_Handler, directory=folder))
    server.sub_path = f"/some/path-{next(_SITES)}/"  # a port may come again, and the cache stays
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}{server.sub_path}"
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=_SWITCHES)
        try:
            yield browser
        finally:
            browser.close()
