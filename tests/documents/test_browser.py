import pytest
from documents.samples import SAMPLES, paper

from hmmcheck.documents import maths as m
from hmmcheck.documents import tree


def test_a_paper_is_filled_in_and_saved_by_keyboard(visit):
    page = visit(paper())
    for typed in ["00429", "3/40", " 0.2667 ", "", "", "", "α < 1", "1/2"]:
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    for key in ["Tab", "ArrowDown", "Tab"]:
        page.keyboard.press(key)
    page.keyboard.type("They avoid\nunderflow.")
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "answers-00429.txt"
    assert download.value.path().read_text(encoding="utf-8").splitlines() == [
        "student = 00429",
        "alpha_1(C) = 3/40",
        "alpha_1(D) = 0.2667",
        "alpha_2(C) =",
        "alpha_2(D) =",
        "alpha_3(C) =",
        "alpha_3(D) = α < 1",
        'emission(PRP$,"<s>") = 1/2',
        "cost = b",
        "why = They avoid underflow.",
    ]
    assert "6 of 9" in page.inner_text("#status")


def test_a_draft_survives_a_reload_and_belongs_to_one_paper(visit):
    page = visit(paper())
    page.fill("textarea", "a draft")
    page.check("[value=b]")
    page.reload()
    assert (page.input_value("textarea"), page.is_checked("[value=b]")) == ("a draft", True)
    assert visit(paper("Homework 8")).input_value("textarea") == ""
    assert visit(paper()).input_value("textarea") == "a draft"
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#clear")
    page.reload()
    assert page.input_value("textarea") == ""


@pytest.mark.parametrize("name", ["path", "dataset", "querySelectorAll"])
def test_saving_asks_for_an_id_whatever_the_fields_are_called(visit, name):
    page = visit(tree.Document("No id field", [tree.Paragraph(tree.Blank(name))]))
    page.click("#save")
    assert page.evaluate("document.activeElement.id") == "student"
    page.keyboard.type("s1")
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_text() == f"student = s1\n{name} =\n"


@pytest.mark.parametrize("name", SAMPLES)
def test_no_page_is_wider_than_a_phone(visit, name):
    assert visit(SAMPLES[name]()).evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", SAMPLES)
def test_nothing_needs_scrolling_sideways_on_a_laptop(visit, name):
    page = visit(SAMPLES[name]())
    page.set_viewport_size({"width": 900, "height": 700})
    hidden = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent)"
    assert page.eval_on_selector_all(".scroll, .display", hidden) == []


def test_a_broken_link_starts_level_with_its_left_side(visit):
    page = visit(tree.Document("T", [tree.equation("x", m.joined("+", ["0.125"] * 40))]))
    left, first = (page.locator(tag).first.bounding_box() for tag in ("mi", "mn"))
    assert abs(left["y"] - first["y"]) < 8
