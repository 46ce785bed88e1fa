import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import grader
from grader.specs.loading import bundled
from tests.sheets import ADALINE, exercise, lecture


def solution(exercise, format="text", lang=None):
    return grader.render(grader.solve(exercise), format, lang)


@pytest.mark.parametrize("format", ["text", "md"])
def test_the_lecture_reads_as_its_slides_do(format):
    page = solution(grader.load("perceptron/lecture"), format).replace("<sub>wzor</sub>", "_wzor")
    for line in (
        "Ciąg uczący",
        "Wagi początkowe",
        "Cała epoka?",
        "Epoka III",
        "s = b + x₁·w₁ + x₂·w₂ = 1 + 3·(−4) + 5·(−1) = −16",
        "(−16 < 0) → y = −1",
        "y ≠ y_wzor: zmodyfikuj wagi.",
        "w₁ = w₁ + y_wzor·x₁ = 2 + (−1)·3 = −1",
        "−4·x₁ + 4·x₂ + 2 = 0",
    ):
        assert line in page
    assert "η" not in page
    assert "Epoka IV" not in page


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        (lecture(bias=None, threshold=3), "θ = θ − d = 3 − (−1) = 4"),
        (
            lecture(rule="half_error", learning_rate="1/3"),
            "w₁ + η·(d − y)/2·x₁ = 2 + (1/3)·(−1 − 1)/2·3 = 1",
        ),
        (lecture(dead_zone=0.2), "y = 1 if s > 0.2, y = 0 if −0.2 ≤ s ≤ 0.2, y = −1 if s < −0.2"),
        (lecture(symbols={"s": "net", "target": "t", "w": "v"}), "k = 1:   net = b + x₁·v₁"),
        (exercise(ADALINE, language="ru", decimals=2), "0,17 + 0,1·0,83·(−1) ≈ 0,09"),
        (
            exercise(ADALINE, mode="batch"),
            "w₂ = w₂ + ∑η·e·x₂ = 0.1 + 0.1·0.7·1 + 0.1·0.9·(−1) = 0.08",
        ),
        (exercise(ADALINE, activation="tanh"), "w₁ = w₁ + η·e·(1 − y²)·x₁"),
    ],
    ids=range(7),
)
def test_a_line_is_formula_numbers_result(spec, line):
    assert line in solution(spec)


@pytest.mark.parametrize("lang", ["en", "pl", "ru"])
@pytest.mark.parametrize("name", bundled())
def test_a_page_is_self_contained_and_its_mathematics_and_pictures_are_well_formed(name, lang):
    page = solution(grader.load(name), "html", lang)
    assert f'<html lang="{lang}">' in page
    assert not re.search(r"https?:|<script|<link|<img|@import", page)
    tags = {
        ElementTree.fromstring(m[0]).tag for m in re.finditer(r"<(math|svg)\b.*?</\1>", page, re.S)
    }
    has_no_picture = getattr(grader.load(name).spec, "picture", True) is None
    assert tags == {"math"} if has_no_picture else tags == {"math", "svg"}


def test_the_plot_has_each_epochs_boundary_with_the_classes_on_their_sides():
    plots = re.findall(r'<svg class="plot".*?</svg>', solution(lecture(), "html"), re.S)
    assert len(plots) == 3
    # The frame is 0…6 by 0…6, on 220 units; the last line is x₂ = x₁ − ½.
    last = ElementTree.fromstring(plots[-1])
    outline = last.find("path[@class='region c0']").get("d")
    corners = [
        (float(x) * 6 / 220, 6 - float(y) * 6 / 220)
        for x, y in re.findall(r"(-?[\d.]+) (-?[\d.]+)", outline)
    ]
    assert sorted(round(y - x, 1) for x, y in corners) == [-0.5, -0.5, 0, 0, 6.6]
    assert len(last.findall("path[@class='point c0']")) == 2


@pytest.mark.parametrize("inputs", [1, 3])
def test_only_two_inputs_have_a_plot(inputs):
    spec = lecture(samples=[{"x": [1] * inputs, "target": 1}], weights=[0] * inputs)
    assert 'class="plot"' not in solution(spec, "html")


def test_a_plot_survives_one_point_and_no_boundary():
    spec = lecture(samples=[{"x": [0, 0], "target": -1}], weights=[0, 0], bias=None)
    assert "0 = 0" in solution(spec)


def test_markdown_has_its_tables_and_a_flowchart():
    html = MarkdownIt("commonmark").enable("table").render(solution(lecture(), "md"))
    assert html.count("<table>") == 5
    assert 'class="language-mermaid"' in html
    assert "ε = ∑|d − y′| = |1 − 1| + |−1 − 1|" in html


@pytest.mark.parametrize("format", ["html", "md"])
def test_the_authors_text_stays_text(format):
    hostile = "<script>x</script> {{ 7*7 }} {a}"
    spec = lecture(title=hostile, statement=f"**Bold** {hostile}", classes=["<i>", "B"])
    page = solution(spec, format)
    html = page if format == "html" else MarkdownIt("commonmark").render(page)
    assert "<script>" not in html
    assert "<i>" not in html
    assert "<strong>Bold</strong> &lt;script&gt;x&lt;/script&gt; {{ 7*7 }} {a}" in html


def test_a_title_falls_back_to_a_language_that_it_has():
    spec = lecture(title={"en": "One", "pl": "Jeden"})
    assert [solution(spec, lang=lang).split()[0] for lang in ("pl", "ru")] == ["Jeden", "One"]


def test_an_unknown_format_is_named():
    with pytest.raises(ValueError, match="unknown format 'rtf'; use one of: text"):
        solution(lecture(), "rtf")


def test_a_coordinate_keeps_its_hyphen_when_a_given_equals_it():
    samples = [{"x": [-24, 1], "target": 1}, {"x": [2, 1], "target": -1}]
    page = solution(lecture(samples=samples), "html")
    assert "<td>−24</td>" in page
    assert set(re.findall(r'class="plot" viewBox="(\S+ \S+)', page)) == {"-42 -24"}
