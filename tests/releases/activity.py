"""What people do on the site that a release leaves, besides uploads and plain tournaments."""

from tests.support.servers import wait_for
from tests.support.visits import log_in, submit

CHECK = {"opponent": "house:random", "games": 2, "pass_mark": 0.5, "points": 5}
ROSTER = "name,email,student id\nZoé Diallo,zoe@example.org,0042\n"
RULES, DRAFT = "No *opening books*.", "brouillon.py"


def run_a_course(site, name, token, source):
    """Returns routes of the API that show it."""
    club = site.post("clubs", json={"name": "Première B"})["id"]
    site.post(f"clubs/{club}/roster", files={"file": ("class.csv", ROSTER)})
    site.post(f"clubs/{club}/members", json={"user": name, "team": "Les lièvres"})
    terms = {"name": "Devoir", "ruleset": "awale", "deadline": "2999-01-01T00:00Z"}
    task = site.post("assignments", json=terms | {"club": club, "checks": [CHECK]})["id"]
    version = site.upload("Devoir", "bot.py", source, token=token, club=club)["id"]
    handed = site.post(f"assignments/{task}/submissions", token, json={"version": version})["id"]
    wait_for(lambda: site.get(f"submissions/{handed}", token)["status"] == "graded", "a grade")
    return [f"clubs/{club}", f"assignments/{task}/grades", f"submissions/{handed}"]


def try_a_candidate(site, token, active, source):
    fields = {"activate": "false", "note": "Plus vite", "ruleset": "abapa"}
    version = site.upload(active["bot"], "bot.py", source, token=token, **fields)["id"]
    terms = {"version": version, "opponent": active["id"], "games": 2}
    route = f"challenges/{site.post('challenges', token, json=terms)['id']}"
    wait_for(lambda: site.get(route)["status"] == "finished", "a challenge")
    game = site.get("games", version=version)["items"][0]["id"]
    site.post(analysis := f"games/{game}/analysis", token)
    wait_for(lambda: site.get(analysis)["status"] == "done", "an analysis")
    return [f"versions/{version}", route, analysis]


def hold_a_contest(site, entrants):
    """Groups with a disqualification, and a final of which one round is still hidden."""
    groups = site.finished(
        site.start_tournament(entrants, name="Poules", ruleset="abapa", groups=2)
    )
    last = {"version": groups["standings"][-1]["version"], "reason": "Copié"}
    site.post(f"tournaments/{groups['id']}/disqualify", json=last)
    terms = {"name": "Finale", "format": "single-elimination", "hidden": True}
    final = site.post("tournaments", json=terms | {"previous": groups["id"], "advance": 3})["id"]
    site.post(f"tournaments/{final}/start")
    route = f"tournaments/{final}"
    wait_for(lambda: site.get(route, site.organiser_token)["status"] == "finished", "a final")
    site.post(f"{route}/reveal", json={"round": 1})
    return groups["id"], final


def write_pages(site, author, contest):
    """Returns the address of each page, and words that it shows to the author."""
    password = site.run("user", "referee", "--new-password").stdout.split()[-1]
    front, no_times = f"/contests/{contest}/", {"times-TOTAL_FORMS": 0, "times-INITIAL_FORMS": 0}
    organiser = log_in(site, "referee", password)
    submit(organiser, f"{site.url}{front}edit/", name="Coupe", rules=RULES, **no_times)
    draft = submit(author, f"{site.url}/editor/", start="python", ruleset="awale").url
    headers = {"X-CSRFToken": author.cookies["csrftoken"]}
    author.post(f"{draft}files/", json={"action": "add", "name": DRAFT}, headers=headers)
    return {
        front: "<em>opening books</em>",
        draft.removeprefix(site.url): DRAFT,
        "/notifications/": "Poules",
    }
