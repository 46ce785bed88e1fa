"""Files that cannot be read, or that only a person can. None of them becomes a zero."""

import random
import tracemalloc

import pytest

import grader
from grader.reading.files import limits
from tests.reading.large import docx, workbook
from tests.reading.saving import FORMS, ods, xlsx, zipped
from tests.sheets import ANSWERS, as_json, lecture

TABLE = [row.split(",") for row in (ANSWERS / "right.csv").read_text().splitlines()[1:]]
PHOTO = b"\xff\xd8\xff\xe0" + bytes(99)
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99)


def repeated(rows, columns):
    repeated = f'table:number-columns-repeated="{columns}"'
    cell = f"<table:table-cell {repeated}><text:p>1</text:p></table:table-cell>"
    return ods([], f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>')


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.xlsx", lambda: b"", "empty"),
        ("a.xlsx", lambda: xlsx([]), "empty"),
        ("a.docx", lambda: FORMS["notes.docx"]([]), "empty"),
        ("a.jpg", lambda: b"", "empty"),
        ("a.xlsx", lambda: xlsx(TABLE)[:900], "damaged"),
        ("a.docx", lambda: zipped({"word/document.xml": "<w:"}), "damaged"),
        ("a.ods", lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        ("a.html", lambda: "<p>s = 8<![y]>", "damaged"),
        ("a.xlsx", lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.ods", lambda: zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("a.xlsx", lambda: bytes(limits.MAX_FILE_BYTES + 1), "20,000,000 bytes"),
        ("a.csv", lambda: "1,2\n" * 300_000, "1,000,000 bytes of text"),
        ("a.txt", lambda: "a\n" * 60_000, "50,000 lines"),
        ("a.md", lambda: "1" * 30_000, "400,000 characters of text"),
        ("a.csv", lambda: ("1," * 1000 + "1\n") * 300, "200,000 filled cells"),
        (
            "a.html",
            lambda: "<table>" + ("<tr>" + "<td colspan=99>1" * 15) * 200,
            "paragraphs, cells",
        ),
        ("a.docx", lambda: docx(" " * 30_000_000), "unpacked bytes"),
        ("a.xlsx", lambda: workbook(f"<row>{'<c/>' * 900_000}</row>"), "320,000 tags"),
        ("a.ods", lambda: repeated(10**4, 1000), "2,000,000 cells"),
        ("a.ods", lambda: repeated(1, 10**9), "2,000 columns"),
    ],
    ids=range(20),
)
def test_it_is_refused_with_the_reason_in_little_memory(graded, name, content, words):
    data = content()
    tracemalloc.start()
    result = as_json(graded(data, name))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result["status"], result["score"], peak < 100_000_000) == ("refused", None, True)
    assert words in result["reasons"][0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jpg", PHOTO),
        ("a.csv", PHOTO),
        ("a.pdf", b"%PDF-1.7"),
        ("a.xls", COMPOUND),
        ("a.html", b"<img src=a>"),
    ],
)
def test_a_photo_alone_goes_to_a_person(graded, name, content):
    result = as_json(graded(content, name))
    assert (result["status"], result["score"]) == ("review", None)
    assert "only a person can read" in result["reasons"][0]


def test_a_photo_beside_a_typed_sheet_is_an_attachment(tmp_path):
    (tmp_path / "a.jpg").write_bytes(PHOTO)
    result = as_json(grader.grade(lecture(), [ANSWERS / "right.csv", tmp_path / "a.jpg"]))
    assert (result["status"], result["score"]) == ("graded", 1)
    assert result["notes"] == ["Attached, and not read: a.jpg."]
    assert grader.grade(lecture(), [ANSWERS / "slides.yaml", tmp_path / "a.jpg"]).status == "review"


PIECES = [
    *"\n\n\n|||,,;;\t  ==()[]-−*^:→.\"'#<>\\$_{}0123",
    "s",
    "y",
    "w1",
    "Δb",
    "t=",
    "Epoch ",
    "final",
    "<td>",
    "<tr>",
    "…",
    "1e9",
    "⎡",
]


def garbled(text, rng):
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(text) + 1)
        again = text[rng.randrange(len(text) + 1) :][: rng.randint(1, 80)]
        text = (
            text[:at]
            + rng.choice(["", rng.choice(PIECES) * rng.choice((1, 1, 3)), again])
            + text[at + rng.randint(0, 3) :]
        )
    return text


def samples():
    yield from (
        (lecture(), name, saved)
        for name, form in FORMS.items()
        if isinstance(saved := form(TABLE), str)
    )
    for name in (
        "perceptron/restart",
        "kmeans/line",
        "gaussian_bayes/shared",
        "backprop/relu",
        "id3/root",
        "knn/vote",
    ):
        spec = grader.load(name)
        yield spec, "a.md", grader.render(grader.solve(spec), "md")


def test_garbled_files_never_crash_the_reader(graded, count=12):
    rng, statuses = random.Random(3), set()
    for spec, name, text in samples():
        for _ in range(count):
            statuses.add(as_json(graded(garbled(text, rng), name, spec))["status"])
    assert statuses >= {"graded", "review"}
