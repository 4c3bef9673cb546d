import pytest
from hypothesis import HealthCheck, Phase, settings

import ebbeflut as ef
from tests.support.diagrams import Seat

# No test is timed, and the rare situations are picked by filters.
_PATIENT = {
    "deadline": None,
    "suppress_health_check": [HealthCheck.too_slow, HealthCheck.filter_too_much],
}
settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    phases=set(Phase) - {Phase.explain},  # It would trace every line in `find`.
    **_PATIENT,
)
settings.register_profile("long", max_examples=1000, derandomize=False, **_PATIENT)
settings.load_profile("quick")


@pytest.fixture(params=ef.Side, ids=str)
def seat(request):
    """Runs a test that is written for Ebbe once more, turned round for Flut."""
    return Seat(request.param)
