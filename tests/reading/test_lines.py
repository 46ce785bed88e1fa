"""Worked lines, as the lecture and its students write them."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import grader
from tests.sheets import as_json, lecture, marked, mistakes

ONE_EPOCH = lecture(epochs=1, epoch_error="none")
REST = "\nt=3: s = 4 → y = 1\nt=4: s = -1 → y = -1"
FIRST = "t=1: s = 8 → y = 1\nt=2: s = 15 → y = 1\n"


def written(result):
    return {mark.id: mark.written for mark in result.marks if mark.text}


@pytest.mark.parametrize(
    "line",
    [
        "s = 3 + 1∙2 + 1∙3 = 8 → (8 > 0) → y = 1",
        "s=b+x1(t)∙w1+x2(t)∙w2 = 3 + 1 ∙2 + 1 ∙3 = 8 → (8 > 0) → f(s) = y = 1",
        "net = 3 + 1*2 + 1*3 = 8; y = 1",
        "s = 3 + 1×2 + 1×3\n  = 8\nSo, y^ = 1",
        "z = 3 + 1 x 2 + 1 x 3 = 8, output = 1 because 8 > 0",
        r"$s = 3 + 1 \cdot 2 + 1 \cdot 3 = 8 \Rightarrow \hat{y} = 1$",
        "- **s = 3 + 2(1) + 3(1) = 8** and *y = 1*",
        "y_in = 3+2+3\ny_in = 8 y = 1 (1, jika y_in > 0)",
        "Сумма: 8\nВыход: 1",
    ],
    ids=range(9),
)
def test_a_step_however_it_is_written(graded, line):
    preamble = "w1 = 2, w2 = 3, b = 3, η = 1\ny = 1 if s > 0, else -1\n"
    result = graded(preamble + line, "a.md", ONE_EPOCH)
    assert (result.status, written(result)) == ("graded", {"1.1.s": "8", "1.1.y": "1"})


@pytest.mark.parametrize(
    "update",
    [
        "w1=w1+ ywzor(t) ∙ x1(t)=2+(-1)*3=-1 → w1=-1\nw2=3+(-1)*2=1\nb=b+ ywzor(t) =3+(-1)=2",
        "w = (2,3)\nw' = (2,3) + (-1)*(3,2) = (-1,1), b' = 2",
        "w = [-1; 1]; b = 2",
        "Δw1 = -3\nW1new = W1old + Δw1\n = 2 - 3\n = -1\nw2(baru) = 1\nbiasBaru = 3 + 0.5(-2)1 = 2",
    ],
    ids=range(4),
)
def test_an_update_however_it_is_written(graded, update):
    result = graded(FIRST + update + REST, "a.txt", ONE_EPOCH)
    assert (result.status, result.score) == ("graded", 1)


@pytest.mark.parametrize(
    ("working", "words"),
    [("3 + 3·2 + 2·3 = 16", "set up correctly"), ("3·2 + 2·3 = 12", "b was left out of the sum")],
)
def test_the_working_tells_the_set_up_from_the_arithmetic(graded, working, words):
    result = graded(FIRST.replace("15", working), "a.txt", ONE_EPOCH)
    assert words in as_json(result)["mistakes"][0]["message"]


def test_a_second_pass_on_one_line_with_its_outputs_as_a_list(graded):
    check = "\nBłąd:\nt=1: s(1) = 2 ; t=2: s(2)=1; t=3: s(3)=4 ; t=4: s(3)=-1 → y = [1 1 1 -1]\n"
    work = (
        f"Epoka I\n{FIRST}w1 = -1, w2 = 1, b = 2{REST}{check}ε = |1-1| + |-1-1| + 0 + 0 = 2 → ε > 0"
    )
    result = graded(work, "a.txt", lecture(epochs=1))
    assert (result.status, result.score) == ("graded", 1)


def test_each_samples_error_is_not_the_epochs(graded):
    steps = ["s = 8, y = 1", "s = 15, y = 1", "s = 4, y = 1", "s = -1, y = -1"]
    work = "".join(f"{step}\nError = {e}\n" for step, e in zip(steps, (0, -2, 0, 0), strict=True))
    result = graded(work + "Total error = 2", "a.txt", lecture(epochs=1, epoch_error="running"))
    assert (written(result)["1.error"], marked(result, "unreadable")) == ("2", [])


def test_a_slip_in_the_products_own_solution_is_found_at_its_line(graded):
    lines = grader.render(grader.solve(lecture()), "text").partition("Summary")[0].splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if line.endswith("5·(−1) = −16"))
    lines[number - 1] = lines[number - 1].replace("−16", "−6")
    result = graded("\n".join(lines), "a.txt")
    assert mistakes(result) == [("slip", "digit", ["2.3.s"])]
    assert [mark.line for mark in result.marks if mark.verdict == "wrong"] == [number]


def test_an_equation_in_word_keeps_its_fractions(graded):
    document, out = docx.Document(), io.BytesIO()
    run = "<m:r><m:t>{}</m:t></m:r>".format
    document.add_paragraph()._p.append(
        parse_xml(
            '<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">'
            f"{run('s=')}<m:f><m:num>{run(16)}</m:num><m:den>{run(2)}</m:den></m:f></m:oMath>"
        )
    )
    paragraph = document.add_paragraph("y = ")
    paragraph.add_run("-1").font.strike = True
    paragraph.add_run("1")
    document.save(out)
    assert written(graded(out.getvalue(), "a.docx")) == {"1.1.s": "8", "1.1.y": "1"}


@pytest.mark.parametrize(
    ("mark", "read"),
    [
        ('strike w:val="1"', "8"),
        ('strike w:val="true"', "8"),
        ("dstrike", "8"),
        ('strike w:val="0"', "78"),
    ],
)
def test_word_has_several_ways_to_strike_out(graded, mark, read):
    document, out = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("t=1: s = ")
    paragraph.add_run("7")._r.get_or_add_rPr().append(parse_xml(f"<w:{mark} {nsdecls('w')}/>"))
    paragraph.add_run("8")
    document.save(out)
    assert written(graded(out.getvalue(), "a.docx")) == {"1.1.s": read}


def test_a_page_may_strike_out_by_style(graded):
    struck = '<span style="text-decoration: line-through;"><span>7</span>6</span>'
    page = f"<p>t=1: s = {struck}<span>8</span></p>"
    assert written(graded(page, "a.html")) == {"1.1.s": "8"}


def test_a_page_may_have_its_table_in_a_figure(graded):
    table = "<table><tr><td>1.2.s</td><td>15</td></tr></table>"
    picture = "<figure><figcaption>y = -1</figcaption></figure>"
    page = f"<p>t=1: s = 8</p>{picture}<figure>{table}</figure>"
    assert written(graded(page, "a.html")) == {"1.1.s": "8", "1.2.s": "15"}


@pytest.mark.parametrize(
    ("work", "words"),
    [
        ("t=1: s = 3 + 1·2 + 1·3", "working without a result"),
        (FIRST + "zeta = 2 + (-1)·3 = -1" + REST, "could not be placed"),
        (FIRST + "-1 1 2 4 1" + REST, "could not be placed"),
        ("t=1: s = 8\nt=2: s = 15\nt=4: s = -1\nt=3: s = 4", "order"),
        (FIRST + "![the rest](photo.jpg)", "in a picture"),
        ("I did not have time, sorry.", "No work"),
    ],
    ids=range(6),
)
def test_lines_that_may_be_misread_go_to_review(graded, work, words):
    result = as_json(graded(work, "a.md", ONE_EPOCH))
    assert result["status"] == "review"
    assert words in " ".join(result["reasons"])
