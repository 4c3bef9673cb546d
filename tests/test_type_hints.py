"""Validators and documentation tools read annotations with `typing.get_type_hints`."""

import inspect
import subprocess
import sys
from typing import get_type_hints

import pytest

import ebbeflut as ef
from tests.test_reference import PUBLIC, methods_of


def annotated():
    """Yield each public function, class, constructor and method with its name."""
    for name, value in PUBLIC.items():
        if inspect.isfunction(value):
            yield name, value
        elif inspect.isclass(value):
            yield name, value
            yield f"{name}.__init__", value.__init__
            yield f"{name}.__new__", value.__new__
            yield from methods_of(name, value)


def test_the_annotations_of_all_public_names_resolve():
    failures = {}
    for name, value in annotated():
        try:
            get_type_hints(value)
        except NameError as error:
            failures[name] = str(error)
    assert failures == {}


def test_they_resolve_to_the_public_classes():
    assert get_type_hints(ef.ReplayError.__init__)["record"] is ef.Record
    assert get_type_hints(ef.GameState.__init__)["board"] is ef.Board


@pytest.mark.parametrize("name", ["RecordError", "RecordTextError", "ReplayError"])
def test_an_error_resolves_before_other_names_are_loaded(name):
    """Errors claim the package as their module, where a name may not be loaded yet."""
    code = f"""
from typing import get_type_hints
from ebbeflut import {name}
get_type_hints({name}), get_type_hints({name}.__init__)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
