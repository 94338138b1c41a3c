import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import call_command
from django.db import OperationalError, connection
from django.test import Client, RequestFactory

from aloka.accounts.client_address import client_address
from aloka.settings import accounts
from tests.support.cast import PASSWORD
from tests.support.people import can_log_in, client_of, is_logged_in, log_in, sign_up


def guess(name, times, **request):
    client = Client()
    return [log_in(client, name, "a guess", **request) for _ in range(times)][-1]


@pytest.mark.django_db
@pytest.mark.slow
def test_a_class_behind_one_address_signs_up_mistypes_and_logs_in(client):
    for name in (f"pupil{number}" for number in range(200)):
        sign_up(client, name, "short")
        assert sign_up(client, name).status_code == 302, name
        client.cookies.clear()
        log_in(client, name, "a slip")
        log_in(client, name)
        assert is_logged_in(client), name
        client.cookies.clear()
    assert sign_up(client, "one-too-many").status_code == 429


def test_ten_wrong_passwords_shut_one_account_and_no_other(cast):
    guess(cast.owner.username, 9)
    assert can_log_in("owner")
    guess("owner", 1)

    assert "Too many wrong passwords" in log_in(Client(), "owner").text
    assert can_log_in(cast.other.username)


def test_another_address_host_or_spelling_gives_no_more_tries(cast, settings):
    settings.ALLOWED_HOSTS = ["*"]
    guess(cast.owner.username, 10)

    assert not can_log_in("OWNER", REMOTE_ADDR="192.0.2.7", HTTP_HOST="other.example:81")


def test_one_address_is_limited_behind_a_proxy_whatever_it_claims(cast, settings):
    settings.ALOKA_PROXIES = 1
    settings.ACCOUNT_RATE_LIMITS = {**settings.ACCOUNT_RATE_LIMITS, "login": "3/5m/ip"}

    statuses = [
        guess(f"name{n}", 1, HTTP_X_FORWARDED_FOR=f"198.51.100.{n}, 192.0.2.1").status_code
        for n in range(4)
    ]

    assert statuses == [200, 200, 200, 429]
    assert can_log_in(cast.owner.username, HTTP_X_FORWARDED_FOR="192.0.2.2")


@pytest.mark.slow
def test_an_address_gets_300_guesses_and_good_logins_give_it_no_more(cast):
    for number in range(299):
        guess(f"name{number}", 1)
    assert can_log_in(cast.owner.username) and can_log_in("owner")
    assert guess("another", 1).status_code == 200

    assert log_in(Client(), "owner").status_code == 429
    assert can_log_in("owner", REMOTE_ADDR="192.0.2.7")


def no_connection(execute, sql, *rest):
    raise OperationalError("sorry, too many clients already")


def test_logins_during_an_outage_are_not_counted_as_wrong_passwords(cast):
    name, client = cast.owner.username, Client(raise_request_exception=False)

    with connection.execute_wrapper(no_connection):
        statuses = {log_in(client, name).status_code for _ in range(11)}

    assert statuses == {503}
    assert can_log_in(name)


def test_a_limit_that_an_outage_keeps_from_being_counted_is_told_as_the_outage(cast, settings):
    table = {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "limits"}
    settings.CACHES = {**settings.CACHES, "default": table}
    call_command("createcachetable")
    name, client = cast.owner.username, Client(raise_request_exception=False)
    client.get("/account/login/")  # From now on, a page's frame needs no query.

    def lost_while_counting(execute, sql, *rest):
        """The cache hides the failure of any query after its count."""
        if "COUNT" in sql or "SAVEPOINT" in sql:
            return execute(sql, *rest)
        return no_connection(execute, sql)

    with connection.execute_wrapper(lost_while_counting):
        assert log_in(client, name).status_code == 503


def test_a_password_of_the_first_release_opens_and_ends_no_session(cast, settings):
    settings.PASSWORD_HASHERS = accounts.PASSWORD_HASHERS
    cast.owner.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=10)
    cast.owner.save()
    earlier = client_of(cast.owner)

    assert can_log_in("owner") and not can_log_in("owner", "a guess")
    assert earlier.get("/my-bots/").status_code == 200
    assert cast.other.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_the_admin_has_no_login_of_its_own(cast, client):
    cast.user("root", is_staff=True, is_superuser=True)

    response = client.post("/admin/login/?next=/admin/", {"username": "root", "password": PASSWORD})

    assert response.url == "/account/login/?next=%2Fadmin%2F"
    assert not is_logged_in(client)


def test_guesses_at_the_password_of_an_open_session_are_limited_too(cast):
    client = client_of(cast.owner)
    for _ in range(10):
        client.post("/account/delete/", {"password": "a guess"})

    assert "Too many wrong" in client.post("/account/delete/", {"password": PASSWORD}).text


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        (0, "192.0.2.1", "198.51.100.1", "192.0.2.1"),
        (1, "10.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        (2, "10.0.0.1", "198.51.100.1", "10.0.0.1"),
        (1, "10.0.0.1", "", "10.0.0.1"),
        (1, "10.0.0.1", "nonsense", "10.0.0.1"),
        (1, "10.0.0.1", "198.51.100.1:4711", "198.51.100.1"),
        (1, "10.0.0.1", "[2001:db8:0:1::5]:4711", "2001:db8:0:1::"),
        (0, "2001:db8:0:1:a:b:c:d", "", "2001:db8:0:1::"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
        (0, "", "", "unknown"),
    ],
)
def test_the_client_is_whom_the_outermost_proxy_saw(settings, proxies, peer, forwarded, expected):
    settings.ALOKA_PROXIES = proxies
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)

    assert client_address(request) == expected
