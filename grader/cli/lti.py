"""`grader lti`: registering an LMS, and the service's keys."""

import click

from grader.cli.service import data_option, start
from grader.errors import InputError, Problem
from grader.web import environment

_OPTIONS = {"deployments": "deployment", "sites": "site"}  # where a field's name is another


@click.group(epilog="Example: grader lti show")
def lti() -> None:
    """Connect the service to an LMS, by LTI 1.3."""


@lti.command(epilog="Example: grader lti show")
@data_option
def show(data: str) -> None:
    """Print the addresses to give an LMS, and those LMSs that are registered."""
    start(data)
    from lti_tool.models import LtiRegistration

    from grader.web.addresses import path_of
    from grader.web.lti.registering import OWN_ADDRESSES, described

    origin = environment.public_url() or "http://127.0.0.1:8000"
    for name, label in OWN_ADDRESSES.items():
        click.echo(f"{label.message}: {origin}{path_of(name)}")
    for each in LtiRegistration.objects.order_by("pk"):
        click.echo("".join(f"\n{name}: {value}" for name, value in described(each).items()))


@lti.command(
    epilog="Example: grader lti register --name Moodle --issuer https://lms.example.edu "
    "--client-id ID --deployment 1 --auth-url URL --token-url URL --keyset-url URL"
)
@click.option("--name", required=True, help="What the pages call it.")
@click.option("--issuer", required=True, help="Moodle calls it the platform ID.")
@click.option("--client-id", required=True)
@click.option("--deployment", required=True, multiple=True, help="Its id. May be repeated.")
@click.option("--auth-url", required=True, help="Where authentication requests go.")
@click.option("--token-url", required=True, help="Where access tokens come from.")
@click.option("--keyset-url", required=True, help="The public keys of the LMS.")
@click.option("--site", multiple=True, help="Another address of the LMS. May be repeated.")
@click.option("--audience", default="", help="Of token requests, if it is not the token URL.")
@click.option("--on/--off", "is_active", default=True, help="Whether it is in use.")
@data_option
def register(
    data: str, deployment: tuple[str, ...], site: tuple[str, ...], **fields: str | bool
) -> None:
    """Register an LMS, or replace the registration with this issuer and client id."""
    start(data)
    from lti_tool.models import LtiRegistration

    from grader.web.lti.registering import Registration

    same = LtiRegistration.objects.filter(issuer=fields["issuer"], client_id=fields["client_id"])
    lists = {"deployments": " ".join(deployment), "sites": " ".join(site)}
    form = Registration(fields | lists, same.first())
    for name, causes in form.errors.items():
        option = _OPTIONS.get(name, name).replace("_", "-")
        raise InputError(Problem(f"--{option}", 1, str(causes[0])))
    form.save()
    click.echo(f"Registered {fields['name']}.")


@lti.command(name="rotate-key", epilog="Example: grader lti rotate-key")
@click.option("--withdraw", is_flag=True, help="Stop publishing the old keys now, after a leak.")
@data_option
def rotate_key(withdraw: bool, data: str) -> None:
    """Sign with a new key. The old one stays published for a week."""
    start(data, must_exist=True)
    from grader.web.lti import keys

    keys.rotate(withdraw=withdraw)
    click.echo(f"A new key is in use. Keys published: {len(keys.published())}.")
