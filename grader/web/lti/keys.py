"""The keys with which the service signs what it sends. The newest one signs."""

from datetime import timedelta
from itertools import pairwise

from django.utils.timezone import now
from lti_tool.models import Key

from grader.web.storing import writing

OVERLAP = timedelta(days=7)


def ensure() -> None:
    if not Key.objects.active().exists():
        Key.objects.generate()


def published() -> list[Key]:
    """A key stays from when it was replaced; django-lti would count from when it was made."""
    ensure()  # a restored backup may have none
    keys = list(Key.objects.active().order_by("-datetime_created"))
    recent = (old for new, old in pairwise(keys) if new.datetime_created > now() - OVERLAP)
    return [keys[0], *recent]


def rotate(*, withdraw: bool = False) -> None:
    with writing():
        kept = [] if withdraw else [key.pk for key in published()]
        Key.objects.exclude(pk__in=kept).delete()
        Key.objects.generate()
