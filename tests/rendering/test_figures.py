"""Images in an author's text."""

import base64
import io
import json
import re
import struct
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

import grader
from grader.jobs.exporting import export
from grader.rendering.quizzes import moodle
from grader.specs import loading
from grader.specs.texts.checks import warnings_of
from tests.rendering.test_formulas import SPEC
from tests.rendering.test_look import SVG, png
from tests.rendering.test_pdf import pages, text

# Only the head of a JPEG of 300 by 100 pixels, after a segment that must be skipped.
JPEG = b"\xff\xd8\xff\xe0\0\4ab\xff\xc2" + struct.pack(">HBHH", 11, 8, 100, 300)
EXAM = """tasks:
  - {spec: tasks/a.yaml, points: 1}
  - {question: "See ![q](net.png)", options: ["![o](net.svg)", none], correct: a, points: 1}
"""


@pytest.fixture
def folder(tmp_path):
    (own := tmp_path / "course").mkdir()
    for name, data in {"net.png": png(), "net.svg": SVG, "a photo.jpg": JPEG}.items():
        (own / name).write_bytes(data)
    (tmp_path / "secret.png").write_bytes(png())
    return own


def showing(folder, words, key="instruction"):
    (folder / "a.yaml").write_text(f"{SPEC}{key}: {json.dumps(words)}\n", encoding="utf-8")
    return grader.load(folder / "a.yaml")


def refusal(folder, words):
    with pytest.raises(grader.InputError) as caught:
        showing(folder, words)
    return str(caught.value)


def test_a_page_and_markdown_hold_the_image(folder):
    exercise = showing(folder, '![A "net"](net.png){width=2in} ![](a photo.jpg)')
    address = f"data:image/png;base64,{base64.b64encode(png()).decode()}"
    page = grader.sheet(exercise, "html")
    assert f'<img src="{address}" alt="A &#34;net&#34;" width="192"' in page
    assert 'alt="" width="300"' in page
    assert f"]({address})" in grader.sheet(exercise, "md")
    assert '[Figure: A "net"] [Figure]' in grader.sheet(exercise, "yaml")


def test_a_pdf_and_a_workbook_hold_the_images(folder):
    exercise = showing(folder, "![a](net.png) ![b](net.svg){width=5cm}")
    pdf = grader.sheet(exercise, "pdf")
    assert b"/Image" in pdf
    assert "Crest" in text(pdf)
    assert len(pages(pdf)) <= 3
    names = ZipFile(io.BytesIO(grader.sheet(exercise, "xlsx"))).namelist()
    assert sum(name.startswith("xl/media/") for name in names) == 2


def test_moodle_gets_a_file_of_the_question(folder):
    quiz = export(showing(folder, "![a](net.png)"), "moodle", 1, "en").file
    field = ElementTree.fromstring(quiz).find("question/questiontext")
    assert base64.b64decode(field.find("file").text) == png()
    assert f'src="@@PLUGINFILE@@/{field.find("file").get("name")}"' in field.findtext("text")


def test_a_moodle_file_cannot_grow_without_limit(folder, monkeypatch):
    monkeypatch.setattr(moodle, "MOST_MEGABYTES_OF_IMAGES", 1)
    (folder / "net.png").write_bytes(png() + bytes(300_000))
    with pytest.raises(grader.InputError, match="use smaller ones, or a lower -n"):
        export(showing(folder, "![a](net.png)"), "moodle", 4, "en")


def test_canvas_gets_a_file_of_the_package_whatever_its_size(folder):
    (folder / "net.png").write_bytes(data := png() + bytes(50_000))
    package = ZipFile(io.BytesIO(export(showing(folder, "![a](net.png)"), "qti", 3, "en").file))
    every = b"".join(package.read(n) for n in package.namelist() if n.endswith(".xml")).decode()
    (path,) = set(re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', every))
    assert package.read(path) == data
    assert f'<file href="{path}"' in package.read("imsmanifest.xml").decode()


def test_each_text_of_an_exam_has_the_images_of_its_own_folder(folder):
    (folder / "tasks").mkdir()
    (folder / "tasks" / "net.png").write_bytes(other := png() + b"other")
    showing(folder / "tasks", "![t](net.png)")
    (folder / "exam.yaml").write_text(EXAM)
    exam = grader.load(folder / "exam.yaml")
    shown = re.findall(r'<img src="[^,]+,([^"]+)', grader.sheet(exam, "html"))
    assert list(map(base64.b64decode, shown)) == [other, png(), SVG]
    assert "Crest" in text(grader.sheet(exam, "pdf"))
    names = ZipFile(io.BytesIO(grader.sheet(exam, "xlsx"))).namelist()
    assert sum(name.startswith("xl/media/") for name in names) == 3
    assert export(exam, "moodle", 1, "en").file.count("<file ") == 3


def test_a_bundled_exercise_has_its_images(folder, monkeypatch):
    showing(folder, "![a](net.png)")
    monkeypatch.setattr(loading, "bundled", lambda: {"own/one": folder / "a.yaml"})
    assert "<img" in grader.sheet(grader.load("own/one"), "html")


@pytest.mark.parametrize(
    "name",
    ["../secret.png", "..\\secret.png", "{outside}", "link.png", "up/secret.png",
     "https://example.org/a.png", "//example.org/a.png", "C:\\a.png", "data:image/png;base64,AA"],
)  # fmt: skip
def test_an_image_from_outside_the_folder_is_refused(folder, name):
    (folder / "link.png").symlink_to(outside := folder.parent / "secret.png")
    (folder / "up").symlink_to(folder.parent)
    assert "must be in the spec's own folder" in refusal(
        folder, f"![]({name.format(outside=outside)})"
    )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"words", "this is no image"),
        (png()[:40], "damaged"),
        (JPEG[:9], "damaged"),
        (SVG[:-9], "damaged"),
        (png() + bytes(1_000_000), "larger than the limit"),
        (png()[:16] + struct.pack(">II", 6000, 6000) + png()[24:], "more than 25,000,000 pixels"),
        (SVG.replace(b"<text", b"<script/><text"), "has a script"),
        (SVG.replace(b"<text", b'<text onload="a()"'), "has a script"),
        (SVG.replace(b"<text", b'<image href="../secret.png"/><text'), "needs another file"),
    ],
    ids=len,
)
def test_a_bad_file_is_refused(folder, data, expected):
    (folder / "bad").write_bytes(data)
    assert expected in refusal(folder, "![](bad)")


def test_other_mistakes_have_their_remedies(folder):
    assert "did you mean 'net.png'?" in refusal(folder, "![](nett.png)")
    assert "as in {width=6cm}" in refusal(folder, "![](net.png){width=wide}")
    (folder / "net.png").write_bytes(png() + bytes(900_000))
    assert "more than 5,000,000 bytes" in refusal(folder, "![](net.png)" * 6)


def test_a_spec_that_is_no_file_reads_no_image(folder, monkeypatch):
    monkeypatch.chdir(folder)
    exercise = grader.loads(SPEC + "statement: '![a](net.png)'", "a.yaml")
    (warning,) = warnings_of(exercise)
    assert "only a spec that is a file can show an image" in warning.message
    assert "<img" not in grader.sheet(exercise, "html")
    assert "\\![a](net.png)" in grader.sheet(exercise, "md")
