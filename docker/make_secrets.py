"""Makes the stack's passwords at its first start. Later starts keep them."""

import secrets
from pathlib import Path

FOLDER = Path("/secrets")


def write(name: str, text: str) -> None:
    # Renamed into place, so that a start that is cut short leaves no half of a password.
    draft = FOLDER / f"{name}.draft"
    draft.write_text(text)
    # PostgreSQL and Redis have users of their own. Only this stack mounts the volume.
    draft.chmod(0o644)
    draft.replace(FOLDER / name)


def password(name: str) -> str:
    if not (FOLDER / name).exists():
        write(name, secrets.token_hex(24))
    return (FOLDER / name).read_text().strip()


database, redis = password("database_password"), password("redis_password")
write("database_url", f"postgres://aloka:{database}@database:5432/aloka")
write("redis_url", f"redis://:{redis}@redis:6379/0")
# For workers on other machines, which may only take messages.
worker = password("worker_redis_password")
rights = " ".join(Path(__file__).with_name("redis_worker.acl").read_text().split())
write("worker_redis_url", f"redis://worker:{worker}@redis:6379/0")
# Nothing in Redis needs saving: the scheduler sends lost work again.
write("redis.conf", f'requirepass {redis}\nuser worker on >{worker} {rights}\nsave ""\n')
