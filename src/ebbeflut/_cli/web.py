"""``ebbeflut web``: finding a port and a folder, and running the server."""

import errno
import socket
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs
import uvicorn

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError, explain, printable
from ebbeflut._cli.saving import load
from ebbeflut._web.app import create_app
from ebbeflut._web.game import Game
from ebbeflut._web.guards import HOST
from ebbeflut._web.table import Table


def run(options: Namespace) -> int:
    """Serve the page until Ctrl-C."""
    folder = options.folder or platformdirs.user_data_path("ebbeflut", appauthor=False)
    record = None if options.file is None else load(options.file)
    with _listen(options.port) as listener, _alone_in(folder):
        table = Table(folder)
        if record is None:
            _resume(table)
        else:
            table.begin(Game(record))
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print(f"Play at {address} and stop with Ctrl-C.")
        print(printable(f"Games are saved in {folder}."), flush=True)
        if not options.no_browser:
            # A browser that runs in the terminal would not return.
            threading.Thread(
                target=webbrowser.open, args=[address], daemon=True
            ).start()
        # A logging set-up of uvicorn's own would close every handler in the process.
        config = uvicorn.Config(
            create_app(table), log_config=None, log_level="error", ws="none"
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    return 0


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MistakeError(
                f"port {port} is in use. If ebbeflut web is running already, "
                f"open http://{HOST}:{port}/; if not, take another with --port"
            ) from None
        raise MistakeError(f"cannot listen on port {port}: {error.strerror}") from None


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Keep a second server from saving over the games of this one."""
    if folder.is_file():
        raise MistakeError(f"{folder} is no folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise MistakeError(
            f"another ebbeflut web saves in {folder}; stop it, or use --folder"
        ) from None
    with lock:
        yield


def _resume(table: Table) -> None:
    if (path := table.last_file()) is None:
        return
    try:
        table.resume(path)
    except (ef.EbbeFlutError, OSError) as error:
        message = f"{path} stays as it is, and a new game begins: {explain(error)}"
        print(f"ebbeflut: {printable(message)}", file=sys.stderr)
