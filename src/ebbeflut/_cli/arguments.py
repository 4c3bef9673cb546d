"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError
from ebbeflut._frontend.seating import COMPUTERS

_PLAYERS = f"{', '.join(COMPUTERS)}, or your own as module:name"


def side(text: str) -> ef.Side:
    try:
        return ef.Side.parse(text)
    except ef.NotationError as error:
        raise argparse.ArgumentTypeError(error) from None


def _within(
    kind: type[float], bounds: str, is_valid: Callable[[float], bool]
) -> Callable[[str], float]:
    # Argparse shows this function's name in its error: "invalid number value".
    def number(text: str) -> float:
        if not is_valid(value := kind(text)):
            raise argparse.ArgumentTypeError(f"must be {bounds}, not {text}")
        return value

    return number


_COUNT = _within(int, "at least 1", lambda n: n >= 1)
_PORT = _within(int, "from 0 to 65535", lambda n: 0 <= n <= 65535)
_PAUSE = _within(float, "from 0 to 60", lambda n: 0 <= n <= 60)
_LIMIT = _within(float, "over 0 and at most 1000000", lambda n: 0 < n <= 1_000_000)

_SHARED_FLAGS: dict[str, dict[str, Any]] = {
    "--game": {"type": _COUNT, "metavar": "N", "help": "which game, in a file of many"},
    "--seed": {"type": int, "metavar": "N", "help": "fix the deal (default: random)"},
    "--oversights": {"action": "store_true", "help": "allow oversights and challenges"},
    "--seat": {
        "type": side,
        "default": "ebbe",
        "help": "the side at the bottom of the board: ebbe (default) or flut",
    },
    "--language": {
        "choices": ("en", "de"),
        "default": "en",
        "help": "the language of written files (default: en)",
    },
    "--json": {"action": "store_true", "help": "print the result as JSON"},
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see '{self.prog} --help')", status=2)


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """Read the command line. ``function`` in the result names the code to run."""
    # Refuse abbreviated flags, since a flag added later could make them ambiguous.
    parser = _Parser(
        prog="ebbeflut", description="The card game Ebbe & Flut.", allow_abbrev=False
    )
    parser.add_argument(
        "--version", action="version", version=f"ebbeflut {ef.__version__}"
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, function, add_flags, summary in (
        ("play", "play:run", _play, "play against the computer or a person"),
        ("web", "web:run", _web, "play in the browser"),
        ("record", "record:run", _record, "enter a game as it is played on a table"),
        ("replay", "replay:run", _replay, "check a record and show it"),
        ("review", "review:run", _review, "find the luck and the mistakes in a game"),
        ("moves", "positions:moves", _moves, "list the legal moves of a position"),
        ("solve", "positions:solve", _solve, "work out an endgame exactly"),
        ("match", "match:run", _match, "let two computer players play each other"),
    ):
        command = commands.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        command.set_defaults(function=function)
        add_flags(command)
    return parser.parse_args(argv)


def _play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--opponent", metavar="PLAYER", help=f"human, {_PLAYERS} (default: normal)")
    add("--side", type=side, help="your side: ebbe (default) or flut")
    add_start = parser.add_mutually_exclusive_group().add_argument
    add_start("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    add_start("--position", metavar="TEXT", help="position text, with or without ?")
    add(
        "--delay",
        type=_PAUSE,
        default=0.8,
        metavar="SECONDS",
        help="the pause before each of the computer's moves (default: 0.8)",
    )
    _add_shared(parser, "--game", "--seed", "--oversights")


def _web(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="play on from this record")
    _add_shared(parser, "--game")
    add(
        "--port",
        type=_PORT,
        default=8325,
        metavar="N",
        help="0 for any that is free (default: %(default)s)",
    )
    add("--folder", type=Path, help="where to save games (default: your data folder)")
    add("--no-browser", action="store_true", help="only print the address")


def _record(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a new file, or a game to go on with")
    _add_shared(parser, "--oversights", "--seat")


def _replay(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a game record")
    add("--turn", type=int, metavar="N", help="stop after this turn")
    add("--boards", action="store_true", help="show the board after every turn")
    add_export = parser.add_mutually_exclusive_group().add_argument
    add_export(
        "--svg", metavar="OUT", help="write the position as SVG instead; - for stdout"
    )
    add_export("--html", metavar="OUT", help="write a page that steps through the game")
    add_export("--position", action="store_true", help="print the position text")
    _add_shared(parser, "--game", "--seat", "--language")


def _review(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a game record")
    add(
        "--effort",
        choices=("fast", "normal", "strong"),
        default="normal",
        help="how hard to search (default: normal)",
    )
    add("--workers", type=_COUNT, default=1, metavar="N", help="processes (default: 1)")
    add("--side", type=side, help="show only this side's turns, from its seat")
    add(
        "--turns",
        type=_COUNT,
        default=3,
        metavar="N",
        help="how many of the costliest turns to show (default: 3)",
    )
    add("--html", metavar="OUT", help="write a page with a chart; - for stdout")
    add("--comments", metavar="OUT", help="write the commented record; - for stdout")
    _add_shared(parser, "--game", "--json", "--language")


def _moves(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("position", nargs="+", metavar="POSITION", help="position text; - for stdin")
    _add_shared(parser, "--json")


def _solve(parser: argparse.ArgumentParser) -> None:
    _moves(parser)
    parser.add_argument(
        "--max-positions",
        type=_COUNT,
        default=2_000_000,
        metavar="N",
        help="give up after so many positions (default: %(default)s)",
    )


def _match(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("first", metavar="A", help=_PLAYERS)
    add("second", metavar="B", help="its opponent")
    add(
        "--games",
        type=_COUNT,
        default=20,
        metavar="N",
        help="an even number, unless the deals are fresh (default: 20)",
    )
    add("--workers", type=_COUNT, metavar="N", help="play in N separate processes")
    add("--records", type=Path, metavar="FOLDER", help="save each game there")
    add("--resume", action="store_true", help="play only the games not in FOLDER")
    add(
        "--timeout",
        type=_LIMIT,
        metavar="SECONDS",
        help="each player's own time for a game; a player that exceeds it loses",
    )
    add("--fresh-deals", action="store_true", help="a new deal for every game")
    _add_shared(parser, "--seed", "--oversights", "--json")


def _add_shared(parser: argparse.ArgumentParser, *flags: str) -> None:
    for flag in flags:
        parser.add_argument(flag, **_SHARED_FLAGS[flag])
