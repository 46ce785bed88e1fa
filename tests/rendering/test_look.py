"""The instructor's own header, logo and templates."""

import json
import struct
import zlib

import pytest

import grader
from grader.rendering.look import template
from grader.rendering.pdf import compiling, sealing
from grader.specs.images import MAX_IMAGE_BYTES
from tests.rendering.test_pdf import SPEC, pages, text

SVG = b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><text y="2" font-size="2">Crest</text></svg>'  # noqa: E501


def png():
    chunks = [b"IHDR" + struct.pack(">2I5B", 1, 1, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(b"\0\0")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in [*chunks, b"IEND"]
    )


@pytest.fixture
def with_look(tmp_path):
    def load(files, **look):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        (tmp_path / "a.yaml").write_text(f"{SPEC}look: {json.dumps(look)}", encoding="utf-8")
        return grader.load(tmp_path / "a.yaml")

    return load


def refusal(exercise, format="html"):
    with pytest.raises(grader.InputError) as caught:
        grader.sheet(exercise, format)
    return str(caught.value).replace("\\", "/")


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("text", "A &\n<B>\n\n"),
        ("md", "A \\&  \n\\<B\\>\n\n# "),
        ("html", "A &amp;<br>&lt;B&gt;"),
        ("pdf", "A & <B>"),
    ],
)
def test_the_header_is_text_in_every_format(with_look, format, expected):
    page = grader.render(grader.solve(with_look({}, header="A &\n<B>")), format)
    assert expected in (text(page) if format == "pdf" else page)


def test_the_logo_is_inside_the_document(with_look):
    exercise = with_look({"art/logo.png": png()}, logo="art/logo.png")
    assert 'src="data:image/png;base64,' in grader.sheet(exercise, "html")
    assert pages(grader.sheet(exercise, "pdf"))[0]["/Resources"]["/XObject"]


def test_a_changed_logo_is_read_again(with_look):
    for word in (b"Crest", b"Arms"):
        exercise = with_look({"logo.svg": SVG.replace(b"Crest", word)}, logo="logo.svg")
        assert word.decode() in text(grader.sheet(exercise, "pdf"))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "a.yaml:1: look.logo: there is no file 'logo'"),
        ({"logo": "words"}, "logo:1: this is no image; save it as PNG, JPEG or SVG"),
        ({"logo": png() + bytes(MAX_IMAGE_BYTES)}, "logo:1: the file is larger than the limit"),
        ({"logo": png()[:30]}, "save the logo again"),
        ({"logo": SVG[:-9]}, "save the logo again"),
    ],
    ids=["absent", "text", "large", "cut png", "cut svg"],
)
def test_a_bad_logo_is_refused(with_look, files, expected):
    assert expected in refusal(with_look(files, logo="logo"), "pdf")


def test_own_files_replace_those_of_the_same_name(with_look):
    files = {"own/statement.jinja": "{{ f.heading('Good luck') }}", "own/page.css": "b{top:0}"}
    exercise = with_look(files, templates="own")
    page = grader.sheet(exercise, "html")
    assert "<h2>Good luck</h2>" in page and "b{top:0}" in page and "Rules" not in page
    assert "Good luck" in text(grader.sheet(exercise, "pdf"))


@pytest.mark.parametrize("format", ["text", "md", "html", "pdf"])
def test_the_bundled_templates_give_the_same_in_the_sandbox(with_look, format):
    plain, sandboxed = with_look({}), with_look({"own/notes.txt": ""}, templates="own")
    for subject in (grader.solve, lambda exercise: grader.grade(exercise, {"1.1.s": "5"})):
        assert grader.render(subject(sandboxed), format) == grader.render(subject(plain), format)


def test_an_edited_template_is_read_again(with_look):
    for words in ("first", "the second"):
        exercise = with_look({"own/sheet.jinja": words}, templates="own")
        assert grader.sheet(exercise, "md") == f"{words}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ f.heading(1, 2) }}", "takes not more than 1 argument"),
        ("{{ title.__class__.__mro__ }}", "unsafe"),
        ("{% include '../a.yaml' %}", "there is no template '../a.yaml'"),
    ],
)
def test_a_templates_error_names_its_line(with_look, line, cause):
    message = refusal(with_look({"own/statement.jinja": f"\n\n{line}"}, templates="own"))
    assert "own/statement.jinja:3: " in message and cause in message


def test_typsts_error_names_its_line(with_look):
    exercise = with_look({"own/page.typ": "\n#let a = b"}, templates="own")
    assert "own/page.typ:2: unknown variable: b" in refusal(exercise, "pdf")


