"""One's own account: its e-mail address, a lost password, and deleting it."""

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from aloka.access import UserRequest
from aloka.accounts.forms import EmailForm, PasswordCheckForm
from aloka.accounts.recent_login import check_user_without_password
from aloka.accounts.sign_in.offered import offers, working_connections
from aloka_tournaments.bots.deleting import close_account


@login_required
@sensitive_post_parameters()
def account(request: UserRequest) -> HttpResponse:
    user = request.user
    posted = request.POST if request.method == "POST" else None
    if posted is not None and (question := check_user_without_password(request)):
        return question
    form = EmailForm(user, posted, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(request, _("Saved."))
        return redirect("account")
    shows_email = settings.ALOKA_SENDS_MAIL or user.email
    connections = {each.provider: each for each in working_connections(user)}
    context = {
        "form": form if shows_email else None,
        "providers": [(offer, connections.get(offer.address)) for offer in offers().values()],
    }
    return render(request, "account/account.html", context)


@login_required
def set_password(request: UserRequest) -> HttpResponseBase:
    question = check_user_without_password(request)
    response: HttpResponseBase = question or allauth_views.password_set(request)
    return response


@login_required
@sensitive_post_parameters()
def delete_account(request: UserRequest) -> HttpResponse:
    if question := check_user_without_password(request):
        return question
    form = PasswordCheckForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        close_account(request.user.pk)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("/")
    bots = request.user.bots.filter(is_deleted=False).order_by("name")
    return render(request, "account/delete.html", {"form": form, "bots": bots})


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponseBase:
    if not settings.ALOKA_SENDS_MAIL:
        return render(request, "account/password_reset_by_link.html")
    response: HttpResponseBase = allauth_views.password_reset(request)
    return response
