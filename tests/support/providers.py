"""Providers to sign in through, on loopback: a real one for OpenID Connect, a GitHub stand-in."""

import re
import runpy
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlencode

import flask
import oidc_provider_mock
import pytest
import requests
from werkzeug.serving import make_server

from aloka.settings import accounts, security, sign_in


def read_settings(url="https://arena.example", signup="open", **variables):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(security, "ALOKA_URL", url)
        patch.setattr(accounts, "ALOKA_SIGNUP", signup)
        for name, value in variables.items():
            patch.setenv(f"ALOKA_{name}", value)
        return runpy.run_path(sign_in.__file__)["SOCIALACCOUNT_PROVIDERS"]


@contextmanager
def serving(app):
    """`faults` maps a path to a function that answers in its place."""
    faults = {}
    app.before_request(lambda: faults.get(flask.request.path, lambda: None)())
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", faults=faults)
    finally:
        server.shutdown()
        thread.join()


@contextmanager
def running_university():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        app = oidc_provider_mock.app(require_client_registration=True)
        app.after_request(_without_links)
        with serving(app) as provider:
            yield provider


def _without_links(response):
    """The provider's pages name a style sheet on the internet, and no icon."""
    if response.mimetype == "text/html":
        response.data = re.sub(rb"<link[^>]*>", b'<link rel="icon" href="data:,">', response.data)
    return response


def running_github():
    """Everybody who comes is the user 583231, `octo`."""
    app, asked = flask.Flask("github"), flask.request

    @app.route("/login/oauth/authorize", methods=["GET", "POST"])
    def authorize():
        query = urlencode({"code": "the-code", "state": asked.args["state"]})
        return flask.redirect(f"{asked.args['redirect_uri']}?{query}")

    @app.post("/login/oauth/access_token")
    def access_token():
        is_right = (asked.form["code"], asked.form["client_secret"]) == ("the-code", "hush")
        return "access_token=gho_token&token_type=bearer" if is_right else "error=bad_credentials"

    @app.get("/api/v3/user")
    def user():
        if asked.headers["Authorization"] != "token gho_token":
            flask.abort(401)
        return {"id": 583231, "login": "octo", "email": "ama@example.edu"}

    return serving(app)


def leave(client, slug="oidc", action="", **fields):
    """Press the button, and return the provider's page."""
    return client.post(f"/account/with/{slug}/{action}", fields)["Refresh"].removeprefix("0; url=")


def answer(url, **form):
    """Fill in the provider's page, and return the callback's address."""
    return requests.post(url, form, allow_redirects=False, timeout=30).headers["Location"]


def sign_in_as(client, sub="", slug="oidc", action="", **fields):
    return client.get(answer(leave(client, slug, action, **fields), sub=sub))
