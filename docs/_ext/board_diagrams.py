"""The ``board`` directive."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import ebbeflut as ef


class BoardDiagram(SphinxDirective):
    """Draws the board given as the argument, above the content as its caption."""

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = {"moves": str}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        """Return the figure."""
        board = ef.Board.parse("".join(self.arguments))
        rows = [
            f"{row}  "
            + "  ".join(str(board.top(s) or ". ") for s in ef.Square if s.row == row)
            for row in (5, 4, 3, 2, 1)
        ]
        picture = nodes.literal_block(
            text="\n".join(["   v   w   x   y   z", *rows]), language="text"
        )
        return [picture, *self.parse_content_to_nodes()]


def setup(app: Sphinx) -> dict[str, bool]:
    """Register the directive."""
    app.add_directive("board", BoardDiagram)
    return {"parallel_read_safe": True}
