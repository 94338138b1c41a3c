"""Whether the providers that people sign in through can be used."""

from collections.abc import Iterator

from allauth.socialaccount.providers.base import ProviderException

from aloka.accounts.sign_in.offered import offers
from aloka.operations.diagnosis.findings import Finding, Verdict, cause_of


def check_sign_in() -> Iterator[Finding]:
    for offer in offers().values():
        callback = f"Its callback address must be {offer.callback_url}"
        if offer.slug == "github":
            yield Finding(Verdict.OK, "sign-in", f"GitHub is set, but not tested. {callback}")
            continue
        from aloka.accounts.sign_in.providers import discover

        try:
            discover(offer.address)
        except ProviderException as error:
            text = f"Cannot use {offer.address}: {cause_of(error)}. Check ALOKA_OIDC_URL."
            yield Finding(Verdict.NOTE, "sign-in", text)
        else:
            yield Finding(Verdict.OK, "sign-in", f"{offer.address} answers. {callback}")
