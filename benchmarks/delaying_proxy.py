"""Puts a server on loopback at a distance: each question waits on its way to it."""

import argparse
import socket
import time
from contextlib import suppress
from threading import Thread


def carry(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(2**16):
            if seconds:
                time.sleep(seconds)
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("port", "server_port", "microseconds"):
        parser.add_argument(name, type=int)
    options = parser.parse_args()
    with socket.create_server(("127.0.0.1", options.port), backlog=256) as listener:
        while True:
            client = listener.accept()[0]
            server = socket.create_connection(("127.0.0.1", options.server_port))
            for way in ((client, server, options.microseconds / 1e6), (server, client, 0)):
                Thread(target=carry, args=way, daemon=True).start()


if __name__ == "__main__":
    main()
