"""The viewer's buttons and slider."""

from ebbeflut._pictures.markup import element, html_element, start_tag
from ebbeflut._wording.phrases import say

# The second shape of "play" is shown while it plays.
_ICONS = {
    "first": ["M2 2h2v12H2zM14 2v12L5 8z"],
    "backTurn": ["M8 3v10L1 8zM15 3v10L8 8z"],
    "back": ["M10 2l1.5 1.5L7 8l4.5 4.5L10 14L4 8z"],
    "play": ["M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z"],
    "next": ["M6 2L4.5 3.5L9 8l-4.5 4.5L6 14l6-6z"],
    "nextTurn": ["M1 3v10l7-5zM8 3v10l7-5z"],
    "last": ["M12 2h2v12h-2zM2 2v12l9-6z"],
}
_SPEEDS = (1, 2, 4)


def controls(last_moment: int, language: str) -> str:
    """Write the controls for a game of so many moves."""
    buttons = "".join(_button(action, language) for action in _ICONS)
    options = "".join(html_element("option", f"{n}&times;", value=n) for n in _SPEEDS)
    speed = html_element("select", options, aria_label=say(language, "viewer.speed"))
    slider = start_tag(
        "input",
        type="range",
        min=0,
        max=last_moment,
        value=0,
        aria_label=say(language, "viewer.move"),
    )
    parts = [
        buttons,
        speed,
        html_element("label", slider + html_element("output", aria_live="off")),
        html_element("div", role="status"),
    ]
    return html_element("div", "".join(parts), class_="ef-controls")


def _button(action: str, language: str) -> str:
    paths = "".join(element("path", d=shape) for shape in _ICONS[action])
    icon = element("svg", paths, viewBox="0 0 16 16", aria_hidden="true")
    name = say(language, f"viewer.{action}")
    state = {"aria_pressed": "false"} if action == "play" else {}
    return html_element(
        "button",
        icon,
        type="button",
        data_action=action,
        title=name,
        aria_label=name,
        **state,
    )
