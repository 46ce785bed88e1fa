import html
import re
from decimal import Decimal

import pytest
from markdown_it import MarkdownIt

import grader
from tests.sheets import ANSWERS, as_json, key, lecture

LECTURE = lecture()
SLIDES = grader.grade(LECTURE, ANSWERS / "slides.yaml")


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", ["Epoch II, t = 3", "you wrote −6", "Nothing after it changed."]),
        ("pl", ["Epoka II, t = 3", "wpisano −6"]),
        ("ru", ["Эпоха II, t = 3", "записано −6"]),
    ],
)
def test_a_mistake_is_one_message_in_the_students_numbers(lang, words):
    (mistake,) = as_json(SLIDES, lang)["mistakes"]
    for expected in (*words, "1 + 3·(−4) + 5·(−1) = −16"):
        assert expected in mistake["message"]


def test_the_right_line_uses_the_students_own_earlier_values():
    result = grader.grade(LECTURE, {"1.2.w1": "1", "1.3.s": "10", "1.4.s": "70"})
    assert "= 2 + 4·1 + 1·1 = 7; you wrote 70" in as_json(result)["mistakes"][1]["message"]


def test_feedback_leads_with_the_mistake_then_praise_then_detail():
    page = grader.render(SLIDES, "text")
    parts = ["What went wrong", "What was done right", "−6 ✗", "How the score adds up"]
    assert sorted(parts, key=page.index) == parts


@pytest.mark.parametrize("format", ["text", "md", "html"])
def test_each_verdict_has_a_sign_beside_its_value(format):
    sheet = {"1.1.s": "8", "1.2.s": "x", "1.2.w1": "1", "1.3.s": "10"}
    page = re.sub(r"<[^>]+>|[ *]", "", grader.render(grader.grade(LECTURE, sheet), format))
    for cell in ("8✓", "x?", "1✗", "10↳"):
        assert cell in page


def test_a_recurring_mistake_leads_with_examples_and_still_corrects_every_value():
    result = grader.grade(LECTURE, ANSWERS / "bias-left-out.csv")
    lead, rest = grader.render(result, "text").split("What was done right")
    assert lead.count("Should be") == 3
    assert rest.count("Should be") == len(result.mistakes[0].at) - 3


@pytest.mark.parametrize("name", ["slides.yaml", "carried-slip.csv", "bias-left-out.csv"])
def test_the_printed_items_add_up(name):
    page = grader.render(grader.grade(lecture(points=7), ANSWERS / name), "text")
    lines = page.split("How the score adds up")[1].split("\n\n")[1].splitlines()
    *amounts, total = [Decimal(line.split()[0].replace("−", "-")) for line in lines]
    assert sum(amounts) == total > 0


@pytest.mark.parametrize("format", ["html", "md"])
def test_a_students_text_stays_text(format):
    hostile = "<img src=x> | [a](b) \x1b[2J"
    work = {"student": hostile, "answers": key(LECTURE) | {"1.1.s": hostile, hostile: "1"}}
    page = grader.render(grader.grade(LECTURE, work), format)
    html = page if format == "html" else MarkdownIt("commonmark").enable("table").render(page)
    assert not re.search("<img|<a |\x1b", html)
    assert html.count("&lt;img src=x&gt; | [a](b)") == 4


def test_json_has_the_documented_shape():
    result = as_json(SLIDES)
    assert (result["format"], result["status"], result["student"]) == (1, "graded", None)
    assert sum(item["amount"] for item in result["items"]) == pytest.approx(result["score"])
    mark = {"id": "2.3.s", "verdict": "wrong", "written": "-6", "expected": "-16", "key": "-16"}
    assert any(mark.items() <= each.items() for each in result["marks"])


def test_a_trace_and_a_result_show_themselves_in_a_notebook():
    for subject in (grader.solve(lecture()), grader.grade(lecture(), {"1.1.s": '"><b>'})):
        (page,) = re.findall(r'srcdoc="([^"]*)"', subject._repr_html_())
        assert html.unescape(page) == grader.render(subject, "html")
