"""What importing loads, and what a missing extra says."""

import subprocess
import sys

import pytest


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def loaded_by(module):
    code = f"import sys; old = set(sys.modules); import {module}"
    return python(code + "; print(*set(sys.modules) - old)").stdout.split()


@pytest.mark.parametrize("module", ["ebbeflut", "ebbeflut.players"])
def test_only_attrs_is_needed(module):
    packages = {name.partition(".")[0] for name in loaded_by(module)}
    assert packages - sys.stdlib_module_names == {"ebbeflut", "attr", "attrs"}


def test_the_core_loads_none_of_the_upper_layers():
    parts = {
        name.split(".")[1]
        for name in loaded_by("ebbeflut")
        if name.startswith("ebbeflut.")
    }
    assert parts == {"_core", "_records", "_render", "data"}


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("strategies", "hypothesis", "hypothesis"),
        ("adapters.encoding", "numpy", "numpy"),
        ("adapters.pettingzoo", "numpy", "pettingzoo"),
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
    ],
)
def test_a_missing_extra_says_what_to_install(module, package, extra):
    error = python(
        f"import sys; sys.modules[{package!r}] = None; import ebbeflut.{module}"
    ).stderr
    assert error.endswith(f'needs {package}: pip install "ebbeflut[{extra}]"\n')


def test_the_command_line_without_its_extra():
    run = python(
        "import sys; sys.modules['rich'] = None; from ebbeflut._cli import main; "
        "sys.exit(main(['play']))"
    )
    message = (
        'ebbeflut: this part of ebbeflut needs rich: pip install "ebbeflut[cli]"\n'
    )
    assert (run.returncode, run.stderr) == (1, message)
