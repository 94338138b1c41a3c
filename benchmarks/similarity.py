"""Does the similarity report put five disguised copies on top, and how long does it take?

The time is from the uploads' bytes to the ranked pairs, by the orders that a worker carries out.
"""

import argparse
import io
import sys
import time
import zipfile
from collections.abc import Mapping, Sequence

from aloka_sandbox.uploads import Upload
from aloka_tournaments.champion.uploads import CHAMPION, champion_upload
from aloka_tournaments.orders.comparing_sources import (
    RankOrder,
    RankOutcome,
    ReadOrder,
    ReadOutcome,
    carry_out,
)
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import BotSource, Workshop, digest_of
from aloka_tournaments.similarity.fingerprints import Fingerprint
from aloka_tournaments.similarity.programs import Pair, Program
from benchmarks.coursework import disguises
from benchmarks.coursework.classes import Coursework, coursework

TARGET_SECONDS = 60
HARDER = {
    "statements rewritten": [disguises.with_statements_rewritten],
    "dead code before every statement": [disguises.with_dead_code_everywhere],
}


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue()


def report(submissions: Sequence[Mapping[str, bytes]]) -> tuple[list[Pair], list[float]]:
    """The pairs, and the processor time of each turn."""
    uploads = [Upload("bot.zip", zipped(files)) for files in submissions]
    uploads.append(champion_upload(CHAMPION))
    workshop = Workshop({digest_of(each.content): each.content for each in uploads}.__getitem__)
    sources = [(key, BotSource.of("bot", each), False) for key, each in enumerate(uploads)]
    known: dict[int, Fingerprint] = {}
    turns = []
    while True:
        programs = [
            Program(key, each.hashes, is_reference=key == len(submissions))
            for key, each in known.items()
        ]
        unread = sources[len(known) :]
        order = ReadOrder(unread, False) if unread else RankOrder("", programs)
        began = time.process_time()
        outcome = carry_out(order, workshop, Observer())
        turns.append(time.process_time() - began)
        if isinstance(outcome, RankOutcome):
            return outcome.pairs, turns
        assert isinstance(outcome, ReadOutcome)
        known |= outcome.fingerprints


def describe(work: Coursework, pairs: list[Pair]) -> tuple[bool, str]:
    is_copy = [frozenset(pair[:2]) in work.copies for pair in pairs]
    copies = [pair.score for pair, is_one in zip(pairs, is_copy, strict=True) if is_one]
    others = [pair.score for pair, is_one in zip(pairs, is_copy, strict=True) if not is_one]
    copies += [0] * (len(work.copies) - len(copies))
    on_top = sum(is_copy[: len(work.copies)])
    return on_top == len(work.copies), (
        f"{on_top} of {len(work.copies)} copies on top, scoring {min(copies):.2f} to "
        f"{max(copies):.2f}; the highest other pair {max(others, default=0):.2f}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--submissions", type=int, default=300)
    parser.add_argument("--seeds", type=int, default=5, help="how many classes")
    parser.add_argument("--first-seed", type=int, default=1)
    options = parser.parse_args()

    met = True
    for seed in range(options.first_seed, options.first_seed + options.seeds):
        work = coursework(options.submissions, seed)
        pairs, turns = report(work.submissions)
        is_found, text = describe(work, pairs)
        met &= is_found and sum(turns) < TARGET_SECONDS
        lines = sum(each.count(b"\n") for files in work.submissions for each in files.values())
        print(
            f"seed {seed}, {options.submissions} submissions, {lines} lines: {sum(turns):.1f} s "
            f"of processor time (longest turn {max(turns):.1f} s); {text}"
        )
    for name, more in HARDER.items():
        work = coursework(options.submissions, options.first_seed, more_disguises=more)
        print(f"No target, also {name}: {describe(work, report(work.submissions)[0])[1]}")
    print(f"Target: all on top in under {TARGET_SECONDS} s: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
