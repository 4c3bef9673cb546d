"""Shows types in the reference as users know them, not as Python spells them out."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

_LOGGER = logging.getLogger(__name__)
_MOVE = r"~?[\w.]*?\b{}"
_READABLE = {
    r"~?(typing\.)?SupportsIndex": "int",
    r"~?[\w.]*ndarray\[tuple\[[^]]*\], ~?[\w.]*dtype(\[[^]]*\])\]": (
        r"~numpy.typing.NDArray\1"
    ),
    r" \| ".join(
        map(_MOVE.format, ("Draw", "Place", "Push", "EndTurn", "Challenge"))
    ): "~ebbeflut.AnyMove",
    r"~?[\w.]*Callable\[\[~?[\w.]*Observation, ~?[\w.]*Random\], "
    r"~?[\w.]*Sequence\[~?[\w.]*Move\]\]": "~ebbeflut.players.Player",
    # These classes get no link to their own manuals, so show their packages.
    r"~?[\w.]*\bSearchStrategy\b": "hypothesis.strategies.SearchStrategy",
    r"~?[\w.]*spaces[\w.]*\.(Dict|Discrete)\b": r"gymnasium.spaces.\1",
    r"~?[\w.]*\bExecutor\b": "~concurrent.futures.Executor",
}
# Each type variable of the source, and how a signature declares it.
_TYPE_PARAMETERS = {"T": "T", "BoardPositionOrMove": "T: Board | Position | Move"}


def readable(text: str) -> str:
    """Replace each spelled-out type by its short name."""
    for pattern, name in _READABLE.items():
        text = re.sub(pattern, name, text)
    return text


def with_type_parameter(signature: str) -> str:
    """Declare a signature's type variable as Python 3.12 does: ``name[T](...)``."""
    for variable, declaration in _TYPE_PARAMETERS.items():
        renamed, count = re.subn(rf"~?[\w.]*\b{variable}\b", "T", signature)
        if count:
            return renamed.replace("(", f"[{declaration}](", 1)
    return signature


def _with_readable_types(directive: type[SphinxDirective]) -> type[SphinxDirective]:
    class Readable(directive):  # type: ignore[valid-type,misc]
        arguments: list[str]

        def run(self) -> list[nodes.Node]:
            signatures = map(readable, self.arguments[0].splitlines())
            self.arguments = ["\n".join(map(with_type_parameter, signatures))]
            if private := re.search(r"[( ](_\w+):", self.arguments[0]):
                message = "%s is private: spell out this signature without it"
                _LOGGER.warning(message, private[1], location=self.get_location())
            if self.arguments[0].endswith(".type"):
                # If the key `type` of a typed dict were indexed, links to the built-in
                # `type` would lead to it.
                self.options["no-index"] = None
            if "type" in self.options:
                self.options["type"] = readable(self.options["type"])
            return list(super().run())

    return Readable


def _describe_data(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Give the overview the text of a ``data`` entry, not the docstring of its type."""
    if what != "data":
        return
    entry = rf"\.\. data:: {name.rpartition('.')[2]}\n(?:   :.*\n)*\n((?:   .*\n)+)"
    for page in Path(app.srcdir, "reference").glob("*.rst"):
        if found := re.search(entry, page.read_text(encoding="utf-8")):
            lines[:] = [" ".join(found[1].split()), ""]


def setup(app: Sphinx) -> dict[str, Any]:
    """Wrap the directives that autodoc writes, and mend the overview."""
    domain = app.registry.domains["py"]
    for name in ("function", "class", "method", "property", "attribute"):
        directive = _with_readable_types(domain.directives[name])  # type: ignore[arg-type]
        app.add_directive_to_domain("py", name, directive, override=True)
    app.connect("autodoc-process-docstring", _describe_data)
    return {"parallel_read_safe": True}
