"""``ebbeflut play``: setting a game up, and leaving it."""

import os
import secrets
import shlex
import signal
import subprocess
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import attrs

import ebbeflut as ef
from ebbeflut._cli.dialogue import Dialogue
from ebbeflut._cli.mistakes import MistakeError, explain, printable
from ebbeflut._cli.roster import NamedPlayer
from ebbeflut._cli.saving import SaveFile, load, with_real_piles
from ebbeflut._cli.screen import open_console
from ebbeflut._cli.seating import HUMAN, Seating


def run(options: Namespace) -> int:
    """Play a game, and save it when the user leaves."""
    record = _first_record(options)
    seating = Seating.from_tags(record.tags).with_flags(options.side, options.opponent)
    record = attrs.evolve(record, tags=seating.written_into(record.tags))
    computers = {}
    if seating.opponent != HUMAN:
        computers[seating.side.opponent] = NamedPlayer(seating.opponent)

    save_file = SaveFile(options.resume)
    dialogue = Dialogue(record, computers, open_console(), save_file, options.delay)
    print(printable(str(seating)))
    try:
        with _hanging_up_as_ctrl_c():
            dialogue.play()
    finally:
        # A finished game makes no file unasked, but one that it has gets the ending.
        is_over = dialogue.record.final_state.is_over
        is_stored = dialogue.record == (save_file.last_saved or record)
        if not is_over or (save_file.path and not is_stored):
            _save(dialogue.record, save_file, seating)
    return 0


def _first_record(options: Namespace) -> ef.Record:
    if options.resume is None:
        seed = secrets.randbits(128) if options.seed is None else options.seed
        return ef.Record(ef.Deal.from_seed(seed), [], ef.Rules(options.oversights))
    if options.seed is not None or options.oversights:
        raise MistakeError(
            "a resumed game has its own cards and rules; drop --seed and --oversights"
        )
    return with_real_piles(load(options.resume))


@contextmanager
def _hanging_up_as_ctrl_c() -> Iterator[None]:
    """Let the game be saved when the terminal is closed, or the process told to end."""
    numbers = [s for s in signal.Signals if s.name in ("SIGHUP", "SIGTERM")]
    before = [signal.signal(number, signal.default_int_handler) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _save(record: ef.Record, save_file: SaveFile, seating: Seating) -> None:
    earlier = save_file.path
    try:
        path = save_file.save(record)
    except OSError as error:
        print(ef.format_record(record))
        raise MistakeError(
            f"cannot save the game, so it is printed above: {explain(error)}"
        ) from None
    print()
    if earlier not in (None, path):
        print(printable(f"{earlier} is kept, since it differs from this game."))
    if record.final_state.is_over:
        print(printable(f"Saved as {path}."))
        return
    name = f"./{path}" if str(path).startswith("-") else str(path)
    words = ["ebbeflut", "play", "--resume", name]
    if Seating.from_tags(record.tags) != seating:
        words += ["--side", seating.side.value, "--opponent", seating.opponent]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print(printable(f"Saved. To go on: {join(words)}"))
