"""The literal types agree with what works at run time.

``nox -s typing`` runs mypy and pyright on ``docs/examples/checked_names.py``, which
shows that they refuse the wrong names and accept the right ones.
"""

from typing import get_args

import pytest

import ebbeflut as ef
from ebbeflut._engine.levels import LEVELS
from ebbeflut.players import Level, SearchPlayer
from ebbeflut.players._baselines import DEPTHS


def test_the_type_names_each_level_that_exists_weakest_first():
    assert get_args(Level) == SearchPlayer.LEVELS == (*DEPTHS, *LEVELS)


def test_a_wrong_name_is_still_refused_at_run_time():
    with pytest.raises(ef.InvalidValueError, match="or 'strong', not 'nromal'"):
        SearchPlayer("nromal")
    with pytest.raises(ef.InvalidValueError, match="'en' or 'de', not 'fr'"):
        ef.describe(ef.Outcome(1, 0), language="fr")
