"""Signing up and logging in, through the pages."""

from django.test import Client

from aloka.accounts.api_tokens import issue_token
from tests.support.cast import PASSWORD


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def api_of(user):
    return Client(headers={"Authorization": f"Bearer {issue_token(user, 'test')}"})


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post("/account/signup/", {"username": name, "password1": password, **fields})


def log_in(client, name, password=PASSWORD, **request):
    return client.post("/account/login/", {"login": name, "password": password}, **request)


def is_logged_in(client):
    return "_auth_user_id" in client.session


def can_log_in(name, password=PASSWORD, **request):
    client = Client()
    log_in(client, name, password, **request)
    return is_logged_in(client)
