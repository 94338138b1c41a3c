"""Using a running site's pages without a browser."""

import requests


def visitor(session=None):
    """`session` is the cookie of an earlier login."""
    http = requests.Session()
    http.trust_env = False
    if session:
        http.cookies.set("sessionid", session)
    return http


def submit(http, url, files=None, **fields):
    http.get(url).raise_for_status()
    form = {"csrfmiddlewaretoken": http.cookies["csrftoken"], **fields}
    return http.post(url, data=form, files=files)


def log_in(site, name, password):
    http = visitor()
    submit(http, f"{site.url}/account/login/", login=name, password=password)
    assert "sessionid" in http.cookies
    return http


def sign_up(site, name, password):
    http = visitor()
    submit(http, f"{site.url}/account/signup/", username=name, password1=password)
    assert "sessionid" in http.cookies
    return http


def source_of(site, http, version):
    """As its owner downloads it."""
    url = f"{site.url}/bots/{version['bot_id']}/versions/{version['number']}/source/"
    response = http.get(url, allow_redirects=False)
    assert response.status_code == 200
    return response.content
