import socket

import pytest
from django.test import Client

from aloka.accounts.models import User
from aloka.operations.diagnosis.findings import Verdict
from aloka.operations.diagnosis.sign_in import check_sign_in
from tests.support.providers import answer, leave, sign_in_as

DISCOVERY = "/.well-known/openid-configuration"
RUBBISH = [("Oops", 500), "<html>", [], {}, {"access_token": "a", "expires_in": "soon"}]


@pytest.mark.parametrize("rubbish", [*RUBBISH, {"authorization_endpoint": "javascript:alert(1)"}])
def test_rubbish_in_the_place_of_the_endpoints_is_explained(client, turn_on, university, rubbish):
    university.faults[DISCOVERY] = lambda: rubbish
    page = client.post("/account/with/oidc/", {"next": "/games/"})

    assert page.status_code == 503 and "cannot use" in page.text
    assert "/account/login/?next=%2Fgames%2F" in page.text
    assert next(check_sign_in()).verdict == Verdict.NOTE


@pytest.mark.parametrize(
    ("slug", "path", "odd"),
    [
        ("oidc", "/oauth2/token", {"access_token": "a", "id_token": "b"}),
        ("oidc", "/userinfo", {"sub": "somebody-else"}),
        ("github", "/login/oauth/access_token", "error=bad_verification_code"),
        ("github", "/api/v3/user", {"id": None, "login": "octo"}),
    ],
)
def test_rubbish_on_the_way_back_is_explained(client, turn_on, university, github, slug, path, odd):
    for rubbish in (*RUBBISH, odd):
        (university if slug == "oidc" else github).faults[path] = lambda sent=rubbish: sent
        page = sign_in_as(client, "s-1", slug)
        assert page.status_code == 503 and "cannot use" in page.text, rubbish
    assert not User.objects.exists()


def test_a_wrong_secret_is_named_in_the_log(client, turn_on, caplog):
    turn_on(OIDC_CLIENT_SECRET="mistyped")

    assert sign_in_as(client, "s-1").status_code == 503
    assert "invalid_client" in caplog.text and "mistyped" not in caplog.text


@pytest.mark.parametrize("listens", [False, True], ids=["down", "slow"])
def test_a_silent_provider_is_explained_and_then_left_alone(
    client, turn_on, settings, caplog, listens
):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        turn_on(OIDC_URL=f"http://127.0.0.1:{silent.getsockname()[1]}")

        assert "Legon &lt;U&gt; is not answering" in client.post("/account/with/oidc/").text
        assert "a moment ago" not in caplog.text
        assert client.post("/account/with/oidc/").status_code == 503
        assert "a moment ago" in caplog.text


def test_a_refusal_is_explained_in_both_languages(client, turn_on):
    for language, words in {"en": "did not let you in", "fr": "Vous avez annulé"}.items():
        page = client.get(answer(leave(client), action="deny"), HTTP_ACCEPT_LANGUAGE=language)
        assert page.status_code == 403 and words in page.text


def test_a_callback_works_once_and_only_in_the_browser_that_left(client, student):
    callback = answer(leave(client), sub=student())

    assert "began in another browser" in Client().get(callback).text
    assert client.get(callback).status_code == 302
    assert client.get(callback).status_code == 400


def test_the_doctor_gives_the_callback_addresses(turn_on):
    assert [(each.verdict, each.text.split()[-1]) for each in check_sign_in()] == [
        (Verdict.OK, f"http://testserver/account/with/{slug}/callback/")
        for slug in ("oidc", "github")
    ]
