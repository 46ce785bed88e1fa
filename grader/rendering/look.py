"""The files that a spec's `look` names: its logo and its own templates."""

import os
import re
from importlib.resources import files
from pathlib import Path
from traceback import extract_tb

from grader.engine.images import Image
from grader.errors import InputError, Message, Problem, quoted
from grader.specs.exercise import Exercise
from grader.specs.files import read_text
from grader.specs.images import read_image


def logo(exercise: Exercise) -> Image | None:
    if not (name := exercise.spec.look.logo):
        return None
    path = _beside(exercise, name)
    if not os.path.isfile(path):
        raise _absent(exercise, "logo", Message("file {name}", name=quoted(name)))
    return read_image(path)


def folder(exercise: Exercise) -> Path | None:
    """Where the author's own templates are."""
    if not (name := exercise.spec.look.templates):
        return None
    if not os.path.isdir(path := _beside(exercise, name)):
        raise _absent(exercise, "templates", Message("folder {name}", name=quoted(name)))
    return path


def own_file(own: Path | None, name: str) -> Path | None:
    """Only a plain name is looked up, so a template includes nothing from outside its folder."""
    if own and re.fullmatch(r"\w[\w. -]*", name) and os.path.isfile(own / name):
        return own / name
    return None


def template(own: Path | None, name: str) -> str:
    """The author's file of this name, or else the bundled one."""
    if path := own_file(own, name):
        return read_text(path, str(path))
    if not re.fullmatch(r"(\w+/)?\w[\w.-]*", name):
        raise FileNotFoundError(name)
    return (files("grader.reports") / name).read_text(encoding="utf-8")


def version(own: Path | None) -> object:
    """Changes when a template is edited."""
    if own is None:
        return None
    stats = {path.name: path.stat() for path in own.iterdir() if os.path.isfile(path)}
    return frozenset((name, stat.st_mtime_ns, stat.st_size) for name, stat in stats.items())


def template_problem(own: Path, error: Exception) -> Problem:
    """Jinja puts templates' lines in the traceback. The last of the author's is to blame."""
    frames = [f for f in extract_tb(error.__traceback__) if Path(f.filename).parent == own]
    cause = getattr(error, "message", None) or str(error) or type(error).__name__
    if type(error).__name__ == "TemplateNotFound":
        cause = Message("there is no template {name}", name=quoted(cause))
    if not frames:
        return Problem(str(own), 1, cause)
    return Problem(frames[-1].filename, frames[-1].lineno or 1, cause)


def typst_problem(exercise: Exercise, cause: str, diagnostic: str) -> Problem:
    """Blames the file of the author's that typst most likely failed on."""
    own, name = folder(exercise), exercise.spec.look.logo
    if re.search("(decode|parse) (image|SVG)", cause):
        if 'image("figures/' in diagnostic or not name:
            return Problem(
                exercise.source, 1, Message("{cause}; save the text's images again", cause=cause)
            )
        return Problem(
            str(_beside(exercise, name)), 1, Message("{cause}; save the logo again", cause=cause)
        )
    line = re.search(r"((?:page|shelves)\.typ):(\d+)", diagnostic)
    if line and (path := own_file(own, line[1])):
        return Problem(str(path), int(line[2]), cause)
    return Problem(
        str(own or exercise.source),
        1,
        Message("typst cannot set the document: {cause}", cause=cause),
    )


def _beside(exercise: Exercise, name: str) -> Path:
    return Path(exercise.source).parent / name


def _absent(exercise: Exercise, key: str, what: str) -> InputError:
    cause = Message(
        "look.{key}: there is no {what}; give its path from the spec's folder", key=key, what=what
    )
    return InputError(Problem(exercise.source, 1, cause))
