"""The list of clubs, and making one."""

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.clubs.forms import NewClubForm
from aloka.pages.common.organiser_only import organiser_only
from aloka.pages.common.refusals import marking_refusal
from aloka_tournaments.clubs.life_cycle import create_club
from aloka_tournaments.models import Member

_ON_A_PAGE = 24


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    places = Member.objects.filter(club=OuterRef("pk"), user__isnull=False, user=request.user.pk)
    listed = access.clubs(request.user).annotate(
        is_mine=Exists(places),
        is_taught=Exists(places.filter(is_staff=True)),
        is_archived=Q(archived_at__isnull=False),
        size=Count("members__user"),
    )
    in_order = listed.order_by("-is_mine", "is_archived", "-pk")
    page = Paginator(in_order, _ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "may_create": access.organises(request.user)}
    return render(request, "clubs/list.html", context)


@organiser_only
def new_club(request: UserRequest) -> HttpResponse:
    form = NewClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen = form.cleaned_data
        with marking_refusal(form):
            club = create_club(
                request.user.pk,
                chosen["name"],
                is_private=chosen["privacy"] == "private",
                description=chosen["description"],
            )
            return redirect(club)
    return render(request, "clubs/new.html", {"form": form})
