"""The outbox. A request only queues a mail, and a worker sends it."""
