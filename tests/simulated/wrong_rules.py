"""The wrong rules that a student may follow, and the exercises in which each makes sense."""

PERCEPTRON_RULES = (
    "bias_left_out",
    "bias_not_updated",
    "update_sign",
    "update_always",
    "stale_weights",
    "other_rule",
    "rate_left_out",
    "input_left_out",
    "at_zero",
)
DELTA_RULES = tuple(rule for rule in PERCEPTRON_RULES if rule not in ("update_always", "at_zero"))


def possible_rules(task):
    """The rules that have one clear meaning in this task, and could change its numbers."""
    needs = {
        "bias_left_out": "b" in task.weights,
        "bias_not_updated": task.trains_bias,
        # With (d − y), an update after a right output adds nothing.
        "update_always": task.rule == "target",
        "stale_weights": not task.batch,
        "other_rule": (
            task.rule != "half_error" if task.is_perceptron else task.activation == "linear"
        ),
        "rate_left_out": task.rate != 1,
        "at_zero": len(task.outputs) == 2,
    }
    rules = PERCEPTRON_RULES if task.is_perceptron else DELTA_RULES
    return [rule for rule in rules if needs.get(rule, True)]
