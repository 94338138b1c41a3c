import pytest
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from aloka.accounts import recent_login
from aloka.accounts.models import ApiToken, User
from tests.support.cast import PASSWORD
from tests.support.people import can_log_in, client_of, is_logged_in, log_in
from tests.support.providers import sign_in_as


@pytest.fixture
def ama(client, student):
    """Logged in through the university, with no password."""
    sign_in_as(client, student())
    return client


def disconnect(client, slug):
    return client.post(f"/account/with/{slug}/disconnect/", follow=True).text


def test_a_user_connects_a_provider_and_disconnects_it(cast, client, student):
    kofi = cast.user("kofi")
    log_in(client, "kofi")

    assert sign_in_as(client, student(), action="connect/").url == "/account/"
    assert "Disconnect Legon" in client.get("/account/").text
    other = Client()
    sign_in_as(other, student())
    assert other.session["_auth_user_id"] == str(kofi.pk)
    assert "is disconnected" in disconnect(client, "oidc")
    assert not SocialAccount.objects.exists()


def test_somebody_elses_connection_is_not_taken(cast, ama, student):
    cast.user("kofi")
    kofi = Client()
    log_in(kofi, "kofi")
    sign_in_as(kofi, student(), action="connect/")

    assert "already connected to a different account" in kofi.get("/account/").text
    assert SocialAccount.objects.get().user.username == "ama"


def test_the_last_way_in_stays(ama, settings):
    assert "only way to log in" in disconnect(ama, "oidc")
    sign_in_as(ama, slug="github", action="connect/")
    both = settings.SOCIALACCOUNT_PROVIDERS
    settings.SOCIALACCOUNT_PROVIDERS = {"oidc": both["oidc"]}
    assert "only way to log in" in disconnect(ama, "oidc")

    settings.SOCIALACCOUNT_PROVIDERS = both
    assert "is disconnected" in disconnect(ama, "oidc")
    assert "only way to log in" in disconnect(ama, "github")
    ama.post("/account/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert "is disconnected" in disconnect(ama, "github")
    assert can_log_in("ama")


def test_an_account_with_no_password_does_what_others_do(ama):
    token = ama.post("/account/tokens/", {"name": "laptop"}).context["new_token"]
    me = Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    assert "ama" in me.json().values()
    ama.post("/account/", {"email": "ama@home.example"})
    assert User.objects.get().email == "ama@home.example"

    assert ama.post("/account/delete/").url == "/"
    assert not (User.objects.exists() or SocialAccount.objects.exists() or ApiToken.objects.all())


def test_an_old_login_changes_no_way_in_and_deletes_nothing(ama, monkeypatch):
    monkeypatch.setattr(recent_login, "RECENT_SECONDS", 0)
    for path in ("", "password/set/", "with/github/connect/", "with/oidc/disconnect/", "delete/"):
        page = ama.post(f"/account/{path}")
        assert "Log in again" in page.text

    back = ama.post("/account/logout/", {"next": page.context["login_url"]})
    assert back.url == "/account/login/?next=/account/delete/"
    assert User.objects.exists()


def test_with_its_provider_turned_off_a_session_can_still_set_a_password(
    ama, settings, monkeypatch, student
):
    newcomer = Client()
    sign_in_as(newcomer, student("two words", "s-2"))
    settings.SOCIALACCOUNT_PROVIDERS = {}
    monkeypatch.setattr(recent_login, "RECENT_SECONDS", 0)

    assert "Legon" not in ama.get("/account/").text
    ama.post("/account/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert can_log_in("ama")
    assert newcomer.get("/account/choose-name/").url == "/account/login/"
    assert not is_logged_in(newcomer)


def test_an_admin_sees_connections_but_no_table_of_providers(ama, settings, university):
    settings.SOCIALACCOUNT_PROVIDERS = {}
    pk = User.objects.get().pk
    admin = client_of(User.objects.create_superuser("root"))

    assert "socialaccount" not in admin.get("/admin/").text
    assert university.url in admin.get(f"/admin/accounts/user/{pk}/change/").text
    admin.post(f"/admin/accounts/user/{pk}/delete/", {"post": "yes"})
    assert not SocialAccount.objects.exists()
