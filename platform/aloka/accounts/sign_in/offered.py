"""The providers that the settings turn on, and the ways in that an account has."""

from typing import NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse

from aloka.accounts.models import User


class Offer(NamedTuple):
    slug: str
    name: str
    address: str
    """Stored with each connection, as its `provider`."""
    signup: str
    """Who may make an account through it, in the words of `ALOKA_SIGNUP`."""

    @property
    def callback_url(self) -> str:
        return f"{settings.ALOKA_URL}{reverse('sign-in-callback', args=[self.slug])}"


def offers() -> dict[str, Offer]:
    apps = {slug: each["APP"] for slug, each in settings.SOCIALACCOUNT_PROVIDERS.items()}
    return {
        slug: Offer(
            slug,
            app["name"],
            app["provider_id"],
            app["settings"].get("signup", settings.ALOKA_SIGNUP),
        )
        for slug, app in apps.items()
    }


def working_connections(user: User) -> QuerySet[SocialAccount]:
    """Those to a provider that is off are kept, but let nobody in."""
    addresses = [offer.address for offer in offers().values()]
    found: QuerySet[SocialAccount] = SocialAccount.objects.filter(user=user, provider__in=addresses)
    return found
