"""The tags and comments of a record."""

import re
from collections.abc import Mapping

from ebbeflut._core.checks import require, require_all, require_int, wrong_type
from ebbeflut._records.frozen_map import FrozenMap

NO_TAGS: Mapping[str, str] = FrozenMap({})
NO_COMMENTS: Mapping[int, str] = FrozenMap({})


def frozen_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    """Check and freeze a record's tags."""
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a mapping of text to text", tags)
    require_all("the tags' names", tags, str)
    require_all("the tags' values", tags.values(), str)
    return FrozenMap(tags)


def frozen_comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    """Check, tidy and freeze a record's comments."""
    if not isinstance(comments, Mapping):
        raise wrong_type("comments", "a mapping of move counts to text", comments)
    tidy = {}
    for count, text in comments.items():
        lines = [
            re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line).strip()
            for line in require("a comment", text, str).splitlines()
        ]
        tidy[require_int("a comment's move count", count, 0)] = "\n".join(lines).strip()
    return FrozenMap({count: text for count, text in sorted(tidy.items()) if text})


def comments_up_to(comments: Mapping[int, str], count: int) -> Mapping[int, str]:
    """Return the comments that follow no more than ``count`` moves."""
    return FrozenMap({n: text for n, text in comments.items() if n <= count})
