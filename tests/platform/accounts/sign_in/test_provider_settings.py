import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.providers import read_settings

OIDC = {"OIDC_URL": "https://id.example/u", "OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "hush"}


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"OIDC_NAME": "Legon"}, "ALOKA_OIDC_NAME needs ALOKA_OIDC_URL and ALOKA_OIDC_CLIENT_ID"),
        ({"GITHUB_CLIENT_ID": "a"}, "needs ALOKA_GITHUB_CLIENT_SECRET"),
        (OIDC | {"url": ""}, "needs ALOKA_URL"),
        (OIDC | {"OIDC_URL": "http://id.example"}, "ALOKA_OIDC_URL must look like"),
        (OIDC | {"OIDC_URL": "id.example"}, "ALOKA_OIDC_URL must look like"),
        (OIDC | {"OIDC_URL": "https://id.example:x"}, "ALOKA_OIDC_URL must look like"),
        (OIDC | {"OIDC_URL": "https://me:hush@id.example"}, "ALOKA_OIDC_URL must look like"),
        (OIDC | {"OIDC_NAME": "x" * 41}, "ALOKA_OIDC_NAME may have at most 40"),
        (OIDC | {"OIDC_SIGNUP": "yes"}, "ALOKA_OIDC_SIGNUP must be one of"),
    ],
)
def test_a_missing_or_wrong_variable_is_named(variables, complaint):
    with pytest.raises(ImproperlyConfigured, match=complaint) as caught:
        read_settings(**variables)
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    "typed", ["https://ID.example/u/", " https://id.example/u/.well-known/openid-configuration"]
)
def test_the_address_may_be_pasted_in_any_usual_form(typed):
    assert read_settings(**OIDC | {"OIDC_URL": typed}) == read_settings(**OIDC)


def test_a_site_with_no_provider_shows_none(db, client):
    assert read_settings() == {}
    assert "/account/with/" not in client.get("/account/login/").text
    assert client.post("/account/with/github/").status_code == 404
