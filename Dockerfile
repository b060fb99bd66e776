FROM python:3.13-slim AS build

WORKDIR /source
COPY . .
RUN python -m venv /opt/hearts \
    && /opt/hearts/bin/pip install --no-cache-dir --constraint constraints.txt .


FROM python:3.13-slim

# A new volume takes its owner from the folder it covers.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data hearts \
    && install -d -o hearts -g hearts -m 700 /data
COPY --from=build /opt/hearts /opt/hearts

# The hard computer's compiled search is kept in the volume, so that it is compiled only once.
ENV PATH=/opt/hearts/bin:$PATH \
    HEARTS_DATABASE=/data/hearts.db \
    NUMBA_CACHE_DIR=/data/cache

USER 10001:10001
WORKDIR /data
VOLUME /data

# With no shell in between, `docker stop` sends SIGTERM to the bot itself.
ENTRYPOINT ["hearts"]
CMD ["run"]
