from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.test import Client
from django.utils.timezone import now

from aloka.accounts.models import Invitation, User
from aloka_tournaments.models import Club, Member
from tests.support.people import is_logged_in
from tests.support.providers import leave, sign_in_as


def test_the_first_sign_in_makes_an_account_and_the_next_finds_it(client, student):
    assert sign_in_as(client, student("Ama")).url == "/my-bots/"
    again = Client()
    assert sign_in_as(again, student("renamed"), next="/games/?bot=1").url == "/games/?bot=1"

    user = User.objects.get()
    assert (user.username, user.email, user.has_usable_password()) == ("Ama", "", False)
    assert client.session["_auth_user_id"] == again.session["_auth_user_id"] == str(user.pk)
    assert SocialAccount.objects.get().extra_data == {"username": "renamed"}
    assert again.session.get_expire_at_browser_close()
    assert not SocialToken.objects.exists()
    assert "eyJ" not in str(dict(client.session))  # How every ID token starts.


def test_github_signs_in_and_is_asked_for_no_rights(client, turn_on):
    assert "scope" not in parse_qs(urlsplit(leave(client, "github")).query)
    assert sign_in_as(client, slug="github", next="//elsewhere.example").url == "/my-bots/"
    assert SocialAccount.objects.get(uid="583231").user.username == "octo"


@pytest.mark.parametrize(
    "name", ["KOFI", "two words", "admin", "x" * 41, "a\0b", "ama@example.edu", "0012345", "", 7]
)
def test_a_name_that_will_not_do_is_asked_for(cast, client, student, name):
    cast.user("kofi")
    url = sign_in_as(client, student(name), next="/games/").url

    assert url == "/account/choose-name/"
    assert "token" not in str(dict(client.session))
    assert "already exists" in client.post(url, {"username": "Kofi"}).text
    assert client.post(url, {"username": "Esi"}).url == "/games/"
    assert SocialAccount.objects.get().user.username == "Esi"


def test_an_email_address_claims_no_account_and_no_place(cast, client, student):
    User.objects.filter(pk=cast.user("kofi").pk).update(email="ama@example.edu")
    club = Club.objects.create(name="AI")
    Member.objects.create(club=club, email="ama@example.edu", invitation="place")

    sign_in_as(client, student())
    sign_in_as(Client(), slug="github")

    assert {each.user.username for each in SocialAccount.objects.all()} == {"ama", "octo"}
    assert Member.objects.get().user is None


def test_a_private_site_asks_for_an_invitation_and_spends_it(client, settings, turn_on, student):
    settings.ALOKA_PRIVATE, settings.ALOKA_SIGNUP = True, "invitation"
    turn_on()
    assert "not open to everyone" in sign_in_as(client, student()).text
    assert "not open to everyone" in sign_in_as(client, slug="github").text
    assert not User.objects.exists()

    invitation = Invitation.objects.create(places_left=1, expires_at=now() + timedelta(days=1))
    client.get(invitation.get_absolute_url())
    sign_in_as(client, student("two words"))
    client.post("/account/choose-name/", {"username": "ama"})

    assert is_logged_in(client)
    assert Invitation.objects.get().places_left == 0


def test_the_university_alone_may_be_open_on_a_closed_site(client, settings, turn_on, student):
    settings.ALOKA_SIGNUP = "closed"
    turn_on(OIDC_SIGNUP="open")
    page = client.get("/account/signup/").text

    assert "Continue with Legon &lt;U&gt;" in page and "GitHub" not in page
    assert "not open to everyone" in sign_in_as(client, slug="github").text
    sign_in_as(client, student())
    assert is_logged_in(client)


def test_the_limit_on_new_accounts_holds(client, settings, student):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"account_made": "1/h/ip"}
    sign_in_as(client, student())

    assert sign_in_as(Client(), slug="github").status_code == 429
    assert User.objects.count() == 1


def test_a_disabled_account_stays_out(client, student):
    sign_in_as(Client(), student())
    User.objects.update(is_active=False)

    assert sign_in_as(client, student()).url == "/account/disabled/"
    assert not is_logged_in(client)


def test_the_callback_is_at_the_sites_address_whatever_the_host_header(client, turn_on):
    turn_on("https://arena.example")
    for slug in ("oidc", "github"):
        query = parse_qs(urlsplit(leave(client, slug)).query)
        assert query["redirect_uri"] == [f"https://arena.example/account/with/{slug}/callback/"]
        assert query["code_challenge_method"] == ["S256"]


def test_the_secret_can_be_sent_in_the_form(client, turn_on, student):
    turn_on(method="client_secret_post", OIDC_CLIENT_AUTH="post")
    sign_in_as(client, student())
    assert is_logged_in(client)


def test_the_same_id_at_another_provider_is_another_person(client, student):
    sign_in_as(Client(), student())
    SocialAccount.objects.update(provider="https://last-year.example")

    assert sign_in_as(client, student()).url == "/account/choose-name/"
    assert not is_logged_in(client)


def test_a_tournaments_join_code_survives(cast, client, student):
    tournament = cast.tournament(0, start=False, admission="public")
    link = f"{tournament.get_absolute_url()}?code=abc"
    client.get(link)

    assert sign_in_as(client, student()).url == link
