"""Joins documents' typst sources and compiles them, with typst's own fonts alone."""

import io
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from grader.engine.images import detached
from grader.errors import InputError, Problem
from grader.rendering import look
from grader.rendering.pdf import sealing
from grader.specs.exercise import Exercise

if TYPE_CHECKING:
    from typst import Compiler

# Characters of source for one run of typst, whose memory grows with them.
BATCH = 60_000
# Typst keeps what it has laid out until this many runs have not used it.
REMEMBERED_RUNS = 10
PAPERS = {"a4": "a4", "letter": "us-letter"}

_this_thread = threading.local()


def compiled(sources: Sequence[str], exercise: Exercise, *, duplex: bool = True) -> bytes:
    """One PDF, with the exercise's paper and logo.

    Each document has its own pages, and counts them. If `duplex`, it begins on an odd page.
    Otherwise it begins on the next page and is in smaller type, as keys are.
    """
    require(exercise)
    sources, figures = _with_figures_apart(sources)
    parts = [_typeset(batch, figures, exercise, duplex=duplex) for batch in _batches(sources)]
    return parts[0] if len(parts) == 1 else joined(parts, duplex=duplex)


def page_count(source: str, exercise: Exercise) -> int:
    require(exercise)
    from pypdf import PdfReader

    return len(PdfReader(io.BytesIO(compiled([source], exercise))).pages)


def joined(files: Iterable[bytes], *, duplex: bool) -> bytes:
    from pypdf import PdfReader, PdfWriter

    whole = PdfWriter()
    for file in files:
        if duplex and len(whole.pages) % 2:
            whole.add_blank_page()
        with PdfReader(io.BytesIO(file)) as part:  # closing it frees what was parsed
            for page in part.pages:
                whole.add_page(page)
            whole.reset_translation(part)
    whole.write(out := io.BytesIO())
    return out.getvalue()


def require(exercise: Exercise) -> None:
    if not all(map(find_spec, ("typst", "pypdf"))):
        cause = 'PDF needs the pdf extra; in Tracegrade\'s folder, run: pip install ".[pdf]"'
        raise InputError(Problem(exercise.source, 1, cause))


def _with_figures_apart(sources: Sequence[str]) -> tuple[list[str], dict[str, bytes]]:
    plain, figures = [], {}
    for source in sources:
        text, own = detached(source, "figures")
        plain.append(text)
        figures.update(own)
    return plain, figures


def _batches(sources: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for source in sources:
        if size > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(source)
        size += len(source)
    yield batch


def _typeset(
    sources: Sequence[str], figures: Mapping[str, bytes], exercise: Exercise, *, duplex: bool
) -> bytes:
    from typst import TypstError

    logo = look.logo(exercise)
    files: Any = {name: text.encode() for name, text in _files(sources, exercise, duplex).items()}
    # Tags help a screen reader, but a pile of sheets is for the printer, and they are slow.
    tags = len(sources) == 1
    try:
        # The root is all that an author's template can read.
        with TemporaryDirectory() as root:
            if logo:
                Path(root, "logo").write_bytes(logo.data)
            for name, data in figures.items():
                Path(root, "figures").mkdir(exist_ok=True)
                Path(root, "figures", name).write_bytes(data)
            pdf = _compiler().compile(files, format="pdf", root=root, pdf_tags=tags)
    except TypstError as error:
        cause = sealing.explained(error.message, error.diagnostic)
        raise InputError(look.typst_problem(exercise, cause, error.diagnostic)) from error
    if len(files["main.typ"]) > BATCH // 3:
        _forget_older_batches()
    assert isinstance(pdf, bytes)
    return pdf


def _forget_older_batches() -> None:
    """Empty runs are the only way to age typst's cache. The last batch stays, for the next."""
    for _ in range(REMEMBERED_RUNS - 2):
        _compiler().compile(b"", format="svg")


def _files(sources: Sequence[str], exercise: Exercise, duplex: bool) -> dict[str, str]:
    """With the bundled templates, users' text is only ever text, so nothing needs sealing."""
    own = look.folder(exercise)
    files = {name: look.template(own, name) for name in ("page.typ", "shelves.typ")}
    if own:
        files = {name: sealing.without_keywords(text) for name, text in files.items()}
        sources = list(map(sealing.without_keywords, sources))
    main = "\n".join(_main(sources, exercise, duplex))
    if look.own_file(own, "page.typ"):  # the copy may be older than some of the functions
        files["bundled.typ"] = look.template(None, "page.typ")
        main = f'#import "bundled.typ": *\n{main}'
    files["main.typ"] = main
    return sealing.sealed(files) if own else files


def _main(sources: Sequence[str], exercise: Exercise, duplex: bool) -> Iterator[str]:
    logo = 'image("/logo")' if exercise.spec.look.logo else "none"
    yield '#import "page.typ": *'
    yield '#import "shelves.typ"'
    yield f'#show: booklet.with("{PAPERS[exercise.spec.look.paper]}", {str(duplex).lower()})'
    for index, source in enumerate(sources):
        if index:
            yield '#pagebreak(to: "odd")' if duplex else "#pagebreak(weak: true)"
        yield f"#[#let paper = paper.with({index}, {str(duplex).lower()}, {logo})\n{source}]"


def _compiler() -> "Compiler":
    """A compiler serves one call at a time, so each thread has its own."""
    if not hasattr(_this_thread, "compiler"):
        from typst import Compiler, Fonts

        _this_thread.compiler = Compiler(
            font_paths=Fonts(include_system_fonts=False),
            ignore_system_fonts=True,
        )
    compiler: Compiler = _this_thread.compiler
    return compiler
