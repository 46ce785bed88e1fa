"""The pages that have generated sections, as they should be now.

A section stands between `<!-- generated: NAME -->` and `<!-- end -->`. The rest of a page is its
author's, and stays as it is.
"""

import random
import re
from functools import cache

import grader
from grader import models
from grader.specs.loading import bundled
from grader.specs.model_search import by_area
from tests.manual.ids import ids
from tests.manual.keys import common_keys, own_keys
from tests.manual.markdown import code, table
from tests.manual.wrong_rules import wrong_rules
from tests.models.drawn import declared_in_test, drawn, exercise_names, further_exercises
from tests.sheets import ROOT

DOCS = ROOT / "docs"
RANDOM_SPECS = 12
SECTION = re.compile(r"(?s)<!-- generated: ([\w ]+) -->\n.*?<!-- end -->")
NEW_PAGE = """\
# `{name}`

{title}.

```yaml
{example}
```

## Keys

<!-- generated: keys -->
<!-- end -->

## Ids

<!-- generated: ids -->
<!-- end -->

## Wrong rules

<!-- generated: wrong rules -->
<!-- end -->
"""


def stale_pages(names=models.BUNDLED):
    """The new text of each page that is missing or out of date, by its path."""
    pages = [
        _refreshed(DOCS / "specs.md", {"keys": common_keys}),
        index_page(),
        *map(_model_page, names),
    ]
    return {path: text for path, text in pages if text != _text_of(path)}


def index_page():
    return _refreshed(DOCS / "models" / "README.md", {"models": _index})


def _text_of(path):
    return path.read_text(encoding="utf-8") if path.exists() else None


def _refreshed(path, sections, text=None):
    def section(match):
        return f"<!-- generated: {match[1]} -->\n\n{sections[match[1]]()}\n\n<!-- end -->"

    return path, SECTION.sub(section, text or _text_of(path))


def _index():
    fields = by_area([models.model_named(name) for name in models.BUNDLED])
    return "\n\n".join(f"## {area.value}\n\n{_listed(group)}" for area, group in fields.items())


def _listed(group):
    rows = [
        (
            f"[`{model.name}`]({model.name}.md)",
            model.title.message,
            ", ".join(model.common_names),
            ", ".join(code(each.partition("/")[2]) for each in exercise_names(model.name)),
        )
        for model in group
    ]
    return table(["Model", "Subject", "Also known as", "Bundled exercises"], rows)


def _model_page(name):
    model, path = models.model_named(name), DOCS / "models" / f"{name}.md"
    sections = {
        "keys": lambda: own_keys(model),
        "ids": lambda: ids(model, _exercises(name)),
        "wrong rules": lambda: wrong_rules(_exercises(name)),
    }
    return _refreshed(path, sections, _text_of(path) or _new_page(model))


def _new_page(model):
    texts = [bundled()[name].read_text(encoding="utf-8") for name in exercise_names(model.name)]
    example = min(texts, key=len, default=f"model: {model.name}").strip()
    return NEW_PAGE.format(name=model.name, title=model.title.message, example=example)


@cache
def _exercises(name):
    """Ids and wrong rules depend on a spec's settings, so these have as many as can be found."""
    seeds = range(RANDOM_SPECS if declared_in_test(name, "random_spec") else 0)
    return [
        *map(grader.load, exercise_names(name)),
        *further_exercises(name),
        *(drawn(name, random.Random(seed))[1] for seed in seeds),
    ]
