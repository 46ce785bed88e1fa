"""Large and odd hand-ins for the lecture's perceptron. Each shape grows with a count."""

import io
import json
import random
import zipfile

from tests.reading.saving import aligned, delimited, html, markdown, ods, xlsx, zipped

HEADER = ["epoch", "t", "s", "y", "w1", "w2", "b", "check_s", "check_y", "error"]
_OFFICE = "http://schemas.openxmlformats.org/"


def with_parts(data, changes):
    """The same office file, with some of its parts passed through a function."""
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    return zipped(parts | {name: change(parts.get(name, "")) for name, change in changes.items()})


def docx(body, part="word/document.xml"):
    link = f'Type="{_OFFICE}officeDocument/2006/relationships/officeDocument" Target="{part}"'
    space = f'xmlns:w="{_OFFICE}wordprocessingml/2006/main"'
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="a" {link}/></Relationships>',
            part: f"<w:document {space}><w:body>{body}</w:body></w:document>",
        }
    )


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def workbook(rows="", after="", styles=""):
    return with_parts(
        xlsx([HEADER]),
        {
            "xl/worksheets/sheet1.xml": lambda xml: xml.replace(
                "</sheetData>", f"{rows}</sheetData>{after}"
            ),
            "xl/styles.xml": lambda xml: xml.replace("</cellXfs>", f"{styles}</cellXfs>"),
        },
    )


