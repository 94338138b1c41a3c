import ssl
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from aloka_tournaments.jobs import retention
from aloka_tournaments.mail.outbox import queue_mail
from aloka_tournaments.models import Fault, Mail
from tests.support.mail import MailServer, send_all_mail, try_queued_mail
from tests.support.servers import free_port

# A worker closes its connection after a fault, which a test inside a transaction cannot survive.
pytestmark = pytest.mark.django_db(transaction=True)


def test_a_mail_is_sent_once_and_its_body_erased(mail_server):
    assert queue_mail("one", "ama@example.org", "Été", "Voilà: secret")
    assert not queue_mail("one", "ama@example.org", "Été", "Voilà: secret")
    assert mail_server.received == []

    send_all_mail()
    assert not queue_mail("one", "ama@example.org", "Été", "Voilà: secret")
    send_all_mail()

    [(to, message)] = mail_server.received
    assert (to, message["Subject"]) == (["ama@example.org"], "Été")
    assert message.get_content().strip() == "Voilà: secret"
    assert Mail.objects.get().body == ""


def test_a_subject_stays_text(mail_server):
    queue_mail("one", "ama@example.org", "A\r\nBcc: b@example.org =?utf-8?q?x=0Ay?=", "Hello")
    send_all_mail()

    [(to, message)] = mail_server.received
    assert to == ["ama@example.org"]
    assert message["Subject"] == "A Bcc: b@example.org = ?utf-8?q?x=0Ay?="


def test_a_bad_address_holds_up_no_other_mail(mail_server):
    addresses = ["nobody@example.org", "full@example.org", "a@example.org\nBcc: b@example.org"]
    for to in [*addresses, "ama@example.org"]:
        queue_mail(to, to, "Hello", "Hello")

    send_all_mail()

    refused, put_off, malformed, _sent = Mail.objects.order_by("pk")
    assert [to for to, _message in mail_server.received] == [["ama@example.org"]]
    assert (refused.state, refused.refusal, refused.body) == ("done", "550 No such user", "")
    assert (put_off.state, put_off.body) == ("waiting", "Hello")
    assert put_off.send_at > timezone.now()
    assert "Invalid address" in malformed.refusal
    assert not Fault.objects.exists()


def test_mail_waits_for_a_server_that_is_down_and_only_two_try(mail_server, settings):
    settings.EMAIL_PORT = free_port()
    for number in range(5):
        queue_mail(str(number), f"{number}@example.org", "Hello", "Hello")

    assert [try_queued_mail(), try_queued_mail()] == [2, 2]
    assert "ALOKA_EMAIL_URL" in Fault.objects.first().message

    settings.EMAIL_PORT = mail_server.port
    send_all_mail()
    assert len(mail_server.received) == 5


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
def test_a_wrong_password_is_a_fault_of_the_site_and_refuses_no_address(mail_server, settings):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"right", handled=False)

    queue_mail("one", "ama@example.org", "Hello", "Hello")
    with MailServer(authenticator=check, auth_required=True, auth_require_tls=False) as server:
        settings.EMAIL_PORT, settings.EMAIL_HOST_USER = server.port, "aloka"
        for settings.EMAIL_HOST_PASSWORD in ("", "wrong", "right"):
            assert try_queued_mail() == 1

    assert (Fault.objects.count(), len(server.received)) == (2, 1)


@pytest.mark.parametrize(
    ("setting", "option"), [("EMAIL_USE_TLS", "tls_context"), ("EMAIL_USE_SSL", "ssl_context")]
)
def test_mail_goes_only_to_a_server_whose_certificate_is_trusted(
    mail_server, settings, tmp_path, monkeypatch, setting, option
):
    pem = tmp_path / "server.pem"
    command = [
        "openssl",
        "req",
        "-x509",
        "-nodes",
        "-newkey",
        "ed25519",
        "-subj",
        "/CN=mail",
        "-addext",
    ]
    command += ["subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    setattr(settings, setting, True)
    queue_mail("one", "ama@example.org", "Hello", "Hello")

    with MailServer(**{option: context}) as server:
        settings.EMAIL_PORT = server.port
        try_queued_mail()
        assert server.received == []
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        try_queued_mail()

    assert "certificate" in Fault.objects.get().message
    assert len(server.received) == 1


def test_a_worker_with_no_mail_server_says_so():
    queue_mail("one", "ama@example.org", "Hello", "Hello")
    try_queued_mail()
    assert "has no ALOKA_EMAIL_URL" in Fault.objects.get().message


def test_old_mail_is_given_up_and_can_be_queued_again(mail_server):
    for key, days in (("fresh", 2), ("stuck", 4), ("ancient", 91)):
        queue_mail(key, "ama@example.org", "Hello", "secret")
        Mail.objects.filter(key=key).update(queued_at=timezone.now() - timedelta(days=days))

    retention.drop_old_rows()

    assert dict(Mail.objects.values_list("key", "body")) == {"fresh": "secret", "stuck": ""}
    assert queue_mail("stuck", "ama@example.org", "Hello", "secret")
    send_all_mail()
    assert len(mail_server.received) == 2
