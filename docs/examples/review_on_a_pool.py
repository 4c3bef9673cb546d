"""Review the game in a file on two processes, and write it as a page."""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import ebbeflut as ef
from ebbeflut.analysis import review

if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        result = review(ef.read_record(sys.argv[1]), executor=pool, progress=print)
    Path("review.html").write_text(result.render_html(), encoding="utf-8")
