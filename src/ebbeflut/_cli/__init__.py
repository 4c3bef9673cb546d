"""The ``ebbeflut`` command."""

import errno
import io
import os
import pkgutil
import signal
import sys
import warnings
from collections.abc import Sequence

import ebbeflut as ef
from ebbeflut._cli.arguments import parse_arguments
from ebbeflut._cli.errors import CommandError, message_of, report, show_warning
from ebbeflut._extras import needs_extra

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    # Python sets `sys.stdin` to `None` if the process starts with stdin closed.
    sys.stdin = sys.stdin or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(argv)
        finally:
            is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
            if argv is None and is_default:
                # Let Ctrl-C end the process from now on. Otherwise it would print a
                # traceback while Python shuts down.
                signal.signal(signal.SIGINT, signal.SIG_DFL)
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(argv: Sequence[str] | None) -> int:
    try:
        options = parse_arguments(argv)
        with needs_extra("web" if options.command == "web" else "cli"):
            command = pkgutil.resolve_name(f"{__name__}.{options.function}")
        # Show each record warning once, whatever Python's warning filters say.
        with warnings.catch_warnings(action="default", category=ef.RecordWarning):
            warnings.showwarning = show_warning  # type: ignore[assignment]
            status: int = command(options)
        sys.stdout.flush()
    except (CommandError, ef.EbbeFlutError, OSError, ModuleNotFoundError) as error:
        if _is_closed_pipe(error):
            # The program that reads our output has quit, as `head` does. Python flushes
            # stdout again on exit, so point it at the null device.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            report(message_of(error))
        return error.status if isinstance(error, CommandError) else 1
    return status


def _is_closed_pipe(error: Exception) -> bool:
    codes = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes and not error.filename
