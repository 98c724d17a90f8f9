# From the top of the tree:  docker build -f docker/Dockerfile -t moonroom-server .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN ./dev package server

FROM ${BASE}
COPY --from=build /source/build/packages/moonroom-server_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/moonroom-server_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin moonroom \
    && install -d -o 10001 -g 10001 -m 700 /data

USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7815/udp 7815/tcp 9815/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["moonroom-server", "health", "--http-port", "9815"]
STOPSIGNAL SIGTERM
# Whatever follows the image's name is added to these flags, and overrides them.
ENTRYPOINT ["moonroom-server", "host", "--data-dir", "/data", "--hide-token", \
            "--http-bind", "0.0.0.0", "--http-port", "9815"]
CMD []
