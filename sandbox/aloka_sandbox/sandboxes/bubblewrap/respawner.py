"""The first process of a sandbox that runs the same bot again and again, one process at a time.

It runs inside, as the bot's user and under a build's filters. It adds the bot's own filters to each
child, which inherits all other limits. It imports little, since a match waits for it.
"""

import ctypes
import os
import signal
import socket
import sys

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_INSTRUCTION_BYTES = 8
_prctl = ctypes.CDLL(None).prctl


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def main(descriptor: str, filters: str, *words: str) -> None:
    """`words` are the bot's variables, `--`, and its command."""
    # The bot has the same user, and could otherwise open this process's memory and socket.
    _set(_PR_SET_DUMPABLE, 0)
    # `bwrap` asked for this too, but the kernel forgets it when the user changes.
    _set(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # A first process gets no signal from inside unless it has a handler for it.
    for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    rules = [bytes.fromhex(text) for text in filters.split()]
    programs = [_Filter(len(each) // _INSTRUCTION_BYTES, each) for each in rules]
    cut = words.index("--")
    variables = dict(word.split("=", 1) for word in words[:cut])
    worker = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET, 0, int(descriptor))
    worker.set_inheritable(False)
    worker.send(b"ready")

    while pipes := socket.recv_fds(worker, 1, 3)[1]:
        if not (child := os.fork()):
            _become_bot(pipes, programs, words[cut + 1 :], variables)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        worker.send(b"%d" % (128 - code if code < 0 else code))
        # Only now, so that the bot's output ends when the bot does, and not before.
        for pipe in pipes:
            os.close(pipe)


def _become_bot(
    pipes: list[int], programs: list[_Filter], argv: tuple[str, ...], variables: dict[str, str]
) -> None:
    code = 126
    try:
        os.setsid()
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
            os.close(pipe)
        for program in programs:
            _set(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(program))
        # As in a new sandbox: a failure before the greeting is a fault, and after it the bot's.
        os.write(1, b"\n")
        os.read(0, 1)
        os.execvpe(argv[0], argv, variables)
    except OSError as error:
        code += isinstance(error, FileNotFoundError)
        os.write(2, f"{argv[0]}: {error.strerror}\n".encode())
    finally:
        os._exit(code)


def _set(option: int, value: int, pointer: object = None) -> None:
    if _prctl(option, ctypes.c_ulong(value), pointer, None, None):
        raise OSError(0, f"prctl {option} failed")


if __name__ == "__main__":
    main(*sys.argv[1:])
