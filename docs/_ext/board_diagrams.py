"""The directives ``board`` and ``game``, which use the library's own renderers."""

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


class GameViewer(SphinxDirective):
    """Shows the record in a file, or one of its turns, in the viewer."""

    required_arguments = 1
    option_spec = {"turn": int}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        """Return the viewer."""
        _, path = self.env.relfn2path(self.arguments[0])
        self.env.note_dependency(path)
        record = ef.read_record(path)
        if "turn" in self.options:
            steps = [s for s in record.steps() if s.turn == self.options["turn"]]
            record = ef.Record.from_state(steps[0].before, [s.move for s in steps])
        return [nodes.raw(text=ef.render_html(record, fragment=True), format="html")]


def setup(app: Sphinx) -> dict[str, bool]:
    """Register the directives."""
    app.add_directive("board", BoardDiagram)
    app.add_directive("game", GameViewer)
    return {"parallel_read_safe": True}
