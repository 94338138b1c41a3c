"""A move of the rules pages, before and after, as the page's ruleset plays it."""

from typing import Any

from django import template

from aloka.pages.board.frames import move_frame, still_frame
from aloka.pages.learn.examples import EXAMPLES
from aloka_engines import get_ruleset

register = template.Library()


@register.simple_block_tag(takes_context=True)
def diagram(context: template.Context, content: str, name: str) -> str:
    """The block is the caption."""
    position, move = EXAMPLES[name]
    state = get_ruleset(context["ruleset"]).start(position)
    after = move_frame(state, move, state.play(move))
    (_, origin, _), (_, first_lap) = after["steps"][:2]
    before = still_frame(state) | {"marks": {origin: "origin"}}
    values: dict[str, Any] = {"name": name, "caption": content, "route": [origin, *first_lap]}
    # In the page's own context, so that its boards share one set of materials.
    with context.push(values, before=before, after=after, frames=[before, after]):
        assert context.template
        return context.template.engine.get_template("learn/diagram.html").render(context)
