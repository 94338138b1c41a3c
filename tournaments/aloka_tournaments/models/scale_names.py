"""A ruleset has a public rating scale, `awale`, and one for each private club, `awale/7`."""


def scale_name(ruleset: str, private_club_id: int | None) -> str:
    return ruleset if private_club_id is None else f"{ruleset}/{private_club_id}"


def split_scale(name: str) -> tuple[str, int | None]:
    """Its ruleset, and its private club's id."""
    ruleset, _, club = name.partition("/")
    return ruleset, int(club) if club else None
