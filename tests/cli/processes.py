"""The command line in a process of its own."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

EBBEFLUT = [sys.executable, "-m", "ebbeflut"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX signals")


def heed_signals():
    """A test run in the background would pass on that some signals are ignored."""
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*EBBEFLUT, *command.split()],
        preexec_fn=heed_signals,
        start_new_session=True,
        text=True,
        **pipes,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def type_and_wait(process, lines, awaited):
    print(lines, file=process.stdin, flush=True)
    assert any(awaited in line for line in process.stdout)


def on_a_full_disk(command, typed=""):
    """Runs a command that can write no more than 100 bytes to any file."""
    import resource

    return subprocess.run(
        [*EBBEFLUT, *command.split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        input=typed,
        capture_output=True,
        text=True,
    )
