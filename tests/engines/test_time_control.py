import pytest

from aloka_engines.time_control import TimeControl


@pytest.mark.parametrize(
    ("text", "base", "increment", "canonical"),
    [
        ("100ms", 100, None, "100ms"),
        ("2s", 2000, None, "2s"),
        (" 1.5 S ", 1500, None, "1500ms"),
        ("10s+100ms", 10_000, 100, "10s+100ms"),
        ("1800s + 0s", 1_800_000, 0, "1800s+0ms"),
    ],
)
def test_time_controls_are_read_and_written(text, base, increment, canonical):
    control = TimeControl.parse(text)
    assert control == TimeControl(base, increment) == TimeControl.parse(canonical)
    assert str(control) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "is not a time control") for text in ("", "100", "-1s", "1s+", "fast", "١s")),
        ("0ms", "gives no time"),
        ("0.5ms", "whole milliseconds"),
        ("61s", "limit of 60 s a move"),
        ("1s+61s", "limit of 60 s a move"),
        ("1801s+1s", "limit of 30 minutes"),
    ],
)
def test_a_bad_time_control_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        TimeControl.parse(text)


def test_the_limits_can_be_raised():
    assert TimeControl.parse("90s", max_move_seconds=90).base_ms == 90_000
    assert TimeControl.parse("3600s+1s", max_bank_minutes=60).base_ms == 3_600_000
