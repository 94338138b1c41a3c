"""Real time, less the time in which the machine gave a program no chance."""

from time import CLOCK_BOOTTIME, clock_gettime

from aloka_sandbox.errors import SandboxFaultError

_LONGEST_STEP_SECONDS = 0.1
_FROZEN_SECONDS = 2.0


def now() -> float:
    """Unlike the monotonic clock, this one runs on while a laptop sleeps."""
    return clock_gettime(CLOCK_BOOTTIME)


class Stopwatch:
    """For a loop that wakes many times a second: a longer gap is the machine's doing."""

    def __init__(self, began: float) -> None:
        self.seconds = 0.0
        self._last = began

    def advance(self) -> float:
        """Count the time since the last call, and return `now()`."""
        moment = now()
        gap, self._last = moment - self._last, moment
        if gap > _FROZEN_SECONDS:
            raise SandboxFaultError(
                f"The machine slept, or the worker was frozen, for {gap:.0f} s while a program "
                "ran. Nobody loses by it: run it again."
            )
        self.seconds += min(gap, _LONGEST_STEP_SECONDS)
        return moment
