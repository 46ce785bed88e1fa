"""The forms for signing in, and for one's own account."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from grader.engine.prose import Text
from grader.web.forms.fields import line_field
from grader.web.models import NAME_LENGTH, User
from grader.web.words import in_words


def _password(purpose: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": purpose})
    return line_field(Text("Password"), widget=widget, strip=False)


class SignIn(forms.Form):
    login = line_field(
        Text("Login"), widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"})
    )
    password = _password("current-password")

    def clean_login(self) -> str:
        return str(self.cleaned_data["login"]).casefold()


class Account(SignIn):
    name = line_field(Text("Name"))
    password = _password("new-password")
    field_order = ("name", "login", "password")

    def __init__(self, user: User, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.user = user
        self.fields["password"].help_text = in_words(Text("At least 10 characters."))

    def clean_login(self) -> str:
        login = super().clean_login()[:NAME_LENGTH]
        if User.objects.filter(login=login).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(in_words(Text("Someone has this login already.")))
        return login

    def clean_password(self) -> str:
        validate_password(password := str(self.cleaned_data["password"]))
        return password

    def filled_in(self) -> User:
        self.user.name, self.user.login = self.cleaned_data["name"], self.cleaned_data["login"]
        self.user.set_password(self.cleaned_data["password"])
        return self.user


class NewToken(forms.Form):
    name = line_field(Text("What it is for"))
