import pytest
import requests

from tests.support.providers import read_settings, running_github, running_university


@pytest.fixture(scope="session")
def university():
    with running_university() as provider:
        yield provider


@pytest.fixture(scope="session")
def github():
    with running_github() as provider:
        yield provider


@pytest.fixture
def turn_on(settings, university, github, db):
    """Registers the site with the university, and sets both providers by their variables."""

    def with_variables(url="http://testserver", method="client_secret_basic", **variables):
        wish = {
            "redirect_uris": [f"{url}/account/with/oidc/callback/"],
            "token_endpoint_auth_method": method,
        }
        client = requests.post(f"{university.url}/oauth2/clients", json=wish, timeout=30).json()
        usual = {
            "OIDC_URL": university.url,
            "OIDC_NAME": "Legon <U>",
            "OIDC_CLIENT_ID": client["client_id"],
            "OIDC_CLIENT_SECRET": client["client_secret"],
            "GITHUB_URL": github.url,
            "GITHUB_CLIENT_ID": "aloka",
            "GITHUB_CLIENT_SECRET": "hush",
        }
        settings.ALOKA_URL = url
        settings.SOCIALACCOUNT_PROVIDERS = read_settings(
            url, settings.ALOKA_SIGNUP, **usual | variables
        )

    with_variables()
    yield with_variables
    university.faults.clear()
    github.faults.clear()


@pytest.fixture
def student(university, turn_on):
    """Enrols somebody at the university, and returns the id."""

    def enrol(name="ama", sub="s-1"):
        claims = {"preferred_username": name, "email": "ama@example.edu", "email_verified": True}
        requests.put(f"{university.url}/users/{sub}", json=claims, timeout=30).raise_for_status()
        return sub

    return enrol
