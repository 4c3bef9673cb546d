"""A notebook's output in a browser, inserted as Jupyter inserts it."""

import pytest
from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import expect

from tests.web.support import game_until

# A trusted output's scripts are run, and an untrusted one's are not.
TRUSTED = """html =>
    document.body.append(document.createRange().createContextualFragment(html))"""
UNTRUSTED = "html => document.body.insertAdjacentHTML('beforeend', html)"


@pytest.fixture
def notebook(visit, tmp_path):
    (path := tmp_path / "notebook.html").write_text("<!doctype html><body>")
    return visit(path.as_uri())


def html_of(value):
    return DisplayFormatter().format(value)[0]["text/html"]


def test_each_trusted_record_becomes_a_viewer(notebook):
    for length in (4, 6):
        notebook.evaluate(TRUSTED, html_of(game_until(length)))
    expect(notebook.locator(".ef-ready")).to_have_count(2)
    expect(notebook.locator("ebbeflut-output")).to_have_count(0)
    sliders = notebook.locator(".ef-ready input[type=range]").all()
    assert [slider.get_attribute("max") for slider in sliders] == ["4", "6"]


def test_an_untrusted_record_stays_a_short_text(notebook):
    record = game_until(40)
    notebook.evaluate(UNTRUSTED, html_of(record))
    expect(notebook.locator("pre")).to_contain_text(str(record.final_state))
    assert notebook.locator("body").bounding_box()["height"] < 300
