import os

from aloka.cli.errors import refusing
from aloka.cli.options import WorkersOption
from aloka.cli.site.startup import open_site, set_up_django


def worker(workers: WorkersOption = None) -> None:
    """Run only a worker, which builds bots and plays games.

    On another machine than the site's, give it a key from `aloka worker-key`. It then needs neither
    the database nor the storage. With no key, it needs the site's own settings.

    Example: ALOKA_WORKER_KEY=... ALOKA_URL=https://... REDIS_URL=redis://... aloka worker
    """
    if os.environ.get("ALOKA_WORKER_KEY") or os.environ.get("ALOKA_WORKER_KEY_FILE"):
        set_up_django("aloka.keyed_worker.settings")
        from aloka.keyed_worker import starting

        starting.run(workers)
        return

    open_site()
    from aloka.processes.supervisor import Supervisor
    from aloka.processes.workers import own_presence, worker_parts
    from aloka_sandbox.errors import SandboxFaultError

    with refusing(SandboxFaultError):
        presence = own_presence(workers)
    print(f"Worker {presence.name} is ready. {presence.describe()}", flush=True)
    with Supervisor(worker_parts(presence)) as supervisor:
        supervisor.wait()
