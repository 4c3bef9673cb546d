import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from typing import NamedTuple
from urllib.parse import urljoin

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from ebbeflut._web.access import Access
from ebbeflut._web.app import server_config
from ebbeflut._web.store import GameStore, opened_game

# The first is Chromium without its windows, which costs much less time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# An emulated GPU and an address bar only cost time here. The list of features
# replaces Playwright's own, so it repeats those that would go online.
FRUGAL = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess,MediaRouter,OptimizationHints,Translate",
]
CHEAP_SCREEN = {
    "reduced_motion": "reduce",
    "viewport": {"width": 760, "height": 580},
    "device_scale_factor": 0.25,
}
PATIENCE = 60_000  # Milliseconds; only a failing test waits that long.
# The page tells a double tap by the events' times. Here a test sets them: each press
# comes `window.tapGap` milliseconds after the last, however slow the machine is.
TAP_TIMES = """{
    let now = 0;
    addEventListener("pointerdown", (event) => {
        now += window.tapGap ?? 1000;
        Object.defineProperty(event, "timeStamp", {value: now});
    }, true);
}"""
# A ping never times out by the clock, only when a test calls `window.timeOut()`.
TIMEOUTS = """{
    const controller = new AbortController();
    AbortSignal.timeout = () => controller.signal;
    window.timeOut = () => controller.abort();
}"""


class Server(NamedTuple):
    address: str
    store: GameStore
    access: Access

    @property
    def record(self):
        return self.store.game.record

    def begin(self, record):
        """Make this the current game, in a new file, as if it had been played here."""
        self.store.begin(game := opened_game(record))
        self.store.update(game)


@pytest.fixture
def server(folder):
    """The real server, in a thread, so that a test can look at its game."""
    store, access = GameStore(folder), Access(folder)
    running = uvicorn.Server(server_config(store, access))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/{access.secret}/"
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        yield Server(address, store, access)
        running.should_exit = True
        thread.join()


@pytest.fixture
def start(tmp_path):
    """Starts the command without rich, which its extra does not bring."""
    processes = []
    code = "import sys; sys.modules['rich'] = None; import ebbeflut.__main__ as m"

    def start(*arguments, opens_browser=False, **options):
        run = [sys.executable, "-c", f"{code}; sys.exit(m.main())"]
        flags = ["web", "--folder", tmp_path / "games", *arguments]
        if not opens_browser:
            flags.append("--no-browser")
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        processes.append(process := subprocess.Popen(run + flags, **pipes, **options))
        return process, re.search(r"http://\S+", process.stdout.readline())[0]

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def folder(tmp_path):
    """The folder in which `server` and `start` save games."""
    (folder := tmp_path / "games").mkdir()
    return folder


# Playwright occupies the thread's event loop, so it must end before other tests run.
@pytest.fixture(scope="package")
def browser():
    names = filter(None, [os.environ.get("EBBEFLUT_BROWSER"), *BROWSERS])
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("EBBEFLUT_NO_SKIPS") else pytest.skip
        give_up("the browser tests need Chromium on PATH, or in EBBEFLUT_BROWSER")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FRUGAL)


@pytest.fixture
def visit(browser):
    """Opens a page. It fails the test by any error, or any request to elsewhere."""
    contexts, faults = [], []

    def visit(address, *, pace=0, **options):
        context = browser.new_context(**CHEAP_SCREEN | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        if address.startswith("http"):
            context.add_init_script(f"localStorage.setItem('pace', {pace})")
            context.add_init_script(TAP_TIMES + TIMEOUTS)
        page = context.new_page()
        own = (address, f"blob:{urljoin(address, '/')}")
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r))
        page.on("console", lambda m: "Security" in m.text and faults.append(m.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
