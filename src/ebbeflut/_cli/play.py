"""``ebbeflut play``: setting a game up, and leaving it."""

import os
import secrets
import shlex
import subprocess
from argparse import Namespace

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import INTERRUPTED, MistakeError, explain, printable
from ebbeflut._cli.roster import BUILT_IN, NamedPlayer
from ebbeflut._cli.saving import SaveFile, load, with_real_piles
from ebbeflut._cli.screen import open_console
from ebbeflut._cli.table import Table

_HUMAN = "human"


def run(options: Namespace) -> int:
    """Play a game, and save it if it is left unfinished."""
    record = _first_record(options)
    side, opponent = _seating(options, record)
    computer = None if opponent.lower() == _HUMAN else NamedPlayer(opponent)
    # Names that a file gives its players are kept.
    seats = {str(side): _HUMAN, str(side.opponent): opponent}
    own_tags = {
        name: text for name, text in record.tags.items() if not _is_ours(name, text)
    }
    record = attrs.evolve(record, tags=dict(sorted(seats.items())) | own_tags)

    console, save_file = open_console(), SaveFile(options.resume)
    computers = {} if computer is None else {side.opponent: computer}
    table = Table(record, computers, console, save_file, options.delay)
    try:
        table.play()
    except KeyboardInterrupt:
        console.print()
        return INTERRUPTED
    finally:
        if not table.record.final_state.is_over:
            is_in_tags = _seating(Namespace(side=None, opponent=None), record) == (
                side,
                opponent,
            )
            flags = [] if is_in_tags else ["--side", side.value, "--opponent", opponent]
            _save_and_say_how_to_resume(table.record, save_file, flags)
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


def _is_ours(name: str, text: str) -> bool:
    return name in map(str, ef.Side) and (text == _HUMAN or text in BUILT_IN)


def _seating(options: Namespace, record: ef.Record) -> tuple[ef.Side, str]:
    """Return the user's side and its opponent: by the flags, or else by the tags."""
    names = {side: record.tags.get(str(side), "") for side in ef.Side}
    fluts_game = names[ef.Side.FLUT] == _HUMAN != names[ef.Side.EBBE]
    side = options.side or (ef.Side.FLUT if fluts_game else ef.Side.EBBE)
    # Only built-in names count: a file must never make us import a module.
    known = [name for name in names.values() if name in BUILT_IN]
    default = _HUMAN if set(names.values()) == {_HUMAN} else [*known, "normal"][0]
    return side, options.opponent or default


def _save_and_say_how_to_resume(
    record: ef.Record, save_file: SaveFile, flags: list[str]
) -> None:
    try:
        path = save_file.save(record)
    except OSError as error:
        print(ef.format_record(record))
        raise MistakeError(
            f"cannot save the game, so it is printed above: {explain(error)}"
        ) from None
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join(["ebbeflut", "play", "--resume", str(path), *flags])
    print(f"Saved. To go on: {printable(command)}")
