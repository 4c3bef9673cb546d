"""The plain rules of the porting kit, against which the library is tested."""

from pathlib import Path

import ebbeflut as ef
from docs.porting import plain_rules as rules

KIT = Path(rules.__file__).parent


def game_of(state):
    return rules.parse_position(ef.format_position(state))
