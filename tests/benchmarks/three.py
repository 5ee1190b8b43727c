"""The peer in a browser: three.html draws the classic maze with Three.js, in turns with a game."""

import contextlib
import os
import queue
import signal
import subprocess
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from common.folders import PACK

VERSION = "0.188.0"
FILES = {"/": Path(__file__).with_name("three.html"), "/maze": PACK / "ragdoll_maze/mazes/classic.txt"}
CHROMIUM = [
    *("xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"),  # a screen of its own, so that it covers no game
    *("chromium", "--use-angle=gl", "--ignore-gpu-blocklist"),  # the driver that the games use
    *("--window-size=1280,720", "--no-first-run", "--disable-quic", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PATIENCE = 60  # seconds


@contextlib.contextmanager
def three_js():
    """Gives a function that lets the page draw for about a second, and returns the ms that a frame took."""
    turns, times = queue.SimpleQueue(), queue.SimpleQueue()

    class Pages(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return str(FILES.get(path) or super().translate_path(path))

        def do_GET(self):
            if not self.path.startswith("/frame?"):
                return super().do_GET()
            times.put(float(self.path.removeprefix("/frame?")))
            turns.get()
            self.send_response(204)
            return self.end_headers()

        def log_message(self, *_):
            pass

    def frame_time():
        turns.put(None)
        return times.get(timeout=PATIENCE)

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, f"three@{VERSION}"], check=True)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=f"{folder}/node_modules"))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = [f"--app=http://127.0.0.1:{server.server_port}/", f"--user-data-dir={folder}/profile"]
        options += ["--no-sandbox"] * (os.geteuid() == 0)  # as root, it will not start otherwise
        browser = subprocess.Popen([*CHROMIUM, *options], stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            times.get(timeout=PATIENCE)  # the first turn builds the shaders
            yield frame_time
        finally:
            os.killpg(browser.pid, signal.SIGTERM)
            browser.wait()
