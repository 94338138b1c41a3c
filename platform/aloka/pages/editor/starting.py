"""The editor's first page: one's drafts, and what a new one can start from."""

from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from aloka import access
from aloka.access import UserRequest, Visitor
from aloka.pages.bots.descriptions import language_title
from aloka.pages.common.club_field import add_club_field
from aloka.pages.common.game_terms import ruleset_cards
from aloka.pages.common.name_fields import ruleset_field
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.common.source_text import BusyError, turn_to_unpack
from aloka.pages.editor.answers import own_draft
from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.starters import STARTER_LANGUAGES, starter_files
from aloka_sandbox.starters.templates import TEMPLATES, template_files
from aloka_tournaments.editor import drafts
from aloka_tournaments.jobs import workers
from aloka_tournaments.models import Assignment

_VERSIONS_LISTED = 50
_TEMPLATE_WORDS = {
    "random": (_("Random"), _("The shortest bot. It plays any legal move.")),
    "alphabeta": (_("Alpha-beta"), _("Looks ahead, and skips moves that cannot matter.")),
    "mcts": (_("Monte Carlo (MCTS)"), _("Plays many random games to choose a move.")),
    "neural": (_("Neural network"), _("Judges positions with trained weights.")),
}


class StartForm(forms.Form):
    start = forms.ChoiceField(
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], _("Choose a starter or a template from the list.")
        )
    )
    ruleset = ruleset_field()

    def __init__(self, user: Visitor, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        add_club_field(self, user)
        # While no worker runs, nobody knows which languages are on.
        offered = workers.toolchains() or STARTER_LANGUAGES
        self.starters = {
            name: language_title(name) for name in STARTER_LANGUAGES if name in offered
        }
        self.templates = {name: _TEMPLATE_WORDS[name] for name in TEMPLATES if "python" in offered}
        names = [*self.starters, *self.templates]
        self.fields["start"].choices = zip(names, names, strict=True)  # type: ignore[attr-defined]
        if self.initial.get("start") not in names:
            self.initial["start"] = names[0] if names else None


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _begin(request)
    if "version" in request.GET:
        return _open_version(request)
    initial: dict[str, object] = {"ruleset": "awale"}
    if assignment := _assignment(request):
        initial = {"ruleset": assignment.ruleset, "club": assignment.club_id}
    return _page(request, StartForm(request.user, initial=initial | request.GET.dict()))


@login_required
@require_POST
def delete(request: UserRequest, draft_id: UUID) -> HttpResponse:
    own_draft(request, draft_id).delete()
    messages.success(request, gettext("The draft is deleted."))
    return redirect("editor")


@login_required
def _begin(request: Any) -> HttpResponse:
    form = StartForm(request.user, request.POST)
    if form.is_valid():
        name, ruleset = form.cleaned_data["start"], form.cleaned_data["ruleset"]
        is_template = name in TEMPLATES
        files = template_files(name) if is_template else starter_files(name)
        with marking_refusal(form):
            language = "python" if is_template else name
            club = form.cleaned_data["club"]
            draft = drafts.start_draft(request.user.pk, ruleset, language, files, club)
            return redirect(draft.get_absolute_url() + _query(request))
    return _page(request, form)


@login_required
def _open_version(request: Any) -> HttpResponse:
    """A plain link may do this, since following it again makes no second draft."""
    own = access.own_versions(request.user)
    version = get_object_or_404(own, pk=small_number(request.GET["version"].strip()))
    try:
        with telling_refusal(request), turn_to_unpack():
            draft = drafts.open_version(request.user.pk, version)
            return redirect(draft.get_absolute_url() + _query(request))
    except (SandboxFaultError, BusyError):
        messages.error(request, gettext("The site cannot read this version now. Try again later."))
    return redirect("editor")


def _assignment(request: HttpRequest) -> Assignment | None:
    pk = small_number(request.GET.get("assignment"))
    return access.assignments(request.user).filter(pk=pk).first() if pk else None


def _query(request: HttpRequest) -> str:
    """Carries the assignment on to the draft, whose Submit then proposes it."""
    assignment = _assignment(request)
    return f"?assignment={assignment.pk}" if assignment else ""


def _page(request: HttpRequest, form: StartForm) -> HttpResponse:
    context: dict[str, Any] = {"form": form, "rulesets": ruleset_cards()}
    if request.user.is_authenticated:
        versions = access.own_versions(request.user)
        own = request.user.drafts.select_related("version__bot").defer("version__log")
        context |= {
            "assignment": _assignment(request),
            "query": _query(request),
            "drafts": own.order_by("-saved_at"),
            "versions": versions.select_related("bot")
            .defer("log")
            .order_by("-pk")[:_VERSIONS_LISTED],
            "most_drafts": settings.ALOKA_MAX_DRAFTS,
            "most_files": settings.ALOKA_MAX_DRAFT_FILES,
            "most_kb": settings.ALOKA_MAX_DRAFT_KB,
        }
    return render(request, "editor/start.html", context)
