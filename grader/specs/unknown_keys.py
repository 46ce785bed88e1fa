"""What to do about a key that a spec cannot have."""

from collections.abc import Collection
from difflib import get_close_matches

from grader.errors import Message, some, suggestion
from grader.models.spec import Spec
from grader.specs import model_search

LIKENESS_OF_A_TYPO = 0.85
MOST_MODELS_NAMED = 3


def remedy_for(key: str, known: Collection[str], written: Collection[str]) -> Message:
    """A key that is `written` beside this one cannot be what was meant by it."""
    if ":" in key:
        return Message("put a space after the colon")
    free = [each for each in known if each not in written]
    free.sort(key=Spec.model_fields.__contains__)  # the model's own keys come first
    is_a_typo = get_close_matches(key[:60].lower(), free, cutoff=LIKENESS_OF_A_TYPO)
    if "model" in known and not is_a_typo and (others := _models_that_take(key)):
        return Message(
            "this model has no such setting, which is for {models}; "
            "remove it, or use one of: {names}",
            models=some(others, MOST_MODELS_NAMED),
            names=", ".join(free),
        )
    return suggestion(key, free) if free else Message("remove it")


def _models_that_take(key: str) -> list[str]:
    return [each.name for each in model_search.installed().models if key in each.spec.model_fields]
