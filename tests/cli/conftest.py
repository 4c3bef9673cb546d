import io
import sys
from typing import NamedTuple

import pytest

from ebbeflut._cli import bots, main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)

    def run(command, typed=""):
        monkeypatch.setattr(
            sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed
        )
        status = main(command.split() if isinstance(command, str) else command)
        return Run(status, *capsys.readouterr())

    yield run
    bots._load.cache_clear()
    sys.modules.pop("bots", None)
