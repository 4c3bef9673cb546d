"""All checks. Plain ``nox`` runs those that CI runs; ``nox --list`` names the rest."""

import shutil
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.reuse_venv = "yes"

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml("pyproject.toml")


def install(session: nox.Session, group: str) -> None:
    """Install the checkout with all its extras, and one dependency group."""
    extras = ",".join(PROJECT["project"]["optional-dependencies"])
    session.install(
        "-e", f".[{extras}]", *nox.project.dependency_groups(PROJECT, group)
    )


@nox.session
def lint(session: nox.Session) -> None:
    """Check style and formatting, and that imports keep to the layers."""
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session
def typing(session: nox.Session) -> None:
    """Run mypy --strict on the source."""
    install(session, "typing")
    session.run("mypy")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests and the README's examples, with branch coverage."""
    install(session, "tests")
    session.run("pytest", "--cov", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the docs into docs/_build/html, and run their examples."""
    install(session, "docs")
    for builder in ("html", "doctest"):
        output = f"docs/_build/{builder}"
        session.run("sphinx-build", "-WEq", "-b", builder, "docs", output)


@nox.session(reuse_venv=False)
def package(session: nox.Session) -> None:
    """Build the sdist and from it the wheel, and use that outside the checkout."""
    session.install(*nox.project.dependency_groups(PROJECT, "package"))
    elsewhere = Path(session.create_tmp()).resolve()
    shutil.rmtree(elsewhere)
    session.run("python", "-m", "build", "--outdir", str(elsewhere), silent=True)
    session.install(*map(str, elsewhere.glob("*.whl")))
    session.chdir(elsewhere)
    example = shutil.copy(ROOT / "docs/examples/random_game.py", elsewhere)
    session.run("python", example)
    tour = shutil.copy(ROOT / "docs/examples/commentary.py", elsewhere)
    strictest = ("--config-file=", "--strict", "--disallow-any-expr")
    session.run("mypy", *strictest, example, tour)


@nox.session(python=nox.project.python_versions(PROJECT), default=False)
def pythons(session: nox.Session) -> None:
    """Run the tests on each supported Python that is found."""
    install(session, "tests")
    session.run("pytest", "-q", *session.posargs)


@nox.session(default=False)
def benchmark(session: nox.Session) -> None:
    """Measure speed and memory."""
    install(session, "scripts")
    session.run("python", "scripts/benchmark.py", *session.posargs)
