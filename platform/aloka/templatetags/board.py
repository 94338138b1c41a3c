"""Draws a board. The page must link `css/board.css`."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django import template
from django.utils.html import format_html_join

from aloka.pages.board.frames import Frame, still_frame
from aloka.pages.board.geometry import LAYOUTS, PIT_HEAP, STORE_HEAP, Placing, pit_turn
from aloka_engines import get_ruleset

register = template.Library()


@register.inclusion_tag("board/board.html", takes_context=True)
def board(
    context: template.Context,
    ruleset_name: str,
    frame: Frame,
    *,
    flipped: bool = False,
    route: Sequence[int] = (),
) -> dict[str, Any]:
    """`route` lists pits to join with an arrow."""
    ruleset = get_ruleset(ruleset_name)
    layout = LAYOUTS[ruleset.board]
    points, half = layout.pits, len(layout.south_pits)
    pits = [
        {
            "name": ruleset.pit_names[pit],
            "x": points[pit][0],
            "y": points[pit][1],
            "label_y": layout.label_offsets[pit % half] * (1 if pit < half else -1),
            "turn": pit_turn(pit),
            "seeds": seeds,
            "heap": _heap(PIT_HEAP, seeds),
            "is_aloka": pit in ruleset.alokas,
            "mark": frame.get("marks", {}).get(pit, ""),
        }
        for pit, seeds in enumerate(frame["pits"])
    ]
    stores = []
    if layout.south_store:
        for seat, side, seeds in zip("SN", (1, -1), frame["scores"], strict=True):
            x = side * layout.south_store[0]
            stores.append({"seat": seat, "x": x, "seeds": seeds, "heap": _heap(STORE_HEAP, seeds)})

    # The gradients and the model heaps serve every board of the page.
    page_memory = context.render_context.dicts[0]
    is_first = "has_board" not in page_memory
    page_memory["has_board"] = "yes"

    hand = frame.get("hand")
    return {
        "kind": ruleset.board,
        "view_box": f"{-layout.width // 2} {-layout.height // 2} {layout.width} {layout.height}",
        "pits": pits,
        "stores": stores,
        "arrows": layout.arrows,
        "inlays": layout.inlays,
        "hand": hand and {"seeds": hand["seeds"], "pit": pits[hand["pit"]]},
        "flipped": flipped,
        "route": " ".join(f"{x},{y}" for x, y in (points[pit] for pit in route)),
        "model_heaps": is_first and {"pit": _heap(PIT_HEAP), "store": _heap(STORE_HEAP)},
    }


@register.inclusion_tag("board/board.html", takes_context=True)
def board_picture(
    context: template.Context, ruleset_name: str, position: str | None = None
) -> dict[str, Any]:
    return board(context, ruleset_name, still_frame(get_ruleset(ruleset_name).start(position)))


@cache
def _heap(placings: tuple[Placing, ...], seeds: int | None = None) -> str:
    return format_html_join(
        "",
        '<use href="#seed-{}" transform="translate({} {})rotate({})"/>',
        ((seed % 3, *placing) for seed, placing in enumerate(placings[:seeds])),
    )
