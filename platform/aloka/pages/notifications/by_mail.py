"""Asking for notifications by e-mail, and stopping them."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from aloka.access import UserRequest
from aloka_tournaments.models import MailPreference, Notification


class PreferenceForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        label=_("Send me an e-mail when"),
        choices=Notification.Kind.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    language = forms.ChoiceField(label=_("Language of the e-mails"), choices=settings.LANGUAGES)


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    chosen = MailPreference.objects.filter(user=request.user).first() or MailPreference()
    form = PreferenceForm(
        request.POST if request.method == "POST" else None,
        initial={"kinds": chosen.kinds, "language": chosen.language or get_language()},
    )
    if form.is_valid():
        choice = form.cleaned_data | {"kinds": sorted(set(form.cleaned_data["kinds"]))}
        MailPreference.objects.update_or_create(user=request.user, defaults=choice)
        messages.success(request, _("Saved."))
        return redirect("notifications-mail")
    context = {"form": form, "sends_mail": settings.ALOKA_SENDS_MAIL}
    return render(request, "notifications/by_mail.html", context)


# A mail program's own button posts here with no cookie. The code in the address is the proof.
@csrf_exempt
@login_not_required
@never_cache
def stop(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link changes nothing, since virus scanners open every link of an e-mail."""
    preference = get_object_or_404(MailPreference, stop_code=code)
    if request.method == "POST":
        preference.kinds = []
        preference.save(update_fields=["kinds"])
    return render(request, "notifications/stop.html", {"is_stopped": not preference.kinds})
