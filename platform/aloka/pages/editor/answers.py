"""What the views that the editor's scripts call have in common."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import Http404, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from aloka.access import UserRequest
from aloka_tournaments.editor.draft_files import paths_of
from aloka_tournaments.editor.places import find_places
from aloka_tournaments.models import Draft
from aloka_tournaments.refusals import RefusedError, TooOftenError

Json = dict[str, Any]


def own_draft(request: UserRequest, draft_id: UUID) -> Draft:
    """Nobody else learns that it exists, not even an organiser."""
    drafts = Draft.objects.select_related("version__bot").defer("version__log")
    return get_object_or_404(drafts, pk=draft_id, owner=request.user)


def about_draft(view: Callable[..., Json]) -> Callable[..., HttpResponseBase]:
    """Gives the view the user's draft. Its answer, or its refusal, is sent as JSON."""

    @wraps(view)
    def answer(request: UserRequest, draft_id: UUID, **ids: Any) -> JsonResponse:
        draft = own_draft(request, draft_id)
        try:
            return JsonResponse(view(request, draft, **ids))
        except Draft.DoesNotExist:  # Another tab has just deleted it.
            raise Http404 from None
        except RefusedError as refusal:
            body = {"refusal": linked(str(refusal), paths_of(draft)), "field": refusal.field}
            return JsonResponse(body, status=429 if isinstance(refusal, TooOftenError) else 400)

    return never_cache(login_required(answer))


def cleaned(form: Form) -> Json:
    """The form's values, or a refusal for its first error."""
    for field, errors in form.errors.items():
        raise RefusedError(str(errors[0]), field)
    return form.cleaned_data


def linked(log: str, paths: Collection[str]) -> list[str | Json]:
    """The log in parts: plain text, and the words that name a line of the draft."""
    parts: list[str | Json] = []
    done = 0
    for place in find_places(log, paths) if log else []:
        link = {"path": place.file, "line": place.line, "column": place.column}
        parts += [log[done : place.start], link | {"text": log[place.start : place.end]}]
        done = place.end
    return [part for part in [*parts, log[done:]] if part]
