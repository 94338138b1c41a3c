"""Options of the commands that run a site."""

from typing import Annotated

import typer

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

HostOption = Annotated[
    str, typer.Option(metavar="H", help="Where to listen. 0.0.0.0 lets other machines in.")
]
PortOption = Annotated[int, typer.Option(metavar="P", min=1, max=65535, help="The port.")]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, help="Games at once. By default, and at most, one for each core."
    ),
]
