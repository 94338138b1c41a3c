"""No person's login or token is a worker's key."""

_CLAIM = "/api/worker/claims/" + "0" * 32
_NOBODY = ("login",) * 4

ROUTES = [
    *((f"POST /api/worker/{name}", _NOBODY) for name in ("hello", "report", "leave", "claims")),
    *((f"POST {_CLAIM}/{name}", _NOBODY) for name in ("progress", "outcome", "failure")),
    (f"GET {_CLAIM}/sources/{'0' * 64}", _NOBODY),
]
