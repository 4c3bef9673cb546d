"""Fit the chances of ``evaluate``, and measure how well they and reviews hold.

Run both ``python scripts/calibrate.py chances`` and ``python scripts/calibrate.py
reviews`` when the search or its weights have changed. The first writes
``analysis/calibration.json``. Each writes figures that the guide includes.
"""

import argparse
import json
from pathlib import Path

from calibrating import chances, reviews

ROOT = Path(__file__).parent.parent
CALIBRATION = "src/ebbeflut/analysis/calibration.json"
DEFAULT_GAMES = {"chances": 500, "reviews": 4}


def main() -> None:
    """Play the games in this process, and print and write the results."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=DEFAULT_GAMES)
    parser.add_argument("--games", type=int, help="how many; for reviews, of each pair")
    parser.add_argument("--effort", default="normal")
    parser.add_argument(
        "--root", type=Path, default=ROOT, help="the folder to write in"
    )
    options = parser.parse_args()
    games = DEFAULT_GAMES[options.what] if options.games is None else options.games
    if games < 2:
        parser.error("--games must be at least 2")

    if options.what == "chances":
        calibration, report = chances.fit_and_check(games, options.effort)
        write(options.root / CALIBRATION, json.dumps(calibration._asdict()) + "\n")
    else:
        report = reviews.measure(games, options.effort)
    write(options.root / f"docs/figures/{options.what}.txt", report)


def write(path: Path, text: str) -> None:
    """Write a file, and show it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    print(f"{path}:\n{text}")


if __name__ == "__main__":
    main()
