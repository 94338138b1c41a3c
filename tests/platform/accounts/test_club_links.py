"""A club's link lets its holder sign up on a site that asks for invitations."""

import pytest
from django.test import Client, RequestFactory
from django.utils import timezone

from aloka.accounts.invitations import remember_club_link
from aloka.accounts.models import User
from aloka_tournaments.models import Club, Member
from tests.support.people import log_in, sign_up


@pytest.fixture(autouse=True)
def club(db, settings):
    settings.ALOKA_SIGNUP = "invitation"
    club = Club.objects.create(name="AI", join_code="everyone")
    Member.objects.create(club=club, name="Ama", invitation="only-ama")
    return club


def holder_of(code):
    client, request = Client(), RequestFactory().get(f"/link/{code}/")
    request.session = client.session
    remember_club_link(request, code)
    request.session.save()
    return client


def test_a_join_link_makes_many_accounts_and_leads_back():
    for name in ("ama", "kofi"):
        assert sign_up(holder_of("everyone"), name).url == "/link/everyone/"
    assert log_in(holder_of("only-ama"), "ama").url == "/link/only-ama/"


def test_a_rosters_invitation_makes_one_account_and_can_still_claim_its_place():
    first, second = holder_of("only-ama"), holder_of("only-ama")

    assert sign_up(first, "ama").url == "/link/only-ama/"
    assert "not open to everyone" in sign_up(second, "kofi").text
    assert User.objects.count() == 1
    assert Member.objects.get().invitation == "only-ama"


@pytest.mark.parametrize("code", ["everyone", "only-ama", ""])
@pytest.mark.parametrize("change", ["revoked", "archived", "closed"])
def test_a_link_that_no_longer_works_lets_nobody_in(settings, code, change):
    client = holder_of(code)
    if change == "revoked":
        Club.objects.update(join_code=None)
        Member.objects.update(invitation=None)
    elif change == "archived":
        Club.objects.update(archived_at=timezone.now())
    else:
        settings.ALOKA_SIGNUP = "closed"

    assert "not open to everyone" in sign_up(client, "ama").text
    assert not User.objects.exists()
