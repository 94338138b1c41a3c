"""Puts a service's refusal where the reader will see it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from aloka_tournaments.refusals import RefusedError


@contextmanager
def telling_refusal(request: HttpRequest) -> Iterator[None]:
    """At the top of the next page."""
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


@contextmanager
def marking_refusal(form: BaseForm) -> Iterator[None]:
    """Beside the field at fault."""
    try:
        yield
    except RefusedError as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