def test_typst_reads_nothing_from_the_working_folder(with_look, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exercise = with_look({"own/sheet.jinja": '#read("/a.yaml")'}, templates="own")
    assert "file not found" in refusal(exercise, "pdf")


def test_an_absent_folder_is_refused(with_look):
    assert "look.templates: there is no folder 'own'" in refusal(with_look({}, templates="own"))


@pytest.fixture
def local_package(tmp_path, monkeypatch):
    """A compiler that has the package @local/probe. Typst never downloads a local one."""
    from typst import Compiler

    (folder := tmp_path / "packages/local/probe/1.0.0").mkdir(parents=True)
    manifest = '[package]\nname = "probe"\nversion = "1.0.0"\nentrypoint = "a.typ"'
    (folder / "typst.toml").write_text(manifest)
    (folder / "a.typ").write_text('#panic("the package was loaded")')
    compiler = Compiler(package_path=tmp_path / "packages", ignore_system_fonts=True)
    monkeypatch.setattr(compiling, "_compiler", lambda: compiler)
    return compiler


_IN_TWO_PARTS = '"imp" + "ort \\"@local/probe:1.0.0\\""'


@pytest.mark.parametrize("name", ["page.typ", "sheet.jinja"])
@pytest.mark.parametrize(
    "line",
    [
        '#import "@local/probe:1.0.0": *',
        '#include "@local/probe:1.0.0"',
        '#(1 -import "@lo" + "cal/probe:1.0.0")',
        '#let calc = "@local/probe:1.0.0"\n#import calc: *',
        '#let importable(x) = x\n#let p = "@local/probe:1.0.0"\n#import p as q',
        '#{\nlet sys = "@local/probe:1.0.0"\nimport sys: *\n}',
        '#import std.str("@local/probe:1.0.0"): *',
        f"#eval({_IN_TWO_PARTS})",
        f'#eval("st" + "d.ev" + "al(code)", scope: (code: {_IN_TWO_PARTS}))',
        f'#dictionary(std).at("ev" + "al")({_IN_TWO_PARTS})',
    ],
)
def test_a_template_cannot_load_a_package(with_look, local_package, name, line):
    with pytest.raises(Exception, match="the package was loaded"):
        local_package.compile(line.encode())
    rest = template(None, name) if name == "page.typ" else ""
    message = refusal(with_look({f"own/{name}": f"{line}\n{rest}"}, templates="own"), "pdf")
    assert (sealing.NO_HIDDEN_CODE if "ev" in line else sealing.NO_PACKAGES) in message
    assert "unknown variable" not in message
    assert "the package was loaded" not in message


def test_nor_can_it_run_a_bibliography_whose_formulas_could(with_look, local_package):
    exercise = with_look({"own/sheet.jinja": '#std.bibliography(bytes(""))'}, templates="own")
    assert "a template cannot use bibliography" in refusal(exercise, "pdf")


def test_the_words_of_those_keywords_still_print(with_look):
    words = "#let include-name = std.text[Do include and import it.]\n#include-name"
    printed = text(grader.sheet(with_look({"own/sheet.jinja": words}, templates="own"), "pdf"))
    assert "Do include and import it." in printed.replace("\u2060", "")


@pytest.mark.parametrize(
    "lines",
    [
        "#import calc: pow\n#pow(2, 6)",
        "#import calc as c\n#c.pow(2, 6)",
        "#import std.calc\n#calc.pow(2, 6)",
        "#import table: cell\n#table(cell[64])",
        "#{\n  import calc: *\n  pow(2, 6)\n}",
        '#import "page.typ": booklet\n64',
        '#eval("8 * x", scope: (x: 8))',
        '#eval("*64*", mode: "markup")',
        "#let no-import = 64\n#no-import",
    ],
)
def test_what_loads_no_package_still_works(with_look, local_package, lines):
    assert "64" in text(grader.sheet(with_look({"own/sheet.jinja": lines}, templates="own"), "pdf"))


def test_a_keyword_in_prose_is_not_blamed_for_another_error(with_look):
    exercise = with_look({"own/sheet.jinja": "Please include #pionts"}, templates="own")
    assert refusal(exercise, "pdf").endswith("unknown variable: pionts")


def test_what_an_older_copy_of_a_template_lacks_is_taken_from_the_bundled_one(with_look):
    older = {
        "own/pdf.jinja": template(None, "pdf.jinja").replace("macro remark(", "macro unused("),
        "own/page.typ": template(None, "page.typ").replace("remark(", "unused("),
        "own/sheet.jinja": '{{ f.remark("Calculators are allowed.") }}',
    }
    assert "Calculators are allowed." in text(
        grader.sheet(with_look(older, templates="own"), "pdf")
    )
