"""The fields that several forms have."""

from typing import Any

from django import forms

from grader.engine.prose import Text
from grader.web.models import NAME_LENGTH
from grader.web.words import lazily


def line_field(label: Text, **options: Any) -> forms.CharField:
    return forms.CharField(label=lazily(label), max_length=NAME_LENGTH, **options)


def choice_field(label: Text, choices: dict[str, Text], **options: Any) -> forms.ChoiceField:
    named = [(value, lazily(text)) for value, text in choices.items()]
    return forms.ChoiceField(label=lazily(label), choices=named, **options)
