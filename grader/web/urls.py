"""Every address of the service."""

from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from grader.web.api import api
from grader.web.views import (
    accounts,
    assignments,
    courses,
    editor,
    errors,
    handing_in,
    jobs,
    paper,
    people,
    reports,
    results,
    review,
    work,
)

urlpatterns = [
    path("api/v1/", api.urls),
    path("lti/", include("grader.web.lti.urls")),
    path("", courses.home, name="home"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("language/", login_not_required(set_language), name="language"),
    path("join/<slug:secret>/", accounts.join, name="join"),
    path("invitation/<slug:secret>/", accounts.invitation, name="invitation"),
    path("account/", accounts.account, name="account"),
    path("account/tokens/<int:id>/revoke/", accounts.revoke_token, name="revoke-token"),
    path("account/invite/", accounts.invite_instructor, name="invite-instructor"),
    path("courses/<int:id>/", courses.course, name="course"),
    path("courses/<int:id>/settings/", courses.settings, name="course-settings"),
    path("courses/<int:id>/log/", courses.log, name="log"),
    path("courses/<int:id>/roster/", people.roster, name="roster"),
    path("courses/<int:id>/links.csv", people.links, name="links"),
    path("courses/<int:id>/invite/", people.invite_staff, name="invite-staff"),
    path("courses/<int:id>/gradebook.csv", reports.gradebook, name="gradebook"),
    path("courses/<int:id>/new-assignment/", editor.new_assignment, name="new-assignment"),
    path("courses/<int:id>/preview/", editor.preview, name="preview"),
    path("members/<int:id>/", people.student, name="student"),
    path("members/<int:id>/new-link/", people.new_link, name="new-link"),
    path("members/<int:id>/export.zip", people.export, name="export"),
    path("members/<int:id>/erase/", people.erase, name="erase"),
    path("members/<int:id>/remove/", people.remove_staff, name="remove-staff"),
    path("assignments/<int:id>/", assignments.overview, name="assignment"),
    path("assignments/<int:id>/settings/", assignments.terms, name="terms"),
    path("assignments/<int:id>/delete/", assignments.delete, name="delete-assignment"),
    path("assignments/<int:id>/students/<int:student>/", assignments.sheet, name="sheet"),
    path("assignments/<int:id>/spec/", editor.edit_spec, name="edit-spec"),
    path("assignments/<int:id>/spec.yaml", editor.download_spec, name="spec"),
    path("assignments/<int:id>/review/", review.queue, name="queue"),
    path("assignments/<int:id>/paper/", paper.find, name="paper"),
    path("assignments/<int:id>/paper/<int:student>/", paper.entry, name="paper-entry"),
    path("assignments/<int:id>/report/", reports.report, name="report"),
    path("assignments/<int:id>/results.xlsx", reports.workbook, name="workbook"),
    path("assignments/<int:id>/print/", jobs.printing, name="print"),
    path("assignments/<int:id>/class-upload/", jobs.class_upload, name="class-upload"),
    path("assignments/<int:id>/regrade/", jobs.regrade, name="regrade"),
    path("assignments/<int:id>/work/", work.work, name="work"),
    path("assignments/<int:id>/work/save/", work.save, name="save"),
    path("assignments/<int:id>/work/hand-in/", handing_in.hand_in, name="hand-in"),
    path("assignments/<int:id>/work/upload/", handing_in.upload, name="upload"),
    path("assignments/<int:id>/work/uploaded/", handing_in.uploaded, name="uploaded"),
    path("assignments/<int:id>/work/solution/", results.solution, name="solution"),
    path("submissions/<int:id>/", results.result, name="result"),
    path("submissions/<int:id>/files/<int:number>/", results.file, name="file"),
    path("submissions/<int:id>/review/", review.review, name="review"),
    path("jobs/<int:id>/", jobs.job, name="job"),
    path("jobs/<int:id>/apply/", jobs.apply, name="apply"),
    path("jobs/<int:id>/sheets.zip", jobs.output, name="output"),
]

handler400, handler403 = errors.bad_request, errors.forbidden
handler404, handler500 = errors.not_found, errors.failure
