"""A platform's registration, for the page and the command alike."""

from typing import Any

from django import forms
from django.conf import settings
from lti_tool.models import LtiRegistration

from grader.engine.prose import Text
from grader.web.lti import origins
from grader.web.lti.models import ID_LENGTH, Site
from grader.web.storing import writing
from grader.web.words import in_words, lazily

OWN_ADDRESSES = {
    "lti-launch": Text("Tool, redirect and deep linking URL"),
    "lti-login": Text("Login initiation URL"),
    "lti-jwks": Text("Public keyset URL"),
}
_URLS = ("auth_url", "token_url", "keyset_url")
_STORED = ("name", "issuer", "client_id", *_URLS, "audience", "is_active")


def _are_addresses(text: str) -> None:
    """Plain http is only for a trial, in which the service has no https either."""
    schemes = "https:" if settings.IS_SECURE else "http"
    if not all(origins.origin_of(url).startswith(schemes) for url in text.split()):
        raise forms.ValidationError(in_words(Text("Write an address that starts with https://")))


def _is_one_word(text: str) -> None:
    if len(text.split()) > 1:
        raise forms.ValidationError(in_words(Text("Write it without spaces.")))


def _are_short(text: str) -> None:
    if any(len(word) > ID_LENGTH for word in text.split()):
        raise forms.ValidationError(in_words(Text("This is too long.")))


def _field(label: Text, *validators: Any, most: int = 200, **options: Any) -> forms.CharField:
    return forms.CharField(label=lazily(label), max_length=most, validators=validators, **options)


class Registration(forms.Form):
    name = _field(Text("Name of the LMS"))
    issuer = _field(Text("Issuer (platform ID)"), _is_one_word)
    client_id = _field(Text("Client ID"), _is_one_word)
    deployments = _field(
        Text("Deployment IDs"),
        _are_short,
        most=20_000,
        help_text=lazily(Text("Separate several with spaces.")),
    )
    auth_url = _field(Text("Authentication request URL"), _is_one_word, _are_addresses)
    token_url = _field(Text("Access token URL"), _is_one_word, _are_addresses)
    keyset_url = _field(Text("Public keyset URL of the LMS"), _is_one_word, _are_addresses)
    sites = _field(
        Text("Other addresses of the LMS"),
        _are_addresses,
        most=2000,
        required=False,
        help_text=lazily(Text("For Canvas, your own, such as https://school.instructure.com.")),
    )
    audience = _field(
        Text("Audience of token requests"),
        required=False,
        help_text=lazily(Text("Leave it empty unless the LMS gives one.")),
    )
    is_active = forms.BooleanField(label=lazily(Text("Switched on")), required=False, initial=True)

    def __init__(self, data: Any, stored: LtiRegistration | None = None) -> None:
        super().__init__(data, initial=described(stored) if stored else None)
        self.stored = stored or LtiRegistration()

    def clean(self) -> None:
        pair = {name: self.cleaned_data.get(name, "") for name in ("issuer", "client_id")}
        if LtiRegistration.objects.filter(**pair).exclude(pk=self.stored.pk).exists():
            self.add_error("client_id", in_words(Text("This LMS is registered already.")))

    def save(self) -> None:
        """A deployment that is left out is switched off, and keeps its courses."""
        data, stored = self.cleaned_data, self.stored
        for name in _STORED:
            setattr(stored, name, data[name])
        own = _implied(stored) | set(map(origins.origin_of, data["sites"].split()))
        with writing():
            stored.save()
            stored.deployments.update(is_active=False)
            for id in data["deployments"].split():
                stored.deployments.update_or_create(deployment_id=id, defaults={"is_active": True})
            Site.objects.filter(registration=stored).delete()
            Site.objects.bulk_create(Site(registration=stored, origin=each) for each in own)


def described(stored: LtiRegistration) -> dict[str, Any]:
    """By the form's fields."""
    active = stored.deployments.filter(is_active=True).order_by("pk")
    return {name: getattr(stored, name) for name in _STORED} | {
        "deployments": " ".join(each.deployment_id for each in active),
        "sites": " ".join(sorted(origins.of(stored) - _implied(stored))),
    }


def _implied(stored: LtiRegistration) -> set[str]:
    return {origins.origin_of(getattr(stored, name)) for name in ("issuer", *_URLS)} - {""}
