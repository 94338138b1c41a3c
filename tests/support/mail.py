"""A real mail server on loopback, and a worker's part in sending to it."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.jobs.running import run_job
from aloka_tournaments.mail import jobs
from aloka_tournaments.models import Mail
from tests.support.servers import free_port


class MailServer:
    """It refuses addresses that start with "nobody", and puts off those that start with "full"."""

    def __init__(self, **options):
        self.port = free_port()
        self.received = []
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody"):
            return "550 No such user"
        if address.startswith("full"):
            return "452 Mailbox full"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append((envelope.rcpt_tos, message))
        return "250 OK"


@pytest.fixture
def mail_server(settings):
    with MailServer() as server:
        settings.ALOKA_SENDS_MAIL, settings.ALOKA_URL = True, "http://localhost"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def try_queued_mail():
    """Each mail that is queued, once. Says how many there were."""
    jobs.dispatch()
    queued = list(Mail.objects.filter(state=Mail.State.QUEUED).order_by("pk"))
    for mail in queued:
        run_job(kind_of(Mail), mail.pk, mail.token)
    return len(queued)


def send_all_mail():
    while try_queued_mail():
        pass
