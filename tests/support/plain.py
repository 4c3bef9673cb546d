"""The plain rules of the porting kit, against which the library is tested."""

from pathlib import Path

from docs.porting import plain_rules as rules

__all__ = ["KIT", "rules"]

KIT = Path(rules.__file__).parent
