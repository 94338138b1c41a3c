import pytest

from tests.support.keyed import KeyHolder


@pytest.fixture
def lab(cast):
    return KeyHolder("lab")


@pytest.fixture
def rival(cast):
    return KeyHolder("rival")


@pytest.fixture
def match(cast):
    return cast.tournament(2, games_per_match=4).matches.get()
