"""Sphinx settings."""

import doctest
import logging
import sys
from pathlib import Path

import ebbeflut

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "ebbeflut"
author = "The ebbeflut developers"
project_copyright = f"2026, {author}"
release = ebbeflut.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.doctest",
    "sphinx.ext.intersphinx",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "board_diagrams",
    "class_kinds",
    "readable_api",
]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"ebbeflut {release}"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
# With less space between its entries, the sidebar fits on a laptop's screen.
html_theme_options = {
    "light_css_variables": {"sidebar-item-spacing-vertical": "0.3rem"},
}
copybutton_exclude = ".linenos, .gp, .go"

add_module_names = False
python_use_unqualified_type_names = True
# This limit is high because Sphinx also counts the private module paths in a signature,
# although it does not show them.
python_maximum_signature_line_length = 160
toc_object_entries_show_parents = "hide"
autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}

autosummary_generate = False

# Links to Python's manual need its inventory: Debian's copy, or else the online one.
# Without either, the build goes on without those links.
_INVENTORIES = ("/usr/share/doc/python3/html/objects.inv", None)
intersphinx_mapping = {"python": ("https://docs.python.org/3", _INVENTORIES)}
intersphinx_timeout = 3
logging.getLogger("sphinx.sphinx.ext.intersphinx").setLevel(logging.ERROR)

# A reference to one of our own names must resolve. Other projects' names need not.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(abc|attrs|collections|concurrent|enum|os|pathlib|random|typing)\..*"),
    ("py:.*", "bool|bytes|dict|float|int|list|object|str|tuple|None|SupportsIndex"),
    ("py:.*", "Iterable|Iterator|Mapping|Sequence|Callable|Final|ClassVar|Random"),
    ("py:.*", r"(fractions\.)?Fraction"),
    ("py:.*", r"(gymnasium|hypothesis|numpy|np|spaces|st)\..*|NDArray"),
    ("py:.*", "(Type|Value|OS|Import)Error"),
    ("py:.*", "T"),  # The type parameter that `readable_api` declares.
]

doctest_global_setup = f"""
import sys
import ebbeflut as ef
sys.path.append({str(Path(__file__).parent / "examples")!r})
"""
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
