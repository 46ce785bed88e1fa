"""The addresses under /lti/."""

from django.urls import path

from grader.web.lti.views import courses, launching, platforms, roles

urlpatterns = [
    path("jwks/", platforms.jwks, name="lti-jwks"),
    path("login/", launching.login, name="lti-login"),
    path("login/<slug:state>/", launching.onward, name="lti-onward"),
    path("launch/", launching.launch, name="lti-launch"),
    path("platforms/", platforms.platforms, name="lti-platforms"),
    path("platforms/<int:id>/", platforms.platform, name="lti-platform"),
    path("keys/rotate/", platforms.rotate, name="lti-rotate"),
    path("courses/<int:id>/", courses.course, name="lti-course"),
    path("courses/<int:id>/choose/", courses.choose, name="lti-choose"),
    path("courses/<int:id>/read-roster/", courses.read_roster, name="lti-roster"),
    path("courses/<int:id>/roles/", roles.roles, name="lti-roles"),
    path("courses/<int:id>/send-again/", courses.send_again, name="lti-send-again"),
]
