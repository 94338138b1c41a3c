from functools import partial

from aloka_sandbox.languages import gcc
from aloka_sandbox.languages.language import Language
from aloka_sandbox.languages.toolchains import Toolchain

_FLAGS = ("-O2", "-std=gnu17", "-pthread", "-lm")
# GCC 14 made these errors. A bot must not build on one worker and fail on another.
_ONLY_WARNINGS = tuple(
    f"-Wno-error={name}"
    for name in (
        "implicit-function-declaration",
        "implicit-int",
        "int-conversion",
        "incompatible-pointer-types",
    )
)

C = Language(
    name="c",
    title="C",
    suffixes=gcc.C_SUFFIXES,
    included_suffixes=gcc.HEADER_SUFFIXES,
    reads_legacy_bytes=lambda source: True,
    usual_entry="a main.c that defines main",
    candidates=partial(gcc.candidates, suffixes=gcc.C_SUFFIXES),
    locate=partial(gcc.locate, "gcc"),
    in_image=Toolchain("gcc"),
    install_hint="Install GCC: apt install gcc libc6-dev",
    flags=_FLAGS,
    recipe=partial(gcc.recipe, flags=_FLAGS + _ONLY_WARNINGS, suffixes=gcc.C_SUFFIXES),
    advice=gcc.ADVICE,
    self_test="""
        #include <stdio.h>
        int main(void) { char line[80]; fputs(fgets(line, sizeof line, stdin), stdout); }
    """,
    flush_hint="Call fflush(stdout) after each answer.",
    stderr_hint='Write debugging text with fprintf(stderr, "...").',
)
