"""The list of notifications, and marking them as read."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.common.numbers import small_number
from aloka_tournaments.notifications import inbox, wording

ON_A_PAGE = 30


@login_required
@require_safe
@never_cache
def notifications(request: UserRequest) -> HttpResponse:
    own = access.notifications(request.user).order_by("-pk")
    page = Paginator(wording.with_subjects(own), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(each, wording.news_of(each)) for each in page],
        "newest_unread": own.filter(is_read=False).values_list("pk", flat=True).first(),
        "days_kept": inbox.KEEP_FOR.days,
    }
    return render(request, "notifications/list.html", context)


@login_required
@require_safe
def follow(request: UserRequest, pk: int) -> HttpResponse:
    own = access.notifications(request.user).filter(pk=pk)
    notification = get_object_or_404(wording.with_subjects(own))
    own.update(is_read=True)
    return redirect(wording.news_of(notification).path)


@login_required
@require_POST
def mark(request: UserRequest, pk: int) -> HttpResponse:
    own = access.notifications(request.user).filter(pk=pk)
    get_object_or_404(own)
    own.update(is_read="unread" not in request.POST)
    page = small_number(request.POST.get("page")) or 1
    return redirect(f"{reverse('notifications')}?page={page}#news-{pk}")


@login_required
@require_POST
def mark_all(request: UserRequest) -> HttpResponse:
    """What came after the page was drawn stays unread."""
    seen = access.notifications(request.user).filter(pk__lte=small_number(request.POST.get("upto")))
    seen.filter(is_read=False).update(is_read=True)
    return redirect("notifications")
