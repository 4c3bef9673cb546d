"""Names that a type checker can check: functions, levels, efforts, languages and keys.

Both mypy --strict and pyright report an ignore comment that is not needed. So this
file passes them only while they find each mistake in it, and no other.
"""

# pyright: reportUnnecessaryTypeIgnoreComment=true

import ebbeflut as ef
from ebbeflut.analysis import Effort, review
from ebbeflut.players import Level, SearchPlayer


def right(record: ef.Record, level: Level, effort: Effort, german: bool) -> None:
    """Pass literals, the library's own names, and annotated variables."""
    for each in SearchPlayer.LEVELS:
        SearchPlayer(each)
    SearchPlayer(SearchPlayer("easy").level)
    SearchPlayer(level)
    language: ef.Language = "de" if german else "en"
    ef.render_text(record, language=language)
    review(record, effort=effort).render_html(language="de")
    abs(review(record).to_dict()["turns"][0]["decisions"][0]["loss"])


def from_outside(text: str) -> SearchPlayer | None:
    """Narrow any text, such as a setting, to a level."""
    return SearchPlayer(text) if text in SearchPlayer.LEVELS else None


def wrong(record: ef.Record, result: ef.Outcome, error: ef.EbbeFlutError) -> None:
    """Make mistakes that would otherwise show only at run time."""
    ef.legal_mvoes(record.final_state)  # type: ignore[attr-defined]
    SearchPlayer("nromal")  # type: ignore[arg-type]
    review(record, effort="easy")  # type: ignore[arg-type]
    review(record).render_html(language="fr")  # type: ignore[arg-type]
    ef.describe(result, language="fr")  # type: ignore[arg-type]
    ef.describe_turn(record.steps(), language="fr")  # type: ignore[arg-type]
    ef.explain(error, language="fr")  # type: ignore[arg-type]
    ef.render_text(record, language="fr")  # type: ignore[arg-type]
    ef.render_svg(record, language="fr")  # type: ignore[arg-type]
    ef.render_html(record, language="fr")  # type: ignore[arg-type]
