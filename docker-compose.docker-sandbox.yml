# For hosts where bubblewrap cannot run in a container: each bot gets a container of its own.
#   docker compose -f docker-compose.yml -f docker-compose.docker-sandbox.yml up
# This gives the workers Docker's socket, which is as good as root on the host: see docs/docker.md.
services:
  bot-image:
    image: ${ALOKA_BOT_IMAGE:-aloka-bot}
    pull_policy: build
    build:
      context: sandbox/aloka_sandbox/sandboxes/docker
      args:
        BASE: ${ALOKA_BASE_IMAGE:-debian:trixie-slim}
    command: ["true"]
    network_mode: none

  worker:
    environment:
      ALOKA_SANDBOX: docker
      ALOKA_BOT_IMAGE: ${ALOKA_BOT_IMAGE:-aloka-bot}
    volumes: ["/var/run/docker.sock:/var/run/docker.sock"]
    group_add: ["${ALOKA_DOCKER_GROUP:-0}"]
    # So that a worker can read its bots' processor clocks. Without it, they play by the wall clock.
    pid: host
    security_opt: !override ["no-new-privileges:true"]
    depends_on:
      bot-image: { condition: service_completed_successfully }
