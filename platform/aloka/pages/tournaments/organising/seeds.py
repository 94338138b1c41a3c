"""An organiser puts the list of entrants in order, for `listed` seeding."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from aloka.access import UserRequest
from aloka.pages.common.refusals import marking_refusal
from aloka.pages.tournaments.entrants import load_entrants
from aloka.pages.tournaments.finding import for_managers
from aloka_tournaments.events import seeding
from aloka_tournaments.models import Tournament


class SeedsForm(forms.Form):
    """A number for each entry, under its id. One that entered meanwhile has none, and stays."""

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(data)
        for place, entrant in enumerate(load_entrants(tournament), 1):
            self.fields[entrant.key] = forms.IntegerField(
                label=entrant.name,
                initial=place,
                required=False,
                min_value=1,
                max_value=settings.ALOKA_MAX_ENTRANTS,
            )

    def moves(self) -> dict[int, int]:
        changed = {int(key): self.cleaned_data[key] for key in self.changed_data}
        return {pk: place for pk, place in changed.items() if place}


@for_managers
def seeds(request: UserRequest, tournament: Tournament) -> HttpResponse:
    form = SeedsForm(request.POST or None, tournament)
    if form.is_valid():
        with marking_refusal(form):
            seeding.reorder(tournament, form.moves())
            messages.success(request, _("The changes are saved."))
            return redirect("tournament-seeds", tournament.pk)
    context = {"form": form, "tournament": tournament}
    return render(request, "tournaments/organising/seeds.html", context)
