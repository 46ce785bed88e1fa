"""The form that uploads a class, and the choices on its preview."""

import json
import re
from collections.abc import Mapping, Sequence

from django import forms

from grader.cohort import class_lists
from grader.cohort.register import Register
from grader.engine.prose import Text
from grader.web.models import Member, UploadedFile
from grader.web.uploaded_files import Choice, FileDecision
from grader.web.words import in_words, lazily


class ClassUpload(forms.Form):
    file = forms.FileField(label=lazily(Text("A zip of the class's work")))
    gradebook = forms.FileField(
        label=lazily(Text("The LMS's gradebook, if you have it")),
        help_text=lazily(
            Text(
                "Moodle's grading worksheet or Canvas' export. It tells namesakes apart, and says "
                "who is in each group."
            )
        ),
        required=False,
    )

    def clean_gradebook(self) -> object:
        file = self.cleaned_data["gradebook"]
        if file and file.size > class_lists.MAX_BYTES:
            most = class_lists.MAX_BYTES // 10**6
            cause = Text("A gradebook may have at most {count} MB.", count=most)
            raise forms.ValidationError(in_words(cause))
        return file


class FileChoices:
    """What the preview's fields say about the files that it showed.

    Only what was edited on that page counts, so an older page keeps a colleague's other choices.
    `edited` has the new choices, and `errors` are by the id of a bundle.
    """

    def __init__(
        self,
        posted: Mapping[str, str],
        rows: Sequence[UploadedFile],
        members: Sequence[Member],
        register: Register,
    ) -> None:
        self.edited: dict[UploadedFile, Choice] = {}
        self.errors: dict[int, Text] = {}
        self._members, self._register = members, register
        for row in rows:
            if (shown := posted.get(f"shown-{row.pk}")) is None:
                continue
            bundle = FileDecision.of(row).bundle
            typed = posted.get(f"student-{bundle}")
            owners = Choice.of(row).owners if typed is None else self._owners(typed, bundle)
            choice = Choice(owners, f"leave-out-{row.pk}" in posted)
            if json.dumps(choice) != shown or bundle in self.errors:
                self.edited[row] = choice

    def _owners(self, typed: str, bundle: int) -> list[int]:
        """The ids of the members whom it names. A comma parts two of them, unless a name has it."""
        indices: list[int] = []
        for part in filter(None, map(str.strip, typed.split(";"))):
            names = [part] if self._register.meant_by(part) else re.split(r"\s*,\s*", part)
            for name in filter(None, names):
                indices += (meant := self._register.meant_by(name))
                if not meant:
                    self.errors[bundle] = Text(
                        "“{name}” fits no one student. Give their id.", name=name[:100]
                    )
        return sorted({self._members[index].pk for index in indices})
