"""What a platform says in a launch or a roster, as far as the service uses it."""

import re
from typing import Annotated, Any

from lti_tool.lti_core.utils import normalize_role
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from grader.web.lti.models import ID_LENGTH
from grader.web.models import NAME_LENGTH, Role

_SPEC = "https://purl.imsglobal.org/spec/"
_CORE = f"{_SPEC}lti/claim/"
_MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_HELPERS = tuple(f"{_MEMBERSHIP}/Instructor#{each}" for each in ("TeachingAssistant", "Grader"))
_VARIABLE = re.compile(r"\$\{?[A-Za-z]+(\.\w+)+(<[^<>]*>)?\}?")


def is_a_variable(value: object) -> bool:
    """Where a platform has no value, it may send the name, such as "$Person.sourcedId"."""
    return isinstance(value, str) and _VARIABLE.fullmatch(value.strip()) is not None


def _line(value: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(value).split())))[:NAME_LENGTH]


Id = Annotated[str, Field(max_length=ID_LENGTH, pattern=r"^[^\x00-\x1f]+$")]
Url = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00-\x1f]*$")]
Line = Annotated[str, BeforeValidator(_line)]


class _Claims(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """Canvas sends null or a variable for what it lacks, and PHP [] for an empty object."""
        if not isinstance(data, dict):
            return data
        return {k: v for k, v in data.items() if v not in (None, []) and not is_a_variable(v)}


class Person(_Claims):
    """As a roster lists them."""

    sub: Id = Field(validation_alias="user_id")
    roles: list[str] = []
    status: str = "Active"
    name: Line = ""
    given_name: Line = ""
    family_name: Line = ""
    student_id: Line = Field("", validation_alias="lis_person_sourcedid")

    @property
    def full_name(self) -> str:
        return self.name or _line(f"{self.given_name} {self.family_name}")

    @property
    def role(self) -> Role | None:
        """Only a role in the course counts, and none in the institution."""
        roles = set(map(normalize_role, self.roles)) if self.status == "Active" else set()

        def has(name: str) -> bool:
            own = (f"{_MEMBERSHIP}#{name}", f"{_MEMBERSHIP}/{name}")
            return any(role in own or role.partition("#")[0] in own for role in roles)

        # An assistant is sent as an instructor too.
        if has("TeachingAssistant") or any(role.startswith(_HELPERS) for role in roles):
            return Role.ASSISTANT
        return Role.INSTRUCTOR if has("Instructor") else Role.STUDENT if has("Learner") else None


class Titled(_Claims):
    id: Id
    title: Line = ""
    label: Line = ""


class Choosing(_Claims):
    deep_link_return_url: Url
    data: Any = None


class _Details(_Claims):
    """The few fields that are used of each of several claims."""

    assignment: str = ""
    context_memberships_url: Url = ""
    lineitem: Url = ""
    locale: Line = ""
    made: str = ""
    person_sourcedid: Line = ""


def _details(name: str) -> Any:
    return Field(default_factory=_Details, validation_alias=name)


class Launch(Person):
    sub: Id = Field(validation_alias="sub")
    roles: list[str] = Field([], validation_alias=f"{_CORE}roles")
    nonce: str
    deployment_id: Id = Field(validation_alias=f"{_CORE}deployment_id")
    message_type: str = Field(validation_alias=f"{_CORE}message_type")
    target: Url = Field(validation_alias=f"{_CORE}target_link_uri")
    context: Titled | None = Field(None, validation_alias=f"{_CORE}context")
    link: Titled | None = Field(None, validation_alias=f"{_CORE}resource_link")
    choosing: Choosing | None = Field(
        None, validation_alias=f"{_SPEC}lti-dl/claim/deep_linking_settings"
    )
    custom: _Details = _details(f"{_CORE}custom")
    lis: _Details = _details(f"{_CORE}lis")
    presentation: _Details = _details(f"{_CORE}launch_presentation")
    grades: _Details = _details(f"{_SPEC}lti-ags/claim/endpoint")
    roster: _Details = _details(f"{_SPEC}lti-nrps/claim/namesroleservice")

    @model_validator(mode="after")
    def _with_student_id(self) -> "Launch":
        self.student_id = self.lis.person_sourcedid
        return self
