from django.urls import path

from aloka.pages.editor import ace, files, running, starting, submitting, workbench

_DRAFT = "editor/<uuid:draft_id>/"

urlpatterns = [
    path("editor/", starting.start, name="editor"),
    path("editor/ace/<str:release>/<path:name>", ace.serve, name="ace"),
    path(_DRAFT, workbench.show, name="draft"),
    path(f"{_DRAFT}delete/", starting.delete, name="delete-draft"),
    path(f"{_DRAFT}draft.zip", workbench.download, name="download-draft"),
    path(f"{_DRAFT}save/", files.save, name="save-draft"),
    path(f"{_DRAFT}files/", files.change, name="draft-files"),
    path(f"{_DRAFT}runs/", running.start, name="start-run"),
    path(f"{_DRAFT}runs/<uuid:run_id>/", running.follow, name="run"),
    path(f"{_DRAFT}runs/<uuid:run_id>/stop/", running.stop, name="stop-run"),
    path(f"{_DRAFT}submit/", submitting.submit, name="submit-draft"),
    path(f"{_DRAFT}versions/<int:version_id>/", submitting.follow, name="submitted"),
]
