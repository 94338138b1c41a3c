from aloka.cli.errors import refusing
from aloka.cli.options import WorkersOption
from aloka.cli.site.startup import has_worker_key, open_site, set_up_keyed_worker


def worker(workers: WorkersOption = None) -> None:
    """Run only a worker, which builds bots and plays games.

    On another machine than the site's, give it a key from `aloka worker-key`. It then needs neither
    the database nor the storage. With no key, it needs the site's own settings.

    Example: ALOKA_WORKER_KEY=... ALOKA_URL=https://... REDIS_URL=redis://... aloka worker
    """
    if has_worker_key():
        set_up_keyed_worker()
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
