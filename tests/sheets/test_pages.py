"""Every problem on the page: nothing runs off it, and names come out as they were typed."""

import html
import re

import pytest
from markdown_it import MarkdownIt
from sheets.exercises import AWKWARD_STATES, EVERY_PROBLEM, sheet_of

from hmmcheck.documents import render, tree


def both(name):
    """A problem's paper and solutions as one document, which halves the runs of pdflatex."""
    return tree.Document(name, [*sheet_of(name, False).blocks, *sheet_of(name).blocks])


@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
@pytest.mark.parametrize("name", EVERY_PROBLEM)
def test_every_word_is_inside_the_margins(printed, name, suffix):
    found = printed(both(name), suffix, "-bbox")
    boxes = [tuple(map(float, box)) for box in re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)"', found)]
    assert len(boxes) > 100
    assert [box for box in boxes if not (box[0] > 71 and box[2] < 541 and 50 < box[1] < 765)] == []


@pytest.mark.parametrize("name", ["recitation7", "seven-states", "40-digits", "long-names"])
def test_solutions_fit_a_phone_and_need_no_scrolling_on_a_laptop(visit, name):
    page = visit(sheet_of(name))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 900, "height": 700})
    hidden = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent)"
    assert page.eval_on_selector_all(".scroll, .display", hidden) == []


@pytest.mark.parametrize("suffix", [".pdf", ".tex", ".html", ".md"])
def test_awkward_names_stay_text(printed, suffix):
    document = sheet_of("awkward-names", questions=["path"])
    if suffix in (".pdf", ".tex"):
        text = printed(document, suffix)
    else:
        source = render(document, suffix).decode()
        markup = MarkdownIt().enable("table").render(source) if suffix == ".md" else source
        assert "<s>" not in markup
        text = html.unescape(re.sub("<[^>]*>", "", markup))
    assert [name for name in AWKWARD_STATES if text.count(name) < 3] == []
