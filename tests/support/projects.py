"""Projects, checked as a site checks them, and played as its workers then play them."""

import json
from dataclasses import asdict, replace

from aloka_engines.time_control import TimeControl
from aloka_sandbox.uploads import Plan, Upload
from aloka_tournaments.orders.building import BuildOrder, carry_out
from aloka_tournaments.orders.checks import builds
from aloka_tournaments.orders.observer import Observer
from aloka_tournaments.orders.workshop import BotSource, Workshop
from tests.support.archives import as_bytes, zip_of
from tests.support.bots import play, shared_arena

PATIENT = "2s"

RUST_BOT = """\
use std::io::BufRead;
fn main() {
    for line in std::io::stdin().lock().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        if words[0] == "game" { println!("ready") }
        if words[0] == "turn" { println!("{}", MOVE) }
    }
}
"""

JAVA_BOT = """\
public class NAME {
    public static void main(String[] arguments) throws Exception {
        java.util.Scanner in = new java.util.Scanner(System.in);
        while (in.hasNextLine()) {
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("game")) System.out.println("ready");
            if (words[0].equals("turn")) System.out.println(MOVE);
        }
    }
}
"""


def check(upload, ruleset="awale", arena=None):
    workshop = Workshop.with_uploads(arena or shared_arena(), upload)
    order = BuildOrder(BotSource.of("bot", upload), ruleset, TimeControl.parse(PATIENT))
    outcome = carry_out(order, workshop, Observer())
    builds.check(order, outcome, lambda digest: upload.content)  # A keyed worker may send it too.
    return outcome


def assert_plays(upload, ruleset="awale", arena=None):
    """It passes, and by its plan as JSON keeps it, plays games that end by the rules."""
    arena = arena or shared_arena()
    outcome = check(upload, ruleset, arena)
    assert outcome.passed, f"{outcome.build_log}\n{outcome.trial_log}"
    plan = Plan.from_dict(json.loads(json.dumps(asdict(outcome.plan))))
    bot = arena.prepare("bot", replace(upload, plan=plan, dialect=outcome.dialect), ruleset)
    games = play(bot, ruleset=ruleset, arena=arena, time=PATIENT)
    assert [game.record.reason for game in games] == ["rules", "rules"], outcome.build_log
    return outcome


def as_windows_zips(files):
    """With backslashes, and text as Notepad saves it."""
    saved = {
        "My Bot\\" + name.replace("/", "\\"): text.replace("\n", "\r\n").encode("utf-8-sig")
        if isinstance(text, str)
        else text
        for name, text in files.items()
    }
    return Upload("My Bot.zip", zip_of(saved))


def as_github_zips(files):
    folders = {name[: end + 1] for name in files for end in range(len(name)) if name[end] == "/"}
    entries = dict.fromkeys(["", *folders], b"") | {"README.md": "# Bot", **files}
    return Upload(
        "bot-main.zip", zip_of({f"bot-main/{name}": as_bytes(entries[name]) for name in entries})
    )
