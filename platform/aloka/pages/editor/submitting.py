"""Submit: the draft becomes a version, and the page follows its build."""

from typing import Any

from django import forms
from django.conf import settings
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest, Visitor
from aloka.arrival import arrival_of
from aloka.pages.common.club_field import add_club_field
from aloka.pages.editor import opponents
from aloka.pages.editor.answers import Json, about_draft, cleaned, linked
from aloka_tournaments.bots import build_queue
from aloka_tournaments.clubs.assignments import handing_in
from aloka_tournaments.clubs.assignments.grades import Grade, Gradebook
from aloka_tournaments.editor import drafts
from aloka_tournaments.editor.draft_files import paths_of
from aloka_tournaments.models import Draft, Member, Version
from aloka_tournaments.models.bots import NAME_LENGTH, NOTE_LENGTH


class SubmitForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=NAME_LENGTH,
        help_text=_("The name of one of your bots adds a version to it."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    note = forms.CharField(
        label=_("Note"),
        required=False,
        max_length=NOTE_LENGTH,
        help_text=_("What changed. Whoever sees the bot can read it."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    role = forms.ChoiceField(choices={"active": "active", "candidate": "candidate"})

    def __init__(self, user: Visitor, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        add_club_field(self, user)
        self.fields["assignment"] = forms.ModelChoiceField(
            access.assignments(user),
            required=False,
            error_messages={"invalid_choice": _("That assignment is no longer there.")},
        )


def open_assignments(user_id: int, ruleset: str) -> list[Grade]:
    """The person's standing in each assignment that still takes work."""
    places = Member.objects.filter(user=user_id, club__archived_at=None).select_related("user")
    grades = (
        Gradebook(assignment).grades([place])[0]
        for place in places
        for assignment in access.assignments(place.user)
        .filter(club=place.club_id, ruleset=ruleset)
        .order_by("deadline", "pk")
    )
    return [grade for grade in grades if grade.may_hand_in]


@require_POST
@about_draft
def submit(request: UserRequest, draft: Draft) -> Json:
    given = cleaned(SubmitForm(request.user, request.POST))
    assignment, at = given["assignment"], arrival_of(request)
    if assignment:
        handing_in.check_may_hand_in(assignment, request.user.pk, at)
    version = drafts.submit(
        draft,
        given["name"],
        note=given["note"],
        activate=given["role"] == "active",
        exempt=access.is_unlimited(request.user),
        club=assignment.club if assignment else given["club"],
        at=at,
    )
    if assignment and version.status != Version.Status.FAILED:
        handing_in.hand_in(assignment, request.user.pk, version, at=at)
    return {"address": reverse("submitted", args=[draft.pk, version.pk]), "name": version.bot.name}


@require_safe
@about_draft
def follow(request: UserRequest, draft: Draft, version_id: int) -> Json:
    own = access.own_versions(request.user)
    version = get_object_or_404(own.select_related("bot__active_version"), pk=version_id)
    place = build_queue.position(version)
    context: Json = {"version": version, "place": place, "has_ladder": settings.ALOKA_LADDER}
    context["submission"] = access.submissions(request.user).filter(version=version).last()
    club = version.bot.club_id
    if club and version.status == Version.Status.READY and not context["submission"]:
        grades = open_assignments(request.user.pk, draft.ruleset)
        context["still_open"] = [g.assignment for g in grades if g.assignment.club_id == club]
    news: Json = {
        "status": version.status,
        "isOver": version.status != Version.Status.BUILDING,
        "place": place,
        "html": render_to_string("editor/submitted.html", context),
        "log": linked(version.log, paths_of(draft)),
    }
    if version.status == Version.Status.READY:
        groups = {"opponents": opponents.opponent_groups(draft)}
        news["opponents"] = render_to_string("editor/opponents.html", groups)
    return news
