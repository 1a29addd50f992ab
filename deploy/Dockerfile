# Build from the checkout's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/charsmith \
    && /opt/charsmith/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim-bookworm
# pg_dump refuses a server newer than itself, so it comes from PostgreSQL's own packages, not Debian's.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
        ca-certificates postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin charsmith \
    && install -d -o charsmith -g charsmith -m 700 /data
COPY --from=build /opt/charsmith /opt/charsmith
ENV PATH=/opt/charsmith/bin:$PATH \
    DATABASE_URL=sqlite:////data/charsmith.db \
    CHARSMITH_BACKUP_FOLDER=/data/backups \
    CHARSMITH_HTTP_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen('http://127.0.0.1:%s/health' % os.environ['CHARSMITH_HTTP_PORT'])"]
ENTRYPOINT ["charsmith"]
CMD ["run"]
