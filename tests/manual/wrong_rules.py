"""The table of a model's wrong rules, from those that its exercises have."""

from grader.rendering.writer import Writer
from tests.manual.markdown import code, table


def wrong_rules(exercises):
    """A message that depends on the spec is shown as it is in the first exercise that has it."""
    wordings = {}
    for exercise in exercises:
        writer = Writer(exercise, "text", "en", decimal_comma=False)
        for rule in exercise.wrong_rules:
            own = wordings.setdefault(rule.code, {})
            own.setdefault(rule.description.message, writer.markup(rule.description))
    rows = [(code(name), "; or ".join(own.values())) for name, own in sorted(wordings.items())]
    return table(["Code", "What the feedback says, for example"], rows)
