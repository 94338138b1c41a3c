from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.games.forms import GameFilterForm, filter_options
from aloka.pages.games.search import GameFilter, find_games
from aloka_tournaments.models import Bot


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    form = GameFilterForm(request.GET)
    if not form.is_valid():
        raise Http404
    try:
        wanted, bot = form.chosen(access.bots(request.user))
    except Bot.DoesNotExist as error:
        raise Http404 from error
    page = find_games(
        access.games(request.user),
        wanted,
        before=form.cleaned_data["before"],
        after=form.cleaned_data["after"],
    )
    context = {
        "bot": bot,
        "page": page,
        "is_filtered": wanted != GameFilter() or page.has_newer or page.has_older,
        "options": filter_options(wanted, bot, request.user),
    }
    return render(request, "games/list.html", context)
