"""Its managers write a contest's front page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from aloka.access import UserRequest
from aloka.pages.common.deadline_form import DeadlineField, DeadlineForm
from aloka.pages.common.refusals import marking_refusal
from aloka.pages.tournaments.finding import for_managers
from aloka_tournaments.events import front_pages
from aloka_tournaments.events.front_pages import MOST_TIMES, NAME_LENGTH, Time
from aloka_tournaments.events.stages.chain import first_stage
from aloka_tournaments.models import FrontPage, Tournament
from aloka_tournaments.refusals import RefusedError

_MARKDOWN = _("In Markdown, with at most {limit} characters.")


class TimeForm(forms.Form):
    id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    title = forms.CharField(label=_("What happens"), max_length=NAME_LENGTH, required=False)
    at = DeadlineField(label=_("When"), required=False)

    def clean_title(self) -> str:
        title = self.cleaned_data["title"]
        try:
            return title and front_pages.clean_title(title)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        title, at = self.cleaned_data.get("title"), self.cleaned_data.get("at")
        if not self.errors and bool(title) != bool(at):
            message = _("Fill in both fields, or empty both to remove the line.")
            self.add_error("at" if title else "title", message)
        elif at and not 1 < at.year < 9999:
            self.add_error("at", self.fields["at"].error_messages["invalid"])


_TimeForms = forms.formset_factory(
    TimeForm, extra=3, max_num=MOST_TIMES, absolute_max=MOST_TIMES + 1, validate_max=True
)


class FrontPageForm(DeadlineForm):
    name = forms.CharField(
        label=_("Name of the contest"),
        max_length=NAME_LENGTH,
        required=False,
        help_text=_("If it is empty, the contest has the name of its first stage."),
    )
    rules = forms.CharField(
        label=_("Rules"),
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=format_lazy(_MARKDOWN, limit=front_pages.RULES_LENGTH),
    )
    prizes = forms.CharField(
        label=_("Prizes"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=format_lazy(_MARKDOWN, limit=front_pages.PRIZES_LENGTH),
    )

    def __init__(self, page: FrontPage, posted: Any) -> None:
        initial = {"name": page.name, "rules": page.rules, "prizes": page.prizes}
        super().__init__(posted, initial=initial)
        lines = [dict(line) for line in page.times.values("id", "title", "at")]
        self.times = _TimeForms(posted, initial=lines, prefix="times")

    def clean(self) -> None:
        """The times are read here, where the form's time zone is the active one."""
        if not self.times.is_valid():
            for error in self.times.non_form_errors() or [_("A line of the schedule is wrong.")]:
                self.add_error(None, str(error))

    def save(self, first: Tournament) -> None:
        lines = (line.cleaned_data for line in self.times)
        texts = {field: self.cleaned_data[field] for field in ("name", "rules", "prizes")}
        times = [Time(**line) for line in lines if line.get("title")]
        front_pages.write_front_page(first, times=times, **texts)


@for_managers
def edit(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if tournament.previous_id:
        return redirect("contest-edit", first_stage(tournament).pk)
    page = front_pages.front_page_of(tournament)
    form = FrontPageForm(page, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with marking_refusal(form):
            form.save(tournament)
            messages.success(request, _("Saved."))
            return redirect("contest", tournament.pk)
    context = {"form": form, "first": tournament, "name": page.name or tournament.name}
    return render(request, "contests/edit.html", context | {"most_times": MOST_TIMES})
