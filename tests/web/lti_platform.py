"""A simulated LMS on loopback. lti1p3platform makes its launches and checks what it is sent."""

import json
import re
import time
from contextlib import suppress
from datetime import datetime
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}#Instructor"
ASSISTANT = f"{MEMBERSHIP}/Instructor#TeachingAssistant"


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem().decode(), key.export_to_pem(True, None).decode()


def _with_only_its_own_methods(kind):
    kind.__abstractmethods__ = frozenset()
    return kind


class _Request(Request):
    def build_metadata(self, request):
        return request


class _Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, lms):
        public, private = key_pair(lms.key)
        own = Registration().set_iss(lms.origin).set_client_id("tracegrade")
        own.set_platform_public_key(public).set_platform_private_key(private)
        own.set_deployment_id("d1").set_oidc_login_url(f"{lms.tool}/lti/login/")
        own.set_launch_url(f"{lms.tool}/lti/launch/")
        own.set_deeplink_launch_url(f"{lms.tool}/lti/launch/")
        own.set_tool_key_set_url(f"{lms.tool}/lti/jwks/")
        self._registration = own.set_tool_key_set(lms.tool_keys and lms.tool_keys())

    def get_registration_by_params(self):
        return self._registration


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


@_with_only_its_own_methods
class _Grades(AssignmentsGradesService):
    def update_score(self, line_item_id, score):
        """As Moodle does: only a later whole second counts."""
        cell = self.lms.cells.setdefault((line_item_id, score["userId"]), [])
        seconds = [int(datetime.fromisoformat(s["timestamp"]).timestamp()) for s in (*cell, score)]
        if cell and seconds[-1] <= seconds[-2]:
            return UpdateScoreStatus.OLD_TIMESTAMP
        cell.append(score)
        return UpdateScoreStatus.SUCCESS


class _Roster(NamesRoleProvisioningService):
    def get_member_data_page(self, Page="0"):
        return {"content": self.lms.members[int(Page) :][:2], "has_next": False}

    def get_context_by_id(self):
        return Context("c1", "NN", "Neural networks")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = {
            "method": self.command,
            "path": address.path,
            "headers": self.headers,
            "get_data": dict(parse_qsl(address.query)),
            "form_data": dict(parse_qsl(body)),
            "json": json.loads(body) if body.startswith("{") else None,
        }
        status, reply, headers = self.server.lms.answer(_Request(request))
        self.send_response(status)
        kind = "text/html" if isinstance(reply, str) else "application/json"
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for part in reply if hasattr(reply, "__next__") else [reply]:
            self.wfile.write((part if isinstance(part, str) else json.dumps(part)).encode())

    do_POST = do_GET

    def handle(self):
        with suppress(ConnectionError):  # the service hangs up on a slow reply
            super().handle()

    def log_message(self, *_):
        """Quiet."""


class Lms:
    """`instead` maps a path to a function, whose reply, if it gives one, replaces the usual."""

    def __init__(self, tool, tool_keys=None, host="127.0.0.1"):
        self.tool, self.tool_keys, self.key, self.port = tool, tool_keys, "first", 0
        self.cells, self.members, self.chosen, self.asked, self.instead = {}, [], [], [], {}
        self._launches = []
        self.start()
        self.origin = f"http://{host}:{self.port}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.lms, self.port = self, self._server.server_port
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def registration(self, **changes):
        return {
            "name": "Simulated LMS",
            "issuer": self.origin,
            "client_id": "tracegrade",
            "deployments": "d1",
            "auth_url": f"{self.origin}/auth",
            "token_url": f"{self.origin}/token",
            "keyset_url": f"{self.origin}/keys",
            "is_active": True,
        } | changes

    def scores(self, user="ann", column="1"):
        return [score.get("scoreGiven") for score in self.cells.get((column, user), [])]

    def login_url(self, user="ann", roles=(LEARNER,), **launch):
        self._launches.append({"user": user, "roles": list(roles), **launch})
        login = _Login(None, _Configuration(lms=self))
        login.set_lti_message_hint(str(len(self._launches)))
        return login.initiate_login(user)

    def page_with_frame(self, *who, **launch):
        return f"{self.origin}/frame?{urlencode({'src': self.login_url(*who, **launch)})}"

    def signed(self, query):
        """The form that answers an authentication request."""
        launch = _Launch(_Request({"get_data": query}), _Configuration(lms=self))
        self._describe(launch, **self._launches[int(query["lti_message_hint"]) - 1])
        return launch.lti_launch()

    def _describe(self, launch, user, roles, course="c1", custom=None, column="1", **more):
        launch.set_user_data(user, roles, f"Simulated {user}", "same@example.edu")
        launch.set_launch_context_claim(course, context_title=f"Course {course}")
        launch.set_nrps(f"{self.origin}/members")
        launch.set_custom_parameters_claim(custom or {})
        item = column and f"{self.origin}/items/{column}?type=7"
        launch.set_ags(f"{self.origin}/items", more.get("line_item", item))
        if more.get("choosing"):
            back = more.get("back", f"{self.origin}/chosen")
            launch.set_dl(back, accept_types={"ltiResourceLink"}, extra_data="opaque")
        else:
            launch.set_resource_link_claim(more.get("link", "link1"))
        launch.set_extra_claims(more.get("claims", {}))

    def take_choice(self, form):
        self.chosen += _Configuration(lms=self).validate_deeplinking_resp(form)
        return self.chosen[-1]

    def answer(self, request):
        self.asked.append(request.path)
        if request.path in self.instead and (reply := self.instead[request.path](request)):
            return reply
        if found := re.fullmatch(r"/items/(\w+)/scores", request.path):
            return self._score(request, found[1])
        usual = getattr(self, f"_{request.path.strip('/')}", None)
        return usual(request) if usual else (404, "", {})

    def _keys(self, request):
        return 200, {"keys": [Registration.get_jwk(key_pair(self.key)[0])]}, {}

    def _token(self, request):
        return 200, _Configuration(lms=self).get_access_token(request.form_data), {}

    def _frame(self, request):
        source = escape(request.get_data["src"])
        return 200, f'<iframe name="tool" src="{source}" width="1200" height="760"></iframe>', {}

    def _auth(self, request):
        form = self.signed(request.get_data)
        fields = "".join(f'<input name="{n}" value="{form[n]}">' for n in ("state", "id_token"))
        script = "<script>document.forms[0].submit()</script>"
        return 200, f'<form method="post" action="{form["launch_url"]}">{fields}</form>{script}', {}

    def _chosen(self, request):
        return 200, f"Added {escape(self.take_choice(request.form_data)['title'])}", {}

    def _score(self, request, column):
        if request.get_data != {"type": "7"}:
            return 404, "", {}
        service = _Grades(request, _Configuration(lms=self), f"{self.origin}/items")
        service.lms = self
        return service.handle_resp(service.handle_update_score, line_item_id=column).code, "", {}

    def _members(self, request):
        service = _Roster(request, _Configuration(lms=self), f"{self.origin}/members")
        service.lms = self
        reply = service.handle_resp(service.handle_get_members)
        end = int(request.get_data.get("Page", 0)) + 2
        more = {"Link": f'<{self.origin}/members?Page={end}>; rel="next"'}
        return reply.code, reply.result, more if end < len(self.members) else {}


def trickle(seconds):
    for _ in range(int(seconds * 20)):
        time.sleep(0.05)
        yield " "
