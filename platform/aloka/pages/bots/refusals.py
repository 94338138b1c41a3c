"""A service's refusal, shown on the form that asked."""

from django.forms import BaseForm

from aloka_tournaments.services.errors import RefusedError


def add_refusal(form: BaseForm, refusal: RefusedError) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
