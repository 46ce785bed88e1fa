"""The command that lists the models by field, and finds one by a common name."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from grader.errors import quoted

if TYPE_CHECKING:
    from grader.models.model import Model

TITLES_FROM = 40  # the column


@click.command(name="list", epilog='Example: grader list "decision tree"')
@click.argument("words", nargs=-1, metavar="[NAME]")
def list_models(words: Sequence[str]) -> None:
    """List the models by field, with their bundled exercises.

    With NAME, show only the models that it means. It may be a common name, such as
    "linear regression", or a field, such as "neural networks".
    """
    from grader.specs import model_search
    from grader.specs.loading import bundled_exams, bundled_title

    shown, broken = model_search.installed()
    for name, cause in broken.items():
        click.echo(_row(name, cause), err=True)
    search = " ".join(words).strip()
    if search and not (shown := model_search.found(search, shown)):
        click.echo(f"no model is known as {quoted(search)}; {model_search.remedy(shown)}", err=True)
        raise click.exceptions.Exit(1)
    fields = (
        "\n".join([area.value, *(row for model in group for row in _rows_of(model))])
        for area, group in model_search.by_area(shown).items()
    )
    click.echo("\n\n".join(fields))
    if search:
        name = shown[0].name if len(shown) == 1 else "MODEL"
        click.echo(f"\nStart a spec with: grader new {name}")
    else:
        papers = (_row(f"    {name}", bundled_title(name)) for name in bundled_exams())
        click.echo("\n".join(["\nWhole papers", *papers]))


def _rows_of(model: "Model") -> Iterator[str]:
    from grader.specs.loading import bundled, bundled_title

    yield _row(f"  {model.name}", model.title.message)
    for exercise in bundled():
        if exercise.startswith(f"{model.name}/"):
            yield _row(f"    {exercise}", bundled_title(exercise))


def _row(name: str, title: str) -> str:
    return f"{name:<{TITLES_FROM - 1}} {title}".rstrip()
