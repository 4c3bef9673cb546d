"""All checks. Plain ``nox`` runs those that CI runs; ``nox --list`` names the rest."""

import os
import shutil
from itertools import chain
from pathlib import Path

import nox

nox.needs_version = ">=2026.10.20"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.reuse_venv = "yes"
nox.options.parallel = os.cpu_count()
# Let Python cache bytecode. uv installs none, so with this variable set, each process
# would compile its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml("pyproject.toml")
EXTRAS = PROJECT["project"]["optional-dependencies"]
# With work stealing, the few long tests do not queue up on one core.
ON_ALL_CORES = ("--numprocesses=auto", "--dist=worksteal")


def group(name: str) -> tuple[str, ...]:
    """Return the requirements of a dependency group."""
    return nox.project.dependency_groups(PROJECT, name)


def install(session: nox.Session, *requirements: str) -> None:
    """Install the checkout with all its extras, and what else a session needs."""
    session.install("-e", f".[{','.join(EXTRAS)}]", *requirements)


@nox.session(allow_parallel=True)
def lint(session: nox.Session) -> None:
    """Check style and formatting, and that imports keep to the layers."""
    session.install("-e", ".", *group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache", "--no-logo")


@nox.session(allow_parallel=True, venv_backend="none")
def javascript(session: nox.Session) -> None:
    """Check the scripts' types and style, and the CSS; ``-- fix`` formats them."""
    if not (shutil.which("npm") or os.environ.get("EBBEFLUT_NO_SKIPS")):
        session.skip("checking the JavaScript needs Node.js and npm")
    session.chdir(".js")
    session.run("npm", "install", "--silent")
    session.run("npm", "run", "--silent", *(session.posargs or ["check"]))


@nox.session(allow_parallel=True)
def typing(session: nox.Session) -> None:
    """Run mypy --strict on the source, and pyright on the API and the examples."""
    install(session, *group("typing"))
    session.run("mypy")
    # Do not look for a newer pyright.
    session.env["PYRIGHT_PYTHON_IGNORE_WARNINGS"] = "1"
    # This fails unless every public name has a known type.
    session.run("pyright", "--verifytypes", "ebbeflut", "--ignoreexternal", silent=True)
    session.run("pyright", "--warnings", "docs/examples", "docs/porting")


@nox.session(allow_parallel=True)
def docs(session: nox.Session) -> None:
    """Build the docs into docs/_build/html, and run their examples."""
    install(session, *group("docs"))
    build = ("sphinx-build", "-Wq", "--doctree-dir=docs/_build/doctrees", "docs")
    # Sphinx warns only about pages that it reads, so make the first build read all.
    session.run(*build, "docs/_build/html", "--builder=html", "--fresh-env")
    session.run(*build, "docs/_build/doctest", "--builder=doctest")


@nox.session(allow_parallel=True, reuse_venv=False)
def package(session: nox.Session) -> None:
    """Build the sdist and from it the wheel, and use that outside the checkout."""
    session.install(*group("package"))
    elsewhere = Path(session.create_tmp()).resolve()
    shutil.rmtree(elsewhere)
    build = ("python", "-m", "build", "--no-isolation", f"--outdir={elsewhere}")
    session.run(*build, silent=True)
    (wheel,) = elsewhere.glob("*.whl")
    cache = session.cache_dir.resolve() / "mypy"
    session.chdir(elsewhere)
    example, tour, loop = (
        shutil.copy(ROOT / f"docs/examples/{name}.py", elsewhere)
        for name in ("random_game", "commentary", "pettingzoo_loop")
    )
    session.install(str(wheel))
    session.run("python", example, silent=True)
    session.install(f"{wheel}[pettingzoo]")
    session.run("python", loop, silent=True)
    mypy = ("mypy", "--config-file=", "--strict")
    session.run(
        *mypy, f"--cache-dir={cache}/core", "--disallow-any-expr", example, tour
    )
    # Allow Any in this example, since NumPy's and Gymnasium's own types contain it.
    session.run(*mypy, f"--cache-dir={cache}/extras", loop)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests and the README's examples, with branch coverage."""
    install(session, *group("tests"))
    # The filter in pyproject.toml is not enough for this warning, which is issued
    # before pytest reads that file.
    session.env["PYTHONWARNINGS"] = "ignore:Unable to activate pytest branch coverage"
    figures = Path(session.create_tmp(), "coverage.json")
    slipcover = ("python", "-m", "slipcover", "--format=json", f"--out={figures}")
    # If SlipCover 1.1 checks the threshold in the same run, it leaves out the coverage
    # of the workers. So measure first, and check afterwards.
    pytest = ("-m", "pytest", *ON_ALL_CORES, *session.posargs)
    session.run(*slipcover, "--fail-under=0", *pytest)
    session.run(*slipcover, "--merge", str(figures))


@nox.session(python=nox.project.python_versions(PROJECT), default=False)
def pythons(session: nox.Session) -> None:
    """Run the tests on each supported Python that is found."""
    install(session, *group("tests"))
    session.run("pytest", "-q", *ON_ALL_CORES, *session.posargs)


@nox.session(python=nox.project.python_versions(PROJECT)[0], default=False)
def lowest(session: nox.Session) -> None:
    """Run the tests with the oldest release of each dependency that we allow."""
    declared = chain(PROJECT["project"]["dependencies"], *EXTRAS.values())
    oldest = [requirement.replace(">=", "==") for requirement in declared]
    # The newest pyarrow, which the tests use, does not load with our oldest NumPy.
    install(session, *group("tests"), *oldest, "pyarrow<20")
    session.run("pytest", "-q", *ON_ALL_CORES, *session.posargs)


@nox.session(default=False)
def benchmark(session: nox.Session) -> None:
    """Measure speed and memory; name topics after ``--`` to measure only those."""
    install(session, *group("scripts"))
    session.run("python", "scripts/benchmark.py", *session.posargs)
