"""PDF documents, read back with pypdf."""

import io
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import grader
from grader.cli.main import main
from grader.rendering import documents
from grader.rendering.pdf import compiled, compiling
from tests.sheets import key

LECTURE = grader.load("perceptron/lecture")
SPEC = "model: perceptron\nsamples: [{x: [1, 1], target: 1}]\nweights: [2, 3]\nbias: 3\n"
AWKWARD = [
    '#panic("x")',
    "$x$",
    "*a* _b_ `c`",
    '"; #panic() //',
    "a\\",
    "] [ /* <l> @r ~ --",
    "= 1+1",
    "<b>&amp;",
    "Łucja Żółć",
    "Иван Петров",
]


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def texts(pdf):
    return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in pages(pdf)]


def text(pdf):
    return " ".join(texts(pdf))


def solution(exercise, lang=None):
    return grader.render(grader.solve(exercise), "pdf", lang)


def with_keys(**keys):
    return grader.loads(SPEC + "".join(f"{k}: {json.dumps(v)}\n" for k, v in keys.items()))


def sheets(count):
    students = [grader.variant(LECTURE, f"s{number}x") for number in range(count)]
    return [documents.solution(grader.solve(each), "pdf", "en") for each in students]


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "Summary"), ("pl", "Wagi początkowe"), ("ru", "Сводка")],
)
def test_a_solution_is_in_its_language(lang, words):
    assert words in text(solution(LECTURE, lang))


def test_feedback_has_the_score_and_the_mistake():
    result = grader.grade(LECTURE, key(LECTURE) | {"1.1.s": "77"})
    written = text(grader.render(result, "pdf", "en"))
    assert "of 100" in written and "You wrote 77" in written


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_the_specs(paper, size):
    box = pages(grader.sheet(with_keys(look={"paper": paper}), "pdf"))[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_the_same_document_has_the_same_bytes_in_any_thread():
    with ThreadPoolExecutor(2) as pool:
        files = set(pool.map(solution, [LECTURE] * 3))
    assert len(files) == 1 and b"CreationDate" not in files.pop()


@pytest.mark.parametrize("words", AWKWARD)
def test_a_users_text_is_never_markup(words):
    exercise = grader.variant(with_keys(title=words, look={"header": words}), words)
    first_page = texts(solution(exercise))[0]
    assert first_page.count(words) == 5  # header, title and student, and two in the footer


@pytest.mark.parametrize("name", ["#x", "$", "a\\", '"', "]", "<&", "/*"])
def test_names_in_formulas_and_pictures_are_never_markup(name):
    source = grader.specs.loading.bundled()["bayes/inspection"].read_text(encoding="utf-8")
    exercise = grader.loads(source.replace("flawed", json.dumps(name)))
    assert name in text(solution(exercise))


def test_the_statement_is_markdown_and_nothing_else():
    statement = (
        "# Head\n\n**Bold** and *#panic()* $x$ `a\\b` [site](https://example.org)\n\n"
        '3. three\n4. four\n   - inner\n\n> quoted\n\n---\n\n```\n#let a = "\n```\n\n```\n```\n\n'
        "| p | q |\n|---|---|\n| 1 | <i> |\n"
    )
    written = text(grader.sheet(with_keys(statement=statement), "pdf"))
    for words in ["Head Bold and #panic() 𝑥 a\\b site (https://example.org)", "4. four"]:
        assert words in written
    assert '#let a = "' in written and "1 <i>" in written


def test_wide_tables_and_long_words_stay_on_the_page():
    row = list(range(1000, 1010))
    spec = {
        "model": "perceptron",
        "title": "W" * 150,
        "samples": [{"x": row, "target": 1}, {"x": [-n for n in row], "target": -1}],
        "weights": [-n for n in row],
        "bias": 0,
    }
    exercise, starts = grader.loads(json.dumps(spec)), []

    def note(words, matrix, text_matrix, *_):
        if words.strip():
            starts.append(matrix[4] + matrix[0] * text_matrix[4])

    for page in [*pages(solution(exercise)), *pages(grader.sheet(exercise, "pdf"))]:
        page.extract_text(visitor_text=note)
    assert min(starts) > 40 and max(starts) < 550
    assert "W" * 60 not in text(solution(exercise))


@pytest.mark.parametrize("batch", [1, 10**6])
def test_joined_documents_begin_on_odd_pages_and_count_their_own(batch, monkeypatch):
    monkeypatch.setattr(compiling, "BATCH", batch)
    source = "#paper([Title], [Kind], ([s{}x],))[{}]"
    lengths = ["one", "one #pagebreak() two", "one", "one"]
    found = texts(compiled([source.format(*each) for each in enumerate(lengths)], LECTURE))
    assert [page.rpartition("Title · ")[2] for page in found] == [
        *("s0x 1 / 1", ""),
        *("s1x 1 / 2", "s1x 2 / 2"),
        *("s2x 1 / 1", ""),
        "s3x 1 / 1",
    ]


def test_the_details_are_in_every_footer():
    found = texts(compiled(sheets(2), LECTURE))
    half = len(found) // 2
    assert all("s0x" in page for page in found[:half] if page)
    assert all("s1x" in page for page in found[half + 1 :])


@pytest.mark.parametrize("batch", [1, 10**6])
def test_keys_have_their_own_pages_and_none_is_blank(batch, monkeypatch):
    monkeypatch.setattr(compiling, "BATCH", batch)
    source = "#paper([Title], [Kind], ([s{}x],))[{}]"
    sources = [source.format(*each) for each in enumerate(["one", "one #pagebreak() two", "one"])]
    found = texts(compiled(sources, LECTURE, duplex=False))
    footers = ["s0x 1 / 1", "s1x 1 / 2", "s1x 2 / 2", "s2x 1 / 1"]
    assert [page.rpartition("Title · ")[2] for page in found] == footers


@pytest.mark.parametrize("command", ["solve", "sheet"])
def test_the_extension_chooses_pdf(command, tmp_path):
    path = tmp_path / "a.pdf"
    assert CliRunner().invoke(main, [command, "perceptron/and", "-o", str(path)]).exit_code == 0
    assert path.read_bytes().startswith(b"%PDF")


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(grader.InputError, match=r'pip install "\.\[pdf\]"'):
        grader.sheet(LECTURE, "pdf")
