from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from aloka_tournaments.bots.deleting import close_account
from aloka_tournaments.clubs import leaving
from aloka_tournaments.jobs import recovery, workers
from aloka_tournaments.mail import jobs
from aloka_tournaments.models import Fault, Mail, MailPreference, Notification
from aloka_tournaments.notifications.announcing import announce
from aloka_tournaments.orders import mailing
from tests.support.mail import MailServer, send_all_mail, try_queued_mail
from tests.support.servers import free_port

# A worker closes its connection after a fault, which a test inside a transaction cannot survive.
with_faults = pytest.mark.django_db(transaction=True)


def ask_for_mail(user, kinds=("build", "start"), **choices):
    user.email = f"{user.username}@example.org"
    user.save()
    MailPreference.objects.create(user=user, kinds=kinds, **choices)


def fail_a_build(cast, name="Ana", owner=None):
    cast.build(cast.upload(name, owner=owner), passed=False)


def test_mail_goes_only_to_those_who_asked_and_in_their_language(cast, course, mail_server):
    ask_for_mail(course.student, language="fr")
    ask_for_mail(course.classmate, kinds=["grade"])
    course.teammate.email = "teammate@example.org"
    course.teammate.save()

    fail_a_build(cast, "ant-bot", course.student)
    fail_a_build(cast, "bee-bot", course.classmate)
    send_all_mail()

    [(to, message)] = mail_server.received
    assert to == ["student@example.org"]
    assert "ant-bot v2 a échoué à sa compilation" in message["Subject"]
    assert f"http://localhost/my-bots/{course.ant.bot_id}/versions/2/" in message.get_content()


def test_the_link_in_a_mail_stops_them_with_no_login(cast, mail_server, settings, client):
    settings.ALOKA_PRIVATE, client.handler.enforce_csrf_checks = True, True
    ask_for_mail(cast.owner)
    fail_a_build(cast)
    send_all_mail()
    [(_to, message)] = mail_server.received
    link = message.get_content().split()[-1]
    assert message["List-Unsubscribe"] == f"<{link}>"

    assert "Stop all these e-mails" in client.get(link).text
    fail_a_build(cast)
    assert Mail.objects.count() == 2
    assert "They are stopped" in client.post(link, {"List-Unsubscribe": "One-Click"}).text
    send_all_mail()

    assert len(mail_server.received) == 1
    assert cast.owner.notifications.count() == 2


def test_waiting_mail_is_not_sent_to_somebody_who_has_gone(cast, course, mail_server):
    for user in (course.student, course.teammate):
        ask_for_mail(user)
    fail_a_build(cast, "ant-bot", course.student)
    assert Mail.objects.count() == 2

    leaving.leave(course.member(course.teammate))
    close_account(course.student.pk)
    send_all_mail()

    assert mail_server.received == []
    assert [mail.state for mail in Mail.objects.all()] == ["cancelled"]


def test_a_worker_that_dies_just_after_sending_sends_no_second_copy(cast, mail_server):
    ask_for_mail(cast.owner)
    fail_a_build(cast)
    jobs.dispatch()
    mailing.carry_out(jobs.draw_up(cast.claim(Mail.objects.get())), None, None)

    Mail.objects.update(due_at=timezone.now().replace(year=2000))
    recovery.recover(Mail, workers.capacity())

    assert try_queued_mail() == 1
    assert (len(mail_server.received), try_queued_mail()) == (1, 0)


@with_faults
def test_mail_waits_for_a_server_that_is_down_but_not_one_that_hangs_up(
    cast, mail_server, settings
):
    class HangsUp(MailServer):
        async def handle_DATA(self, server, session, envelope):
            answer = await super().handle_DATA(server, session, envelope)
            server.transport.abort()
            return answer

    ask_for_mail(cast.owner)
    fail_a_build(cast)
    settings.EMAIL_PORT = free_port()
    try_queued_mail()

    with HangsUp() as server:
        settings.EMAIL_PORT = server.port
        send_all_mail()

    assert (len(server.received), Fault.objects.count()) == (1, 2)


def test_mail_that_the_server_puts_off_is_tried_again(cast, mail_server):
    ask_for_mail(full := cast.user("full"))
    fail_a_build(cast, owner=full)
    send_all_mail()
    full.email = "roomy@example.org"
    full.save()

    Mail.objects.update(send_at=timezone.now())
    send_all_mail()

    assert [to for to, _message in mail_server.received] == [["roomy@example.org"]]


@with_faults
def test_several_schedulers_at_once_tell_and_mail_each_person_once(cast, mail_server):
    people = [cast.user(f"user{n}") for n in range(3)]
    for user in people:
        ask_for_mail(user)
    announce()
    cast.tournament([cast.version(owner=user) for user in people])
    together = Barrier(4)

    def scheduler(_number):
        together.wait()
        announce()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(scheduler, range(4)))
    send_all_mail()

    assert (Notification.objects.count(), len(mail_server.received)) == (3, 3)
    assert not Fault.objects.exists()
