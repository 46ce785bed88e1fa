"""Asks before a change that has consequences. It needs no script, and stores nothing.

The page that asks posts the same fields again, with a digest of all that it showed. If anything
has changed by then, the digest no longer fits, and the question is asked anew.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from grader.engine.prose import Text
from grader.web.models import Assignment, Member
from grader.web.pages import page
from grader.web.parameters import posted_fields
from grader.web.storing import digest
from grader.web.words import in_words

ANSWER = "confirmed"


class Consequences(NamedTuple):
    """What a change would do. `basis` is whatever else must be the same when it is confirmed."""

    sentences: Sequence[Text]
    basis: object = None
    heading: Text = Text("This change is not saved yet. If you save it:")
    yes: Text = Text("Yes, save it")


def question(
    request: HttpRequest,
    me: Member,
    consequences: Consequences,
    assignment: Assignment | None = None,
    form: BaseForm | None = None,
    fields: Sequence[tuple[str, str]] | None = None,
) -> HttpResponse | None:
    """The page that asks, or None if there is nothing to ask or the answer was yes.

    Call it in the transaction that makes the change. The `form` is shown below the question, to be
    corrected. `fields` are what a yes posts, if not those of this request.
    """
    if not consequences.sentences:
        return None
    if fields is None:
        fields = [(name, value) for name, value in posted_fields(request) if name != ANSWER]
    # A browser sends each line break as CR LF.
    entered = form.cleaned_data if form else sorted((n, text.splitlines()) for n, text in fields)
    answer = digest(
        request.path,
        entered,
        [in_words(sentence) for sentence in consequences.sentences],
        consequences.basis,
    )
    if request.POST.get(ANSWER) == answer:
        return None
    is_stale = ANSWER in request.POST
    return page(
        request,
        "question",
        me,
        assignment,
        status=409 if is_stale else 200,
        is_stale=is_stale,
        consequences=consequences,
        fields=[*fields, (ANSWER, answer)],
        form=form,
    )
