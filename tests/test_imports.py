"""What importing loads, and what a missing extra says."""

import pickle
import re
import subprocess
import sys

import pytest

import ebbeflut as ef


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def loaded_by(module):
    code = f"import sys; old = set(sys.modules); import {module}"
    return python(code + "; print(*set(sys.modules) - old)").stdout.split()


@pytest.mark.parametrize(
    "module", ["ebbeflut; from ebbeflut import *", "ebbeflut.analysis"]
)
def test_only_attrs_is_needed(module):
    packages = {name.partition(".")[0] for name in loaded_by(module)}
    assert packages - sys.stdlib_module_names == {"ebbeflut", "attr", "attrs"}


def own_parts(modules):
    """Return our modules among these, with the core's as one."""
    names = {name.removeprefix("ebbeflut.") for name in modules if "ebbeflut." in name}
    return {"_core" if name.startswith("_core") else name for name in names}


def test_playing_a_game_loads_only_the_core():
    use = "ebbeflut as ef; ef.legal_moves(ef.apply_move(ef.new_game(), ef.Draw(1)))"
    assert own_parts(loaded_by(use)) == {"_core"}


def test_a_record_loads_neither_the_readers_nor_the_pictures():
    parts = own_parts(loaded_by("ebbeflut; ebbeflut.Record"))
    assert "_records.record" in parts
    assert not [part for part in parts if re.search("text|json|files|_render", part)]


def test_the_hypothesis_plugin_loads_only_the_types_that_it_registers():
    needed = own_parts(loaded_by("ebbeflut; ebbeflut.Record"))
    assert own_parts(loaded_by("hypothesis")) == needed | {"strategies", "_extras"}


def test_dir_has_each_public_name_before_it_is_loaded():
    names = python("import ebbeflut; print(*dir(ebbeflut))").stdout.split()
    assert {name for name in names if name[0] != "_"} == {*ef.__all__, "data"}


def test_a_star_import_gives_each_public_name():
    names = python("from ebbeflut import *; print(*dir())").stdout.split()
    assert {name for name in names if name[0] != "_"} == set(ef.__all__)


def test_the_types_of_the_json_data_need_no_import_of_their_own():
    run = python("import ebbeflut; print(ebbeflut.data.StateData.__name__)")
    assert run.stdout == "StateData\n"


def test_a_mistyped_name_is_an_error_with_a_suggestion():
    error = python("import ebbeflut; ebbeflut.parse_recrod").stderr
    assert "has no attribute 'parse_recrod'. Did you mean: 'parse_record'?" in error


def test_a_fresh_process_loads_a_pickled_record_and_its_errors():
    record = ef.parse_record("C4 z1 d2")
    with pytest.raises(ef.ReplayError) as illegal:
        record.play(ef.EndTurn())
    with pytest.raises(ef.RecordTextError) as in_text:
        ef.parse_record("1. Ebbe draw:1=C4 place:x3")
    for value in (record, illegal.value, in_text.value):
        run = python(f"import pickle; print(repr(pickle.loads({pickle.dumps(value)})))")
        assert run.stdout == f"{value!r}\n"


@pytest.mark.parametrize("use_jedi", [True, False])
def test_ipython_completes_a_name_that_is_not_loaded_yet(use_jedi):
    run = python(f"""
from IPython import InteractiveShell
from IPython.core.completer import provisionalcompleter

shell = InteractiveShell.instance()
shell.Completer.use_jedi = {use_jedi}
shell.run_cell("import ebbeflut as ef")
with provisionalcompleter():
    print(*(each.text for each in shell.Completer.completions("ef.render_h", 11)))
""")
    assert run.stdout.endswith("render_html\n")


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
