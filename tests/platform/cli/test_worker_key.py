"""`aloka worker-key`, and what a keyed worker says of a wrong address."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from aloka.cli import build_app
from aloka.cli.errors import CommandError
from aloka.cli.site import worker_key
from aloka.keyed_worker.client import Client, SiteDownError
from aloka_tournaments.keyed import keys
from aloka_tournaments.models import WorkerKey
from tests.support.keyed import presence


@pytest.fixture
def run(db, monkeypatch):
    monkeypatch.setattr(worker_key, "open_site", lambda: None)
    app = build_app()
    return lambda *words: CliRunner().invoke(app, ["worker-key", *words], catch_exceptions=False)


def test_a_key_is_printed_alone_and_stored_as_its_hash(run):
    (secret,) = run("Lab-3").output.splitlines()
    assert keys.authenticate(secret).name == "lab-3"
    assert secret not in str(WorkerKey.objects.values().get())

    run("lab-3", "--cores", "200")
    keys.suspend(keys.named("lab-3"))
    assert run("--list").output.splitlines()[1].split()[:3] == ["lab-3", "suspended", "200"]
    run("lab-3", "--resume")
    assert keys.authenticate(secret)
    assert "Games of lab-3: 0" in run("lab-3", "--played", "--since", "2027-03-01 14:30").output
    run("lab-3", "--revoke")
    assert WorkerKey.objects.get().revoked_at


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ((), "Name the key"),
        (("a/b",), "letters, digits"),
        (("lab", "--revoke"), "There is no key lab"),
        (("lab", "--cores", "5000"), "1 to 4096 cores"),
        (("lab", "--revoke", "--resume"), "Choose one"),
        (("lab", "--since", "2027-03-01"), "goes with"),
    ],
)
def test_a_mistake_is_named_and_makes_no_key(run, words, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(*words)
    assert not WorkerKey.objects.exists()


@pytest.mark.parametrize(
    ("status", "complaint"),
    [
        (200, "does not answer like an Aloka site"),
        (401, "does not answer like an Aloka site"),
        (301, "Set ALOKA_URL to 'https://arena.example.org'"),
        (502, "failed with error 502"),
    ],
)
def test_another_servers_answer_is_not_taken_for_the_sites(status, complaint):
    class Stranger(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Location", f"https://arena.example.org{self.path}")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Stranger) as server:
        threading.Thread(target=server.handle_request).start()
        client = Client(f"http://127.0.0.1:{server.server_port}", "key")
        with pytest.raises(SiteDownError, match=complaint):
            client.hello(presence())
