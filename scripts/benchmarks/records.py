"""Checking and reading whole games."""

from collections.abc import Iterator
from functools import reduce

import ebbeflut as ef
from benchmarks.comparing import Comparison, repeat
from benchmarks.games import random_records


def measurements() -> Iterator[Comparison]:
    """Yield what this topic measures."""
    records = random_records(40)
    texts = [ef.format_record(record) for record in records]
    replay = repeat(
        lambda r: reduce(ef.apply_move, r.moves, ef.new_game(deal=r.deal)), records
    )
    for work, workload in {
        "Games checked by ``Record``": repeat(
            lambda r: ef.Record(r.deal, r.moves), records
        ),
        "Games read by ``parse_record``": repeat(ef.parse_record, texts),
    }.items():
        yield Comparison(work, workload, "a loop of ``apply_move``", replay)
