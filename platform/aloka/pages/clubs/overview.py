from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from aloka.pages.clubs.frame import club_context, find_club


def club(request: HttpRequest, pk: int) -> HttpResponse:
    return render(
        request, "clubs/frame.html", club_context(request, find_club(request, pk), "overview")
    )
