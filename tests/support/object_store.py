"""An S3 server of our own, on loopback."""

import signal
import socket
from itertools import count

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.support.parts import need_program
from tests.support.servers import Server

_KEY, _SECRET = "test-key", "test-secret"
_PORT_OPTIONS = [
    f"-{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]


class SeaweedFS(Server):
    stop_signal = signal.SIGKILL  # It takes its time otherwise.

    def __init__(self):
        self._program = need_program("weed")
        super().__init__()
        self._ports = dict(zip(_PORT_OPTIONS, _free_ports(len(_PORT_OPTIONS)), strict=True))
        self._numbers = count(1)
        self._endpoint = f"http://127.0.0.1:{self._ports['-s3.port']}"
        self.client = boto3.client(
            "s3",
            "us-east-1",
            endpoint_url=self._endpoint,
            aws_access_key_id=_KEY,
            aws_secret_access_key=_SECRET,
            config=Config(retries={"total_max_attempts": 1}),
        )

    def command(self):
        return [
            *("env", f"AWS_ACCESS_KEY_ID={_KEY}", f"AWS_SECRET_ACCESS_KEY={_SECRET}"),
            *(self._program, "server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.volumeSizeLimitMB=16", "-volume.max=100", "-master.telemetry=false"),
            *("-s3.port.iceberg=0", "-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
            *(f"{option}={port}" for option, port in self._ports.items()),
        ]

    def answers(self):
        try:
            self.client.list_buckets()
        except (BotoCoreError, ClientError):
            return False
        return True

    def new_bucket(self):
        """The settings of a site that uses it."""
        name = f"site{next(self._numbers)}"
        self.client.create_bucket(Bucket=name)
        return {
            "ALOKA_S3_BUCKET": name,
            "ALOKA_S3_ENDPOINT": self._endpoint,
            "ALOKA_S3_REGION": "us-east-1",
            "ALOKA_S3_ACCESS_KEY": _KEY,
            "ALOKA_S3_SECRET_KEY": _SECRET,
        }

    def names(self, settings):
        listing = self.client.list_objects_v2(Bucket=settings["ALOKA_S3_BUCKET"])
        return [item["Key"] for item in listing.get("Contents", [])]


def _free_ports(number):
    probes = [socket.create_server(("127.0.0.1", 0)) for _ in range(number)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


@pytest.fixture(scope="session")
def object_store():
    with SeaweedFS() as server:
        yield server
