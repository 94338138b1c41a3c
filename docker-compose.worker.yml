# A worker on another machine, which shares no disk with the site.
#   docker compose -f docker-compose.worker.yml up
# The file .env gives it DATABASE_URL, REDIS_URL and the ALOKA_S3_ settings: see docs/docker.md.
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
    environment: !override
      ALOKA_DATA: /data
      DATABASE_URL: ${DATABASE_URL:?Put the site's DATABASE_URL in .env}
      REDIS_URL: ${REDIS_URL:?Put the site's REDIS_URL in .env}
      ALOKA_S3_BUCKET: ${ALOKA_S3_BUCKET:?Put the site's ALOKA_S3_ settings in .env}
    volumes: !override ["builds:/data", "cores:/cores"]

volumes:
  builds:
  cores:
