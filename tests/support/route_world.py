"""One of everything that a route can name. Each function returns the ids for `routes.py`."""

from datetime import timedelta
from types import SimpleNamespace

from django.utils import timezone

from aloka.accounts.models import ApiToken, Invitation
from aloka_tournaments.analysis.requests import request_analysis
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.clubs import life_cycle as clubs
from aloka_tournaments.clubs import members
from aloka_tournaments.editor import drafts, runs
from aloka_tournaments.events import life_cycle, setting_up, starting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.jobs import queues
from aloka_tournaments.ladder import refitting
from aloka_tournaments.matches import challenges, human_games, live_positions
from aloka_tournaments.models import Bot, Draft, Fault, Game, GameLog, HumanGame
from aloka_tournaments.models.similarity import SimilarityReport
from tests.support import route_lists
from tests.support.assignments import hand_in, set_assignment

FOR_THE_OWNER = "Only for the owner"
FOR_THE_STAFF = (
    "90210-40417"  # No word, since the test of French takes words for untranslated text.
)


def make_activity(cast, text, *, author, user, rivals, club=None, guests=()):
    """`author`'s bot and `rivals`' play events. `user` is the author, or a teammate.

    Every text that a person or a bot can write holds `text`.
    """

    def version(name, owner, **fields):
        Bot.objects.create(owner=owner, ruleset="awale", name=name, club=club, description=text)
        return cast.version(name, owner=owner, **fields)

    def event(field, **terms):
        terms = Terms(name=text, description=text, **terms)
        return setting_up.create_tournament(None, terms, field, club=club)

    mine = version(text, author, filename=f"{text}.py", log=text + FOR_THE_OWNER, note=text)
    others = [version(f"{text} {n}", owner) for n, owner in enumerate(rivals)]
    house = house_version("greedy", "awale")
    field = [mine, *others]
    words = {"moves": ["A", "a"], "comments": [text] * 2, "reason": "illegal", "detail": text}
    finished = cast.play(starting.start(event([*field, house, *guests])), **words)
    for opponent in (house, *guests):
        cast.play_slice(challenges.challenge(user.pk, mine, opponent, 2))
    for guest in guests:
        cast.play_slice(challenges.challenge(guest.bot.owner_id, guest, mine, 2))
    bracket = cast.play(starting.start(event(field, format="single-elimination")), matches=1)
    paused = life_cycle.pause(starting.start(event(field, format="swiss")))
    opened, empty = event(guests, admission="public"), event([], admission="public")
    entry = entries.enter(opened, mine.bot)
    entries.enter(opened, others[0].bot)
    refitting.refit(mine.bot.scale)

    game = finished.games.filter(south=mine).first()
    live_match = cast.claim(bracket.matches.filter(state="queued").first()).job
    human_game = human_games.begin(mine, "S", "100ms", player_id=user.pk, client="test")
    test = challenges.challenge(author.pk, mine, others[0], sprt="0,10", promote=True)
    files = {"main.py": f"# {text} {FOR_THE_OWNER}".encode(), "<img src=x>.txt": b""}
    draft = drafts.start_draft(user.pk, "awale", "python", files, club)
    run = runs.start_run(user.pk, drafts.pack(draft), "awale", others[0])
    request_analysis(game, None)

    Draft.objects.filter(pk=draft.pk).update(name=text)
    GameLog.objects.filter(bot=mine.bot).update(errors=text + FOR_THE_OWNER)
    HumanGame.objects.filter(pk=human_game.pk).update(moves=["A", "a"], comments=["", text])
    Fault.objects.create(tournament=bracket, work=live_match.title, worker=text, message=text)
    for job in (test, mine, run):
        Fault.objects.create(work=job.title, worker=text, message=text)
    version(f"{text} 404", author, ready=False, stopped_building_at=timezone.now())
    names = {
        "author": author.username,
        "bot": mine.bot_id,
        "version": mine.pk,
        "rival": others[0].pk,
        "house": house.bot_id,
        "test": test.pk,
        "draft": draft.pk,
        "run": run.pk,
        "game": game.pk,
        "seat": "S",
        "match": game.match_id,
        "live_match": live_match.pk,
        "human_game": human_game.pk,
        "open": opened.pk,
        "empty": empty.pk,
        "running": bracket.pk,
        "paused": paused.pk,
        "finished": finished.pk,
        "entry": entry.pk,
        "playing_entry": bracket.entries.get(bot=mine.bot).pk,
    }
    people = {"author": author, "user": user, "rivals": rivals, "club": club}
    world = SimpleNamespace(cast=cast, text=text, field=field, event=event, names=names, **people)
    for subject in route_lists.subjects():
        if hasattr(subject, "add_names"):
            names |= subject.add_names(world)
    return names


def make_club(text, *, staff, team, others):
    """A private one, whose roster holds one more person. Returns it, and its ids."""
    club = clubs.create_club(staff.pk, text, description=text)
    clubs.set_join_link(club, True)
    places = [members.add_member(club, user.pk, team=text) for user in team]
    places += [members.add_member(club, user.pk) for user in others]
    members.edit_member(places[0], name=text + FOR_THE_STAFF, student_id=FOR_THE_STAFF)
    invited = club.members.create(name=text + FOR_THE_STAFF, invitation=f"invitation{club.pk}")
    names = {"club": club.pk, "member": places[0].pk, "invited": invited.pk}
    return club, names | {"join_code": club.join_code}


def make_coursework(cast, text, club, *, author, classmate):
    """Both hand in a bot. `author`'s has played its check."""
    assignment = set_assignment(SimpleNamespace(club=club), name=text, statement=text)
    handed = []
    for user in (author, classmate):
        Bot.objects.create(owner=user, ruleset="awale", name=f"{text} 101", club=club)
        handed.append(cast.version(f"{text} 101", owner=user, filename=f"{text}.py"))
    submission = hand_in(assignment, author, handed[0])
    result = submission.results.get()
    queues.enqueue(result.match)
    cast.play_slice(result.match)
    hand_in(assignment, classmate, handed[1])
    report = {"queue": "comparisons", "pairs": [[handed[0].pk, handed[1].pk, 0.9]]}
    SimilarityReport.objects.update_or_create(assignment=assignment, defaults=report)
    return {
        "assignment": assignment.pk,
        "submission": submission.pk,
        "result": result.pk,
        "handed": handed[0].pk,
        "alike": handed[1].pk,
        "graded_match": result.match_id,
        "graded_game": result.match.games.first().pk,
    }


def make_account_things(text, user):
    """`user` must have an API token."""
    expiry = timezone.now() + timedelta(days=1)
    invitation = Invitation.objects.create(note=text, places_left=1, expires_at=expiry)
    return {
        "token": ApiToken.objects.get(user=user).pk,
        "invitation": invitation.pk,
        "invitation_code": invitation.code,
    }


def live_game_of(names):
    """Publishes the game that `live_match` is playing. It is kept in a cache."""
    record = Game.objects.get(pk=names["game"]).record().to_dict()
    live = {"number": 1, "first_is_south": True, "record": record}
    return lambda: live_positions.publish(names["live_match"], live)
