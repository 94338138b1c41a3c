from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection


@pytest.fixture
def connect(tmp_path):
    options = {"folder": str(tmp_path / "queue")}
    return lambda: Connection(
        "localhost", transport="aloka.backends.folder_broker:Transport", transport_options=options
    )


def put(connection, name, number):
    connection.SimpleQueue(name).put([[number, "ticket"], {}, {}], headers={"task": "aloka.play"})


def drain(connection, name):
    queue, taken = connection.SimpleQueue(name, no_ack=True), []
    try:
        while True:
            taken.append(int(queue.get_nowait().payload[0][0]))
    except Empty:
        return taken


def test_each_queue_gives_its_own_messages_in_order(connect):
    sender = connect()
    for number in range(6):
        put(sender, "games.c+cpp" if number % 2 else "games.c", number)

    assert drain(connect(), "games.c") == [0, 2, 4]
    assert drain(connect(), "games.c+cpp") == [1, 3, 5]


def test_rival_workers_share_out_the_messages(connect):
    sender = connect()
    for number in range(200):
        put(sender, "short", number)
    with ThreadPoolExecutor(4) as pool:
        shares = pool.map(lambda _: drain(connect(), "short"), range(4))

    assert sorted(number for share in shares for number in share) == list(range(200))


def test_a_message_that_is_unfinished_or_damaged_harms_no_worker(connect, tmp_path):
    put(connect(), "short", 7)
    (tmp_path / "queue" / "0-draft").write_text('{"body":')
    (tmp_path / "queue" / "1-cut@short").write_text("")
    (tmp_path / "queue" / "1-folder@short").mkdir()

    assert drain(connect(), "short") == [7]
