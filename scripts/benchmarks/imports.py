"""What it costs a program to import the library, and Hypothesis to load its plugin."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import chess

import ebbeflut as ef
from benchmarks.comparing import Comparison, Workload

# Each round starts this many processes. One would be too quick to measure, since the
# system counts the CPU time of child processes in steps of 10 ms.
_PROCESSES = 20
_WORK = "Programs that import and list the first moves"


def _program(code: str, library: ModuleType = ef, **variables: str) -> Workload:
    """Make a workload that runs some code in fresh processes, from cached bytecode."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    # Run in the folder that holds the package, so that `python -c` can also import an
    # unpacked release.
    folder = Path(str(library.__file__)).parents[1]

    def workload() -> int:
        for _ in range(_PROCESSES):
            command = [sys.executable, "-c", code]
            subprocess.run(command, cwd=folder, env=environment, check=True)
        return _PROCESSES

    return workload


def _first_moves(library: ModuleType) -> Workload:
    code = f"import {library.__name__} as ef; ef.legal_moves(ef.new_game())"
    return _program(code, library)


WORKLOADS = {_WORK: _first_moves}


def measurements() -> Iterator[Comparison]:
    """Yield what this topic measures."""
    in_chess = _program("import chess; list(chess.Board().legal_moves)")
    yield Comparison(
        _WORK, _first_moves(ef), {f"python-chess {chess.__version__}": in_chess}
    )
    yield Comparison(
        "Programs that import Hypothesis, with our plugin",
        _program("import hypothesis"),
        {"no plugins": _program("import hypothesis", HYPOTHESIS_NO_PLUGINS="1")},
    )
