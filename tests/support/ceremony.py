"""Presenting a ceremony, with a browser or without."""

from playwright.sync_api import expect

from aloka_tournaments.events.ceremony import presenting
from aloka_tournaments.models import Ceremony


def press(tournament, times=1, *, goes_back=False):
    """As a presenter whose screen is up to date. Returns the step that is then shown."""
    for _ in range(times):
        ceremony = Ceremony.objects.filter(tournament=tournament).first()
        presenting.press(tournament, ceremony.presses if ceremony else 0, goes_back=goes_back)
    tournament.refresh_from_db()
    return Ceremony.objects.get(tournament=tournament).step()


def press_key(page, key="Space"):
    """On a manager's projector view. Returns the name of the scene that it brings."""
    scene = page.locator("#scene")
    expect(page.locator("#next-step")).not_to_have_attribute("aria-disabled", "true")
    presses = int(scene.get_attribute("data-press")) if scene.count() else 0
    page.keyboard.press(key)
    expect(scene).to_have_attribute("data-press", str(presses + 1))
    return scene.get_attribute("data-scene")


def present(page):
    """Presses on to the podium, and returns the names of all the scenes."""
    scenes = [press_key(page)]
    while scenes[-1] != "podium":
        scenes.append(press_key(page))
    return scenes
