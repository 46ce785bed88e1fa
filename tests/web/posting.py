"""Presses a page's button as a browser without scripts does: it posts the whole form."""

from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from tests.web.world import url


def submit(client, page, button, values=(), nth=0, **options):
    """`values` are typed into the form first. None unticks a box."""
    tree = html.fromstring(page.content.decode())
    pressed = tree.xpath("//main//button[normalize-space() = $text]", text=button)[nth]
    form = next(pressed.iterancestors("form"))
    fields = dict(form.form_values())
    for area in form.iter("textarea"):
        fields[area.name] = area.value.removeprefix("\n")
    assert dict(values).keys() <= set(form.inputs.keys())
    if pressed.get("name"):
        fields[pressed.get("name")] = pressed.get("value")
    sent = {
        name: value.replace("\r\n", "\n").replace("\n", "\r\n")
        for name, value in (fields | dict(values)).items()
        if value is not None
    }
    return client.post(form.action or page.request["PATH_INFO"], sent, follow=True, **options)


def photo(shade=0):
    """It only begins as a JPEG file does, which is all that the service looks at."""
    return b"\xff\xd8\xff\xe0" + bytes([shade]) * 64


def upload(client, assignment, *files):
    sent = [SimpleUploadedFile(name, data) for name, data in files]
    return client.post(url("upload", assignment), {"files": sent}, follow=True)
