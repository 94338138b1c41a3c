import pytest

from aloka.accounts.api_tokens import issue_token
from tests.support.people import client_of

ORIGIN = {"Origin": "https://blog.example"}


def granted(answer):
    return {name: value for name, value in answer.items() if name.lower().startswith("access-")}


@pytest.mark.parametrize("path", ["/api/v1/bots", "/api/v1/games/999", "/api/v1/openapi.json"])
def test_any_origin_may_read_the_public_api_and_its_errors(db, client, path):
    assert granted(client.get(path, headers=ORIGIN)) == {"access-control-allow-origin": "*"}


def test_a_browser_is_told_to_send_no_token_and_no_write(db, client):
    asking = ORIGIN | {"Access-Control-Request-Method": "POST"}
    allowed = granted(client.options("/api/v1/versions", headers=asking))

    assert allowed["access-control-allow-methods"] == "GET, HEAD, OPTIONS"
    assert "authorization" not in allowed["access-control-allow-headers"]
    assert "access-control-allow-credentials" not in allowed


def test_nothing_else_is_open_to_another_origin(cast, client, settings):
    token = {"Authorization": f"Bearer {issue_token(cast.owner, 'mine')}"}
    answers = [
        client.get("/api/v1/bots", headers=ORIGIN | token),
        client_of(cast.owner).get("/api/v1/bots", headers=ORIGIN),
        client.post("/api/v1/versions", headers=ORIGIN),
        client.get("/tournaments/", headers=ORIGIN),
    ]
    settings.ALOKA_PRIVATE = True
    answers.append(client.get("/api/v1/bots", headers=ORIGIN))

    assert [granted(answer) for answer in answers] == [{}] * 5
