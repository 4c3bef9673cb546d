"""The ``board`` directive, which draws a diagram with the library's own renderer."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import ebbeflut as ef


class BoardDiagram(SphinxDirective):
    """Draws its argument, as ``Board.parse`` reads it, with the content as caption."""

    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = {"moves": str}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        """Return the figure. The build fails if one of its moves is illegal."""
        board = ef.Board.parse(self.arguments[0])
        state = ef.build_state(board, to_move=ef.Side.EBBE)
        moves = map(ef.Move.parse, self.options.get("moves", "").split())
        caption = " ".join(self.content)
        picture = ef.render_svg(
            board,
            mark_clashes=True,
            arrows=[ef.effect(state, move) for move in moves],
            title=caption,
            width=340,
        )
        image = nodes.raw(text=picture, format="html")
        return [nodes.figure("", image, nodes.caption(text=caption), align="center")]


def setup(app: Sphinx) -> dict[str, bool]:
    """Register the directive."""
    app.add_directive("board", BoardDiagram)
    return {"parallel_read_safe": True}
