# Where the Docker sandbox builds and runs bots. `aloka image` builds it.
# The site's own Dockerfile starts with the same steps, so that the two images share their layers.
ARG BASE=debian:trixie-slim
FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        default-jdk-headless g++ nodejs python3 python3-numpy rustc \
    && rm -rf /var/lib/apt/lists/*
