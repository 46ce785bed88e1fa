"""What several forms have in common."""

from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict

from grader.engine.prose import Text
from grader.web.models import NAME_LENGTH
from grader.web.words import lazily


def line_field(label: Text, **options: Any) -> forms.CharField:
    return forms.CharField(label=lazily(label), max_length=NAME_LENGTH, **options)


def choice_field(label: Text, choices: dict[str, Text], **options: Any) -> forms.ChoiceField:
    named = [(value, lazily(text)) for value, text in choices.items()]
    return forms.ChoiceField(label=lazily(label), choices=named, **options)


class Settings(forms.ModelForm):  # type: ignore[type-arg]
    """Saves only what was changed on its page, so that an old tab undoes no later change.

    The page has a hidden field with the values that it was sent with.
    """

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        stored = {name: self._as_posted(name) for name in self.fields if name != "shown"}
        self.initial["shown"] = urlencode(stored)
        if data is not None:
            shown = dict(parse_qsl(data.get("shown", ""), keep_blank_values=True))
            untouched = {
                name: stored[name] for name in stored if data.get(name, "") == shown.get(name)
            }
            self.data = {**data.dict(), **untouched, "shown": self.initial["shown"]}

    def _as_posted(self, name: str) -> str:
        """The field's stored value, as a browser would post it."""
        field = self.fields[name]
        value = field.prepare_value(self.get_initial_for_field(field, name))
        if isinstance(value, bool):
            return "on" if value else ""
        if isinstance(value, datetime):
            return str(field.widget.format_value(value))
        return "" if value is None else str(value)
