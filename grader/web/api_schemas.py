"""The shapes of the API's requests and replies."""

from typing import Annotated, Any, Literal

from django.db.models import QuerySet
from ninja import Schema
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from grader.cohort.columns import plain
from grader.formats import Language
from grader.web.models import NAME_LENGTH

MAX_ANSWERS = 20_000
_SPEC = "model: perceptron\nsamples: [{x: [1, 1], target: 1}]\nweights: [0, -1]"
MAX_TYPED = 2_000  # characters in one value


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("write plain text on one line")
    return text


def _as_id(id: object) -> object:
    return plain(str(id)) if type(id) in (int, str) else id


Typed = Annotated[str, Field(max_length=MAX_TYPED)] | StrictInt | bool | float | None
Answers = Annotated[dict[str, Typed | list[Typed | list[Typed]]], Field(max_length=MAX_ANSWERS)]
Title = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(_printable)]
StudentId = Annotated[
    str,
    Field(min_length=1, max_length=NAME_LENGTH),
    BeforeValidator(_as_id),
    AfterValidator(_printable),
]
Spelled = str | list[str]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Solve(_Request):
    spec: str = Field(description="The YAML text.", examples=[_SPEC])
    student: StudentId | None = None
    variant: Title | None = None


class Grade(Solve):
    answers: Answers
    lang: Language | None = None


class NewAssignment(_Request):
    spec: str = Field(description="The YAML text.", examples=[_SPEC])
    course: int | None = Field(None, description="By default, a course of your own named API.")
    title: Title = ""
    attempts: int | None = Field(None, ge=1, le=1000)


class NewSubmission(_Request):
    student: StudentId
    answers: Answers
    lang: Language | None = None


class Page(Schema):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, items: QuerySet[Any]) -> dict[str, Any]:
        return {
            "count": items.count(),
            "items": list(items[self.offset : self.offset + self.limit]),
        }


class Error(Schema):
    detail: str | list[dict[str, Any]]


class Event(Schema):
    id: str
    kind: str
    value: Spelled
    decision: bool
    asked: bool
    inputs: list[str]


class Trace(Schema):
    format: int
    model: str
    variant: str | None
    converged: bool
    events: list[Event]


class Mark(Schema):
    id: str
    verdict: Literal["correct", "follow_through", "wrong", "missing", "unreadable"]
    written: Spelled | None
    expected: Spelled
    key: Spelled | None


class Mistake(Schema):
    kind: Literal["slip", "misconception"]
    code: str
    at: list[str]
    message: str


class Result(Schema):
    format: int
    student: str | None
    variant: str | None
    status: Literal["graded", "review", "refused"]
    score: float | None
    points: float | None
    marks: list[Mark]
    mistakes: list[Mistake]
    reasons: list[str]
    reason_codes: list[str]
    notes: list[str]


class Submission(Result):
    id: int
    created: str
    answers: dict[str, Any]
    is_manual: bool
    comment: str


class Course(Schema):
    id: int
    title: str


class Assignment(Course):
    course: int = Field(validation_alias="course_id")
    is_practice: bool
    attempts: int | None


class AssignmentWithSpec(Assignment):
    version: int
    spec: str


class Courses(Schema):
    count: int
    items: list[Course]


class Assignments(Schema):
    count: int
    items: list[Assignment]


class Submissions(Schema):
    count: int
    items: list[Submission]
