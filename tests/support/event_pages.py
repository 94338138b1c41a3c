"""Reading the pages of tournaments as a visitor would, without a browser."""

from html.parser import HTMLParser

from django.core.cache import caches

FORM = {
    "name": "Class Cup",
    "ruleset": "awale",
    "format": "round-robin",
    "time_control": "100ms",
    "games_per_match": 2,
    "admission": "organiser",
    "entries_per_person": 1,
    "time_zone": "UTC",
}


_WITHOUT_END_TAG = {"base", "meta", "link", "input", "img", "br", "hr"}


class Part:
    """An element of a page. Its children are parts and pieces of text."""

    def __init__(self, tag, attributes):
        self.attributes = dict(attributes)
        self.classes = self.attributes.get("class", "").split()
        self.children = []
        self.selectors = {tag, f"#{self.attributes.get('id')}", *(f".{c}" for c in self.classes)}

    def all(self, selector):
        """Takes one `#id`, `.class` or tag."""
        found = []
        for child in self.children:
            if isinstance(child, Part):
                found += [child] * (selector in child.selectors) + child.all(selector)
        return found

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def texts(self, selector):
        return [part.text for part in self.all(selector)]

    @property
    def text(self):
        return " ".join(" ".join(getattr(child, "text", child) for child in self.children).split())


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Part("page", ())]

    def handle_starttag(self, tag, attrs):
        self.open[-1].children.append(part := Part(tag, attrs))
        if tag not in _WITHOUT_END_TAG:
            self.open.append(part)

    def handle_endtag(self, tag):
        assert tag in self.open.pop().selectors, f"</{tag}> closes something else"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(response):
    assert response.status_code == 200
    parser = _Parser()
    parser.feed(response.text)
    (page,) = parser.open
    return page


def read(client, thing, path=""):
    """The page as it is now, and not as it was a moment ago."""
    caches["pages"].clear()
    return parse(client.get(url(thing, path)))


def act(client, thing, path, **fields):
    return parse(client.post(url(thing, path), fields, follow=True))


def url(thing, path=""):
    return (thing if isinstance(thing, str) else thing.get_absolute_url()) + path
