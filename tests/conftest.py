import pytest
from hypothesis import HealthCheck, Phase, settings

import ebbeflut as ef
from tests.support.diagrams import Seat

_UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    phases=set(Phase) - {Phase.explain},  # It would trace every line in `find`.
    **_UNTIMED,
)
settings.register_profile("long", max_examples=1000, derandomize=False, **_UNTIMED)
settings.load_profile("quick")


@pytest.fixture(params=ef.Side, ids=str)
def seat(request):
    """Runs a test that is written for Ebbe once more, turned round for Flut."""
    return Seat(request.param)
