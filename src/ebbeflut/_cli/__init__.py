"""The ``ebbeflut`` command."""

import io
import os
import signal
import sys
from collections.abc import Sequence

import ebbeflut as ef
from ebbeflut._cli.arguments import parse_arguments
from ebbeflut._cli.doubts import showing_record_warnings
from ebbeflut._cli.mistakes import INTERRUPTED, MistakeError, explain, printable
from ebbeflut._extras import needs_extra


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    _prepare_streams()
    try:
        try:
            return _run_and_explain(argv)
        finally:
            if argv is None:  # The process ends with this command.
                _let_ctrl_c_kill()
    except KeyboardInterrupt:
        return INTERRUPTED


def _run_and_explain(argv: Sequence[str] | None) -> int:
    try:
        with showing_record_warnings():
            status = _run(argv)
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever read the output has left, as `head` does. Python would complain
        # when it flushes the rest on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (MistakeError, ef.EbbeFlutError, OSError, ModuleNotFoundError) as error:
        print(f"ebbeflut: {printable(explain(error))}", file=sys.stderr)
        return error.status if isinstance(error, MistakeError) else 1
    return status


def _run(argv: Sequence[str] | None) -> int:
    options = parse_arguments(argv)
    if options.command == "web":
        with needs_extra("web"):
            from ebbeflut._cli import web
        return web.run(options)
    with needs_extra("cli"):
        from ebbeflut._cli import match, moves, play, record, replay, review, solve
    commands = {
        "play": play.run,
        "record": record.run,
        "replay": replay.run,
        "review": review.run,
        "moves": moves.run,
        "solve": solve.run,
        "match": match.run,
    }
    return commands[options.command](options)


def _prepare_streams() -> None:
    """Let no closed input and no encoding end in a traceback."""
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _let_ctrl_c_kill() -> None:
    """Let no Ctrl-C print a traceback while Python shuts down."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
