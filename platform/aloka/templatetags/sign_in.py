"""The buttons that sign in through a provider."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from django import template

from aloka.accounts.invitations import may_sign_up
from aloka.accounts.sign_in.offered import offers

register = template.Library()


@register.inclusion_tag("socialaccount/buttons.html", takes_context=True)
def sign_in_buttons(context: template.Context, *, for_newcomers: bool = False) -> dict[str, Any]:
    request = context["request"]
    shown = [
        offer
        for offer in offers().values()
        if not for_newcomers or may_sign_up(request, offer.signup)
    ]
    return {"offers": shown, "next": get_next_redirect_url(request) if shown else None}
