"""``ebbeflut play``: setting a game up, and leaving it."""

import os
import shlex
import subprocess
from argparse import Namespace
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli.dialogue import Dialogue
from ebbeflut._cli.mistakes import MistakeError, explain, printable
from ebbeflut._cli.roster import NamedPlayer
from ebbeflut._cli.saving import SaveFile, within_size_limit
from ebbeflut._cli.screen import open_console
from ebbeflut._cli.seating import HUMAN, Seating
from ebbeflut._cli.signals import interruptible, uninterrupted
from ebbeflut._cli.starting import first_record


def run(options: Namespace) -> int:
    """Play a game, and save it however the user leaves."""
    record = first_record(options)
    seating = Seating.from_tags(record.tags).with_flags(options.side, options.opponent)
    record = attrs.evolve(record, tags=seating.written_into(record.tags))
    computers = {}
    if seating.opponent != HUMAN:
        computers[seating.side.opponent] = NamedPlayer(seating.opponent)

    save_file = SaveFile(options.resume)
    dialogue = Dialogue(record, computers, open_console(), save_file, options.delay)
    print(printable(str(seating)))
    with uninterrupted():
        try:
            with interruptible():
                dialogue.play()
        finally:
            last = dialogue.record
            # A finished game that is where the user has put it needs no word.
            is_stored = save_file.is_wanted and last == (save_file.last_saved or record)
            if not (is_stored and last.final_state.is_over):
                path = _save(last, save_file)
                _say_where(last, path, options.resume, seating)
    return 0


def _save(record: ef.Record, save_file: SaveFile) -> Path:
    try:
        return save_file.save(record)
    except OSError as error:
        for line in ef.format_record(within_size_limit(record)).splitlines():
            print(printable(line))
        raise MistakeError(
            f"cannot save the game, so it is printed above: {explain(error)}"
        ) from None


def _say_where(
    record: ef.Record, path: Path, resumed: Path | None, seating: Seating
) -> None:
    print()
    saved = within_size_limit(record)
    if resumed not in (None, path):
        print(printable(f"{resumed} is kept; this game is in another file."))
    if saved is not record:
        print("Tags or comments are left out there, to stay within the size limit.")
    if record.final_state.is_over:
        print(printable(f"Saved as {path}."), flush=True)
        return
    name = f"./{path}" if str(path).startswith("-") else str(path)
    words = ["ebbeflut", "play", "--resume", name]
    if Seating.from_tags(saved.tags) != seating:
        words += ["--side", seating.side.value, "--opponent", seating.opponent]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print(printable(f"Saved. To go on: {join(words)}"), flush=True)
