"""An earlier release, taken from git's history and imported beside today's code.

Its package is renamed, so the two share no module, class or cache. Workers of a
process pool find it too, since they inherit ``sys.path``.
"""

import importlib
import io
import re
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import ModuleType

import attrs

import ebbeflut as ef

ROOT = Path(__file__).parents[2]

# This matches the package's name where it must be changed: in imports, in `__module__`,
# in the path of the data files, and in OpenSpiel's registry. In formats and seeds, the
# name must stay.
_OWN_NAME = re.compile(r'(from |import |__module__.*"|files\("|"python_)ebbeflut\b')


@cache
def load(commit: str, module: str = "") -> ModuleType:
    """Import the release at a commit, or one of its modules such as ``"players"``."""
    folder, package = ROOT / "build", "ebbeflut_" + re.sub(r"\W", "_", commit)
    if not (folder / package).exists():
        unpack(archive(commit), folder / package)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    return importlib.import_module(f".{module}", package)


def module_of(library: ModuleType, name: str) -> ModuleType:
    """Import a module of today's package or of the release's, whichever is given."""
    return importlib.import_module(f".{name}", library.__name__)


@attrs.frozen
class ReleaseSearchPlayer:
    """The release's ``SearchPlayer`` as a player in today's games. It pickles."""

    commit: str
    level: str

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        """Pass the observation to the release as JSON data, and its moves as text."""
        player = load(self.commit, "players").SearchPlayer(self.level)
        moves = player(load(self.commit).from_dict(ef.to_dict(observation)), rng)
        return [ef.Move.parse(str(move)) for move in moves]


def archive(commit: str) -> bytes:
    """Return the release's package as a zip file."""
    command = ["git", "archive", "--format=zip", f"{commit}:src/ebbeflut"]
    try:
        return subprocess.check_output(command, cwd=ROOT)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"this comparison needs git, and a clone with commit {commit}")


def unpack(zipped: bytes, target: Path) -> None:
    """Make ``target`` the package under that name: all of it, or nothing."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as temporary:
        package = Path(temporary, target.name)
        zipfile.ZipFile(io.BytesIO(zipped)).extractall(package)
        for path in package.rglob("*.py"):
            source = _OWN_NAME.sub(rf"\1{target.name}", path.read_text("utf-8"))
            path.write_text(source, encoding="utf-8")
        package.rename(target)
