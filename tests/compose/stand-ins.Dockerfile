# Stands in for the official PostgreSQL and Redis images, where there is no registry.
ARG BASE
FROM ${BASE}
RUN mkdir --parents /etc/postgresql-common \
    && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        --option Dpkg::Options::=--force-confold postgresql-17 redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner postgres --group postgres --mode 700 /var/lib/postgresql/data
ENV PATH=/usr/lib/postgresql/17/bin:$PATH PGDATA=/var/lib/postgresql/data
COPY stand-in-entrypoint.sh /
USER postgres
ENTRYPOINT ["sh", "/stand-in-entrypoint.sh"]
