"""``ebbeflut web``: finding a port and a folder, and running the server."""

import errno
import signal
import socket
import threading
import webbrowser
from argparse import Namespace
from contextlib import AbstractContextManager
from pathlib import Path

import filelock
import platformdirs
import uvicorn

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError, message_of, printable, report
from ebbeflut._cli.files import load
from ebbeflut._web.access import Access
from ebbeflut._web.app import server_config
from ebbeflut._web.guards import HOST
from ebbeflut._web.store import GameStore, opened_game


def run(options: Namespace) -> int:
    """Serve the page until Ctrl-C."""
    folder = options.folder or platformdirs.user_data_path("ebbeflut", appauthor=False)
    if options.game is not None and options.file is None:
        raise CommandError("--game needs FILE, a file of many games", status=2)
    record = None if options.file is None else load(options.file, options.game)
    with _listen(options.port) as listener, _alone_in(folder):
        store, access = GameStore(folder), Access(folder)
        if record is not None:
            store.begin(opened_game(record))
        elif name := store.last_played():
            try:
                store.resume(name)
            except (ef.EbbeFlutError, OSError) as error:
                path, cause = folder / name, message_of(error)
                report(f"{path} stays as it is, and a new game begins: {cause}")
        origin = f"http://{HOST}:{listener.getsockname()[1]}"
        print(f"Play at {origin}/{access.secret}/ and stop with Ctrl-C.")
        print(printable(f"Games are saved in {folder}."), flush=True)
        if not options.no_browser:
            # Use a thread, because a text-mode browser blocks until it quits.
            ticket = f"{origin}/{access.issue_ticket()}/"
            threading.Thread(target=webbrowser.open, args=[ticket], daemon=True).start()
        _Server(server_config(store, access)).run([listener])
    return 0


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: object) -> None:
        """Finish the open requests, and let a second Ctrl-C kill the process.

        On a second Ctrl-C, Uvicorn would cancel the requests and print tracebacks.
        Saves are atomic, so a kill is safe.
        """
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self.should_exit = True


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} is in use. If ebbeflut web is running already, "
                "open the address that it has printed; if not, take another with --port"
            ) from None
        raise CommandError(f"cannot listen on port {port}: {error.strerror}") from None
    # Each connection inherits this option. Without it, every response would wait for a
    # delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _alone_in(folder: Path) -> AbstractContextManager[object]:
    """Keep a second server from saving over the games of this one."""
    if folder.is_file():
        raise CommandError(f"{folder} is not a folder")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # The games are private.
    try:
        return filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise CommandError(
            f"another ebbeflut web saves in {folder}; stop it, or use --folder"
        ) from None
