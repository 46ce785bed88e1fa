"""`grader demo`: the main job, on the lecture's exercise."""

from importlib.resources import as_file, files
from pathlib import Path

import click

import grader
from grader.cli.demo_class import mark_a_class
from grader.cli.output import emit

EXERCISE = "perceptron/lecture"
SHEETS = {
    "right.csv": "all right",
    "carried-slip.csv": "one slip, carried on",
    "bias-left-out.csv": "a wrong rule throughout",
    "slides.yaml": "the lecture's own figures, which end early",
}


def run_demo(folder: Path, lang: str) -> None:
    exercise = grader.load(EXERCISE)
    trace = grader.solve(exercise)
    assert isinstance(trace, grader.Trace)
    emit(grader.render(trace, "html", lang), folder / "solution.html")
    emit(grader.render(trace, "md", lang), folder / "solution.md")
    for format in ("html", "xlsx", "csv"):
        emit(grader.sheet(exercise, format, lang), folder / f"sheet.{format}")
    final = [
        f"{e.id.removeprefix('final.')} = {e.value}"
        for e in trace.events
        if e.kind == "final_weight"
    ]
    click.echo(f"Solved {EXERCISE}: {', '.join(final)}\n")
    for name, description in SHEETS.items():
        with as_file(files("grader.exercises") / "perceptron" / "answers" / name) as path:
            result = grader.grade(exercise, path)
        assert isinstance(result, grader.Result)
        emit(grader.render(result, "html", lang), folder / f"feedback-{path.stem}.html")
        click.echo(f"{name} ({description}): {result.score:.0%}")
        for mistake in result.mistakes:
            others = f" and {len(mistake.at) - 1} more" * (len(mistake.at) > 1)
            click.echo(f"    {mistake.kind} ({mistake.code}) at {mistake.at[0]}{others}")
    click.echo(f"\nA simulated class, from {folder / 'class' / 'submissions.zip'}:")
    mark_a_class(trace.exercise, folder / "class", lang)
    click.echo(
        f"\nOpen {folder / 'solution.html'}. The blank sheets and the feedback are beside it."
    )
