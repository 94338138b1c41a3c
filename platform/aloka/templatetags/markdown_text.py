"""Shows what people wrote in Markdown. Their HTML stays text, and no link runs a script."""

from django import template
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# The content security policy would block pictures from other sites.
_MARKDOWN = MarkdownIt("js-default").disable("image")
_HEADINGS_ABOVE = 2


@register.filter
def markdown(text: str) -> str:
    """Put it in an element of class `prose`. Its headings rank below the page's own."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _HEADINGS_ABOVE, 6)}"
        if style := token.attrs.pop(
            "style", None
        ):  # A column's alignment, which the policy blocks.
            token.attrSet("class", str(style).replace("text-align:", "align-"))
    return mark_safe(str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))
