# The site, the scheduler and the workers. docker-compose.yml builds and runs it.
ARG BASE=debian:trixie-slim
FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates cargo cmake default-jdk-headless g++ make nodejs python3 python3-numpy \
        python3-pip-whl rustc \
    && rm -rf /var/lib/apt/lists/*
# Debian has no .NET, and its Go and TypeScript are older than those that authors use. So these
# come from conda-forge, without their dependencies, and only the parts that builds need are kept.
RUN PYTHONPATH=$(echo /usr/share/python-wheels/pip-*.whl) python3 -m pip install --quiet \
        --no-cache-dir --root-user-action ignore --target /tmp/fetch py-rattler==0.23.2 \
    && HOME=/tmp/fetch PYTHONPATH=/tmp/fetch python3 -c 'import asyncio, os, sys, rattler; \
        found = asyncio.run(rattler.Gateway().query(["conda-forge"], \
            [rattler.Platform.current(), "noarch"], sys.argv[1:], recursive=False)); \
        newest = {r.name.normalized: r for r in sorted(sum(found, []), key=lambda r: r.version)}; \
        asyncio.run(rattler.install(list(newest.values()), "/tmp/tools", show_progress=False)); \
        os._exit(0)' 'go 1.26.*' 'dotnet-sdk 10.0.*' 'dotnet-runtime 10.0.*' 'typescript 5.9.*' \
    && cd /tmp/tools \
    && rm -rf go/api go/doc go/test \
    && cp -a go /usr/local \
    && cp -a lib/node_modules/typescript /usr/local/lib \
    && cp -a --parents lib/dotnet/dotnet lib/dotnet/host lib/dotnet/shared/Microsoft.NETCore.App \
        lib/dotnet/sdk/*/Roslyn/bincore/*.* /usr/local \
    && ln -s ../go/bin/go ../lib/dotnet/dotnet ../lib/typescript/bin/tsc /usr/local/bin \
    && rm -rf /tmp/fetch /tmp/tools
# The steps above are those of the Docker sandbox's image, so that the two share their layers.

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bubblewrap libseccomp2 python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data aloka \
    && install --directory --owner aloka --group aloka --mode 700 /data /cores \
    && install --directory --owner aloka --group aloka /secrets \
    && python3 -m venv /opt/aloka

ENV PATH=/opt/aloka/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 \
    ALOKA_DATA=/data ALOKA_CORE_LOCKS=/cores PYTHONUNBUFFERED=1
COPY requirements.lock /tmp/
RUN pip install --require-hashes --no-deps --requirement /tmp/requirements.lock

CMD ["aloka", "web", "--host", "0.0.0.0", "--port", "8000"]

COPY . /tmp/source
RUN pip install --no-deps /tmp/source \
    && install -D --target-directory /opt/aloka/docker /tmp/source/docker/* \
    && rm -rf /tmp/source /tmp/requirements.lock
USER aloka
