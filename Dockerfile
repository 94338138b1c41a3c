# The site, the scheduler and the workers. docker-compose.yml builds and runs it.
ARG BASE=debian:trixie-slim
FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        default-jdk-headless g++ nodejs python3 python3-numpy rustc \
    && rm -rf /var/lib/apt/lists/*
# The steps above are those of the Docker sandbox's image, so that the two share their layers.

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bubblewrap ca-certificates libseccomp2 python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data aloka \
    && install --directory --owner aloka --group aloka --mode 700 /data /cores \
    && install --directory --owner aloka --group aloka /secrets \
    && python3 -m venv /opt/aloka

ENV PATH=/opt/aloka/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
COPY requirements.lock /tmp/
RUN pip install --require-hashes --no-deps --requirement /tmp/requirements.lock

ENV ALOKA_DATA=/data ALOKA_CORE_LOCKS=/cores PYTHONUNBUFFERED=1
CMD ["aloka", "web", "--host", "0.0.0.0", "--port", "8000"]

COPY . /tmp/source
RUN pip install --no-deps /tmp/source \
    && install -D --target-directory /opt/aloka/docker /tmp/source/docker/*.py \
    && rm -rf /tmp/source /tmp/requirements.lock
USER aloka
