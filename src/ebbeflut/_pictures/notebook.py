"""The short rich form of a plan."""

from ebbeflut._pictures.markup import html_element
from ebbeflut._pictures.svg import render_svg
from ebbeflut._plans.plans import Plan


def plan_html(plan: Plan) -> str:
    """Show where a plan leads, with its moves as numbered arrows and as text."""
    picture = render_svg(plan.observation, arrows=plan, width=300)
    moves = html_element("code", str(plan) or "no moves")
    caption = html_element("div", f"After {moves}", style="max-width: 60em")
    return html_element("div", picture + caption)
