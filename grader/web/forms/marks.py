"""The forms for a person's word on a submission."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from grader.engine.prose import Text
from grader.web.words import in_words, lazily


class _Percent(forms.FloatField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").replace(",", ".").rstrip("% "))


class ManualMark(forms.Form):
    score = _Percent(
        label=lazily(Text("Manual mark, in per cent")),
        help_text=lazily(Text("Leave it empty for the automatic one.")),
        widget=forms.TextInput({"inputmode": "decimal"}),
        min_value=0,
        max_value=100,
        required=False,
    )
    comment = forms.CharField(
        label=lazily(Text("Comment for the student")),
        widget=forms.Textarea({"rows": 2}),
        max_length=5000,
        required=False,
    )

    @property
    def share(self) -> float | None:
        score: float | None = self.cleaned_data["score"]
        # In floats, 66.6 / 100 is less than 0.666.
        return None if score is None else float(Decimal(str(score)) / 100)


class Corrections(forms.Form):
    values = forms.CharField(
        label=lazily(Text("Values that were misread, one on each line, as in 1.2.s = 15")),
        widget=forms.Textarea({"rows": 2, "class": "code", "spellcheck": "false"}),
        max_length=50_000,
        required=False,
    )

    def clean_values(self) -> dict[str, str]:
        lines = [line for line in self.cleaned_data["values"].splitlines() if line.strip()]
        pairs = [re.fullmatch(r"\s*([\w.]+)\s*[=:](.*)", line) for line in lines]
        if not all(pairs):
            raise forms.ValidationError(in_words(Text("Write each line as id = value.")))
        return {pair[1]: pair[2].strip() for pair in pairs if pair}
