"""A page's address, by its name."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def path_of(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def address_of(request: HttpRequest, name: str, *arguments: object) -> str:
    path = path_of(name, *arguments)
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )
