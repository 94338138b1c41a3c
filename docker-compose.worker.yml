# A worker on another machine, which shares no disk with the site.
#   docker compose -f docker-compose.worker.yml up
# The file .env gives it ALOKA_WORKER_KEY, ALOKA_URL and REDIS_URL: see docs/docker.md.
name: aloka-worker

services:
  worker:
    extends: { file: docker-compose.yml, service: worker }
    pull_policy: build
    build:
      context: .
      args:
        BASE: ${ALOKA_BASE_IMAGE:-debian:trixie-slim}
    depends_on: !reset {}
    # With no key and no database it would start a site of its own, and report to that.
    command:
      - sh
      - -c
      - |
        if [ -z "$$ALOKA_WORKER_KEY$$ALOKA_WORKER_KEY_FILE" ]; then
          : "$${DATABASE_URL:?is needed without ALOKA_WORKER_KEY. See docs/docker.md}"
          : "$${ALOKA_S3_BUCKET:?is needed without ALOKA_WORKER_KEY. See docs/docker.md}"
        fi
        exec aloka worker
    environment: !override
      ALOKA_DATA: /data
      ALOKA_WORKER_KEY: ${ALOKA_WORKER_KEY:-}
      ALOKA_URL: ${ALOKA_URL:-}
      REDIS_URL: ${REDIS_URL:?Put the workers' REDIS_URL in .env}
      DATABASE_URL: ${DATABASE_URL:-}
      ALOKA_S3_BUCKET: ${ALOKA_S3_BUCKET:-}
    volumes: !override ["builds:/data", "cores:/cores"]

volumes:
  builds:
  cores:
