import subprocess

import pytest

from tests.support.parts import CHECKOUT, need_program
from tests.support.probes import Probe


@pytest.fixture(scope="session")
def probe_program(tmp_path_factory):
    program = tmp_path_factory.mktemp("probe") / "probe"
    source = CHECKOUT / "tests" / "sandbox" / "probe.c"
    subprocess.run([need_program("gcc"), "-static", "-pthread", "-o", program, source], check=True)
    return program


@pytest.fixture
def probe(any_sandbox, probe_program, tmp_path):
    probe = Probe(any_sandbox, probe_program, tmp_path)
    with probe.running:
        yield probe