def noise(count, header=HEADER, number=lambda rng: str(rng.randint(-99, 99))):
    """Rows of steps with random numbers."""
    rng = random.Random(count)

    def step(index):
        values = [number(rng) for _ in header[2:]]
        return [str(index // 4 + 1), str(index % 4 + 1), *values]

    return [header, *map(step, range(count))]


def decimal(rng):
    return f"{rng.uniform(-9, 9):.4f}"


def working(rng, terms=3):
    return "+".join(str(rng.randint(1, 99)) for _ in range(terms)) + f"={rng.randint(1, 99)}"


def lines(count, line):
    rng = random.Random(count)
    return "\n".join(line(rng) for _ in range(count))


def by_id(count, value=lambda rng: str(rng.randint(-99, 99))):
    header, *rows = noise(count, number=value)
    return {
        f"{row[0]}.{row[1]}.{name}": text
        for row in rows
        for name, text in zip(header[2:-1], row[2:], strict=False)
    }


def worked_step(rng):
    return f"s = {working(rng)}, y = 1, w1 = {working(rng, 2)}, b = {working(rng, 2)}"


def small_table(rng):
    titles = rng.sample(["net", "y", "d", "out", "w1", "w2", "bias", "Δw1", "e", "a", "k"], 6)
    return delimited([titles, *([str(rng.randint(-9, 9)) for _ in titles] for _ in range(2))])


def one_file(name, content):
    return lambda count: {name: content(count)}


def long_lines(piece, start="", end=""):
    """Such lines make patterns try every position against every other."""
    repeats = 900 // len(piece)
    return one_file(
        "a.md", lambda count: "\n".join(f"{start}{piece * repeats}{end}{n}" for n in range(count))
    )


START = paragraph("s = 8")
UNKNOWN = ["", "", "net", "y", "a", "c", "k", "d"]
CELL = "<table:table-cell><text:p>1</text:p></table:table-cell>"
SHAPES = {
    "docx, empty paragraphs": one_file("a.docx", lambda n: docx(START + "<w:p/>" * n)),
    "docx, worked lines": one_file(
        "a.docx", lambda n: docx(lines(n, lambda rng: paragraph(worked_step(rng))))
    ),
    "docx, a table": one_file("a.docx", lambda n: docx(word_table(noise(n)))),
    "docx, empty tables": one_file("a.docx", lambda n: docx(START + "<w:tbl/>" * n)),
    "docx, unknown tags": one_file(
        "a.docx", lambda n: docx(START + "".join(f'<a{i} b{i}=""/>' for i in range(n)))
    ),
    "docx, tags, wide text and a photo": one_file(
        "a.docx",
        lambda n: with_parts(
            docx(START + '<a b="cd">ef</a>gh' * n + f"<a>😀{'a' * 12_000_000}</a>"),
            {"word/a.png": lambda _: random.Random(1).randbytes(19_000_000)},
        ),
    ),
    "docx, nested tags": one_file("a.docx", lambda n: docx(START + "<a>" * n + "</a>" * n)),
    "docx, merged cells": one_file(
        "a.docx",
        lambda n: docx(
            word_table([["1"]] * n).replace(
                "<w:tc>", '<w:tc><w:tcPr><w:gridSpan w:val="99"/></w:tcPr>'
            )
        ),
    ),
    "xlsx, numbers": one_file("a.xlsx", lambda n: xlsx(noise(n))),
    "xlsx, empty cells": one_file("a.xlsx", lambda n: workbook(f"<row>{'<c/>' * 99}</row>" * n)),
    "xlsx, empty rows": one_file("a.xlsx", lambda n: workbook("<row/>" * n)),
    "xlsx, far cells": one_file(
        "a.xlsx", lambda n: workbook('<row><c r="XFD1"><v>1</v></c></row>' * n)
    ),
    "xlsx, formulas": one_file(
        "a.xlsx",
        lambda n: workbook(
            '<row><c r="A2"><f t="shared" si="0">A1+B1*C1</f></c></row>'
            + '<row><c r="A9"><f t="shared" si="0"/><v>1</v></c></row>' * n
        ),
    ),
    "xlsx, styles": one_file("a.xlsx", lambda n: workbook(styles='<xf numFmtId="14"/>' * n)),
    "ods, numbers": one_file("a.ods", lambda n: ods(noise(n))),
    "ods, empty cells": one_file(
        "a.ods", lambda n: ods([HEADER], f"<table:table-row>{'<a/>' * n}</table:table-row>")
    ),
    "ods, repeated rows": one_file(
        "a.ods",
        lambda n: ods(
            [HEADER],
            f'<table:table-row table:number-rows-repeated="{n}">{CELL * 9}</table:table-row>',
        ),
    ),
    "html, a table": one_file("a.html", lambda n: html(noise(n))),
    "html, empty rows": one_file("a.html", lambda n: "<table>" + "<tr><td>" * n),
    "html, attributes": one_file("a.html", lambda n: f"<p {'a ' * n}>s = 8"),
    "html, open tags": one_file("a.html", lambda n: "<p>s = 8" + "<a b='" * n),
    "html, open comments": one_file("a.html", lambda n: "<p>s = 8" + "<!-- >" * n),
    "md, a table": one_file("a.md", lambda n: markdown(noise(n))),
    "txt, an aligned table": one_file("a.txt", lambda n: aligned(noise(n))),
    "txt, worked lines": one_file("a.txt", lambda n: lines(n, worked_step)),
    "txt, short lines": one_file(
        "a.txt", lambda n: lines(n, lambda rng: f"{rng.choice('syb')}={rng.randint(1, 9)}")
    ),
    "txt, one name": one_file("a.txt", lambda n: "t=1:\n" + "y=1\n" * n),
    "txt, changes": one_file("a.txt", lambda n: "s=1\nΔw1=1\nΔb=2\n" * n),
    "txt, unknown names": one_file(
        "a.txt", lambda n: "s=1\n" + lines(n, lambda rng: f"a q{rng.randint(1, 99999)}=1")
    ),
    "txt, slips and unknown names": one_file(
        "a.txt",
        lambda n: lines(250, worked_step) + "\n" + lines(n, lambda rng: f"q={rng.randint(1, 999)}"),
    ),
    "txt, long sums": one_file("a.txt", lambda n: lines(n, lambda rng: f"s={working(rng, 60)}")),
    "txt, continued lines": one_file("a.txt", lambda n: "s = 1\n" + "= 1 + 2\n" * n),
    "txt, one line of digits": one_file("a.txt", lambda n: "s = " + "1" * n + " a"),
    "txt, one line of spaces": one_file("a.txt", lambda n: "s = 1" + " " * n + "?"),
    "md, dashes": long_lines("-", end="a"),
    "md, stars": long_lines("*a "),
    "md, brackets": long_lines("(1 ", "s = "),
    "md, headings": long_lines("t 1: "),
    "md, equals signs": long_lines("w1="),
    "csv, numbers": one_file("a.csv", lambda n: delimited(noise(n))),
    "csv, decimal commas": one_file(
        "a.csv", lambda n: delimited(noise(n, number=decimal), ";").replace(".", ",")
    ),
    "csv, working": one_file("a.csv", lambda n: delimited(noise(n, number=working))),
    "csv, unknown titles": one_file("a.csv", lambda n: delimited(noise(n, UNKNOWN))),
    "csv, no counters": one_file("a.csv", lambda n: delimited(row[2:] for row in noise(n))),
    "csv, one value an epoch": one_file(
        "a.csv", lambda n: delimited(row[:3] for row in noise(4 * n)[::4])
    ),
    "csv, small tables": one_file("a.csv", lambda n: lines(n, small_table)),
    "csv, many columns": one_file(
        "a.csv", lambda n: delimited(noise(8, [f"k{i}" for i in range(n)]))
    ),
    "csv, on its side": one_file(
        "a.csv", lambda n: delimited(list(zip(*noise(400), strict=True)) * n)
    ),
    "csv, words": one_file(
        "a.csv", lambda n: delimited(noise(n, number=lambda rng: f"q{rng.randint(1, 9999)}")[1:])
    ),
    "yaml, values": one_file("a.yaml", lambda n: json.dumps({"answers": by_id(n)}, indent=0)),
    "json, values": one_file("a.json", lambda n: json.dumps({"answers": by_id(n)})),
    "json, working": one_file("a.json", lambda n: json.dumps({"answers": by_id(n, working)})),
    "json, lists": one_file("a.json", lambda n: json.dumps({"answers": {"1.1.w": [[1]] * n}})),
    "txt, Cyrillic": one_file(
        "a.txt", lambda n: ("сумма s = 8, выход y = 1\n" * n).encode("cp1251")
    ),
    "docx, a photo": one_file(
        "a.docx",
        lambda n: with_parts(
            docx(START), {"word/a.png": lambda _: random.Random(n).randbytes(1000 * n)}
        ),
    ),
    "twenty text files": lambda n: {f"{i}.txt": lines(n + i, worked_step) for i in range(20)},
    "twenty Word files": lambda n: {f"{i}.docx": docx(START + "<w:p/>" * n) for i in range(20)},
    "a workbook and text": lambda n: {
        "a.xlsx": workbook(f"<row>{'<c/>' * 99}</row>" * 3000),
        "a.txt": lines(n, worked_step),
    },
}


def hand_in(shape, count):
    """Each file's bytes, by its name."""
    files = SHAPES[shape](count)
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
