from aloka.cli.site.startup import open_site


def scheduler() -> None:
    """Run only the scheduler. A site needs one.

    It acts on deadlines, plans the ladder's games and sends lost work again. While all
    workers are keyed, it also updates the ratings, compares sources and sends mail.

    Example: aloka scheduler
    """
    open_site()
    from aloka.processes.scheduler import chores_part, scheduler_part
    from aloka.processes.supervisor import Supervisor

    print("The scheduler is running.", flush=True)
    with Supervisor([scheduler_part(), chores_part()]) as supervisor:
        supervisor.wait()
