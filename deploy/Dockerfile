# From the repository's root:  docker build -f deploy/Dockerfile -t pacnet .

# With a C compiler present, the install compiles the rules, and with npm it fetches the web page's
# runtime. The image itself needs neither.
FROM python:3.13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev nodejs npm
COPY . /src
# The server never draws, so pygame can go.
RUN python -m venv /opt/pacnet \
    && PACNET_FETCH_RUNTIME=always /opt/pacnet/bin/pip install --no-cache-dir /src \
    && /opt/pacnet/bin/pip uninstall --yes pygame-ce pip

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin pacnet \
    && install -d -o pacnet -g pacnet -m 700 /data
COPY --from=build /opt/pacnet /opt/pacnet
ENV PATH=/opt/pacnet/bin:$PATH PACNET_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 28031/tcp 28031/udp
# The answer comes from the thread that runs the ticks, so a stuck server fails this.
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["pacnet-server", "status"]
ENTRYPOINT ["pacnet-server"]
