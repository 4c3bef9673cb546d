"""Adds to the reference what autodoc leaves out: kinds of class, and inheritance."""

import enum
from pkgutil import resolve_name
from typing import Any, is_typeddict

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

import ebbeflut as ef


def _label(app: Sphinx, domain: str, objtype: str, content: nodes.Element) -> None:
    """Replace the word "class" in the heading of an enum or a typed dict."""
    if (domain, objtype) != ("py", "class"):
        return
    heading = next(content.parent.findall(addnodes.desc_signature))
    kind = resolve_name(f"{heading['module']}:{heading['fullname']}")
    if issubclass(kind, enum.Enum) or is_typeddict(kind):
        keyword = next(heading.findall(addnodes.desc_sig_keyword))
        keyword[:] = [nodes.Text("TypedDict" if is_typeddict(kind) else "enum")]


def _enum_note(kind: type[enum.Enum]) -> str:
    name, first = kind.__name__, next(iter(kind))
    return (
        f"This is an :class:`enum.Enum`. ``list({name})`` gives its {len(kind)} members"
        f' in order, and ``{name}("{first.value}")`` looks one up by its ``value``.'
    )


def _inherited_note(base: type) -> str:
    names = [name for name in vars(base) if not name.startswith("_")]
    links = [f":py:obj:`~ebbeflut.{base.__name__}.{name}`" for name in sorted(names)]
    return f":Inherits from {base.__name__}: {', '.join(links)}"


def _add_notes(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    if what != "class" or not isinstance(obj, type):
        return
    if issubclass(obj, enum.Enum):
        lines += ["", _enum_note(obj), ""]
    elif obj.__base__ is ef.Position:
        lines += ["", _inherited_note(ef.Position), ""]


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the hooks."""
    app.connect("object-description-transform", _label)
    app.connect("autodoc-process-docstring", _add_notes)
    return {"parallel_read_safe": True}
