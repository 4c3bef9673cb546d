"""Where a game in the terminal starts: a deal, a position or a saved game."""

import secrets
from argparse import Namespace
from random import Random

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.saving import load


def first_record(options: Namespace) -> ef.Record:
    """Return the game that the flags of ``play`` ask for, with real piles."""
    if options.resume is None and options.position is None:
        seed = secrets.randbits(128) if options.seed is None else options.seed
        return ef.Record(ef.Deal.from_seed(seed), [], ef.Rules(options.oversights))
    if options.seed is not None or options.oversights:
        source = "a position" if options.resume is None else "a resumed game"
        raise MistakeError(
            f"{source} has its own cards and rules; drop --seed and --oversights"
        )
    if options.resume is None:
        return ef.Record.from_state(ef.parse_position(options.position))
    return _with_real_piles(load(options.resume))


def _with_real_piles(record: ef.Record) -> ef.Record:
    """Shuffle the undrawn cards if their order is only made up."""
    if record.deal_is_known:
        return record
    shuffled = ef.sample_state(ef.observe(record.final_state), Random())

    def piles(
        side: ef.Side, dealt: tuple[tuple[ef.Card, ...], ...]
    ) -> list[tuple[ef.Card, ...]]:
        rests = [shuffled.pile(side, number) for number in range(1, 6)]
        return [
            pile[: len(pile) - len(rest)] + rest
            for pile, rest in zip(dealt, rests, strict=True)
        ]

    deal = ef.Deal(*map(piles, ef.Side, (record.deal.ebbe, record.deal.flut)))
    return attrs.evolve(record, deal=deal)
