"""Release 1.0.0, taken from git's history and imported beside today's code.

Its package is renamed, so the two share no module, class or cache. Workers of a
process pool find it too, since they inherit ``sys.path``.
"""

import importlib
import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType

import attrs

import ebbeflut as ef
from benchmarks.comparing import Comparison, Workload

NAME = "release 1.0.0"
COMMIT = "b7c0391"
PACKAGE = "ebbeflut_release"
ROOT = Path(__file__).parents[2]

# Where the source names its own package: in imports, in what pickles will import, and
# in OpenSpiel's registry. The name is also part of formats and seeds, and stays there.
_OWN_NAME = re.compile(r'(from |import |__module__.*"|"python_)ebbeflut\b')


@cache
def load(module: str = "") -> ModuleType:
    """Import the release, or one of its modules such as ``"players"``."""
    folder = ROOT / "build" / COMMIT
    if not (folder / PACKAGE).exists():
        unpack(archive(), folder)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    return importlib.import_module(f".{module}", PACKAGE)


def compare(work: str, prepare: Callable[[ModuleType], Workload]) -> Comparison:
    """Compare the workloads that ``prepare`` makes for today's package and the old."""
    return Comparison(work, prepare(ef), NAME, prepare(load()))


def module_of(library: ModuleType, name: str) -> ModuleType:
    """Import a module of today's package or of the release's, whichever is given."""
    return importlib.import_module(f".{name}", library.__name__)


@attrs.frozen
class ReleaseSearchPlayer:
    """The release's ``SearchPlayer`` as a player in today's games. It pickles."""

    level: str

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        """Pass the observation to the release as JSON data, and its moves as text."""
        player = load("players").SearchPlayer(self.level)
        moves = player(load().from_dict(ef.to_dict(observation)), rng)
        return [ef.Move.parse(str(move)) for move in moves]


def archive() -> bytes:
    """Return the release's package as a zip file."""
    command = ["git", "archive", "--format=zip", f"{COMMIT}:src/ebbeflut"]
    try:
        return subprocess.check_output(command, cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"comparing with {NAME} needs git, and a clone with commit {COMMIT}")


def unpack(zipped: bytes, folder: Path) -> None:
    """Put the package into a folder under its new name: all of it, or nothing."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as temporary:
        package = Path(temporary, PACKAGE)
        zipfile.ZipFile(io.BytesIO(zipped)).extractall(package)
        for path in package.rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            path.write_text(_OWN_NAME.sub(rf"\1{PACKAGE}", source), encoding="utf-8")
        package.rename(folder / PACKAGE)
