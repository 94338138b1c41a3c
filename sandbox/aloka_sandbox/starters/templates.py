"""Python bots to learn from: one for each way of thinking, with the protocol that they share."""

from importlib import resources

from aloka_sandbox.starters import starter_files

_FOLDER = resources.files("aloka_sandbox.starters") / "python_templates"

TEMPLATES = ("random", "alphabeta", "mcts", "neural")


def template_files(template: str, language: str = "python") -> dict[str, bytes]:
    """The files by name. Raises `ValueError` if there is no such template in this language."""
    if template not in TEMPLATES:
        raise ValueError(f"There is no template {template!r}. Choose from {', '.join(TEMPLATES)}.")
    files = starter_files(language)
    if language != "python":
        if template == "random":  # The other starters only pick among the listed moves.
            return files
        raise ValueError(f"The template {template} exists only in Python, not in {language}.")
    own = sorted((_FOLDER / template).iterdir(), key=lambda file: file.name)
    for file in [*own, _FOLDER / "protocol.py"]:
        if file.name in ("README.md", "aloka.toml"):  # They add to the starter's.
            files[file.name] += b"\n" + file.read_bytes()
        elif file.is_file():
            files[file.name] = file.read_bytes()
    return files
