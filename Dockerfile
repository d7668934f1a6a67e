FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# Node builds the web app into the wheel, and is left behind with this stage.
COPY --from=node /usr/local /opt/node
ENV PATH="$PATH:/opt/node/bin"
# For example: --build-arg EXTRAS=mistral,tracing
ARG EXTRAS=""
COPY . /source
RUN python -m venv /opt/evenhand && /opt/evenhand/bin/pip install --no-cache-dir "/source${EXTRAS:+[$EXTRAS]}"

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 1000 evenhand && install -d -o evenhand /data
COPY --from=build /opt/evenhand /opt/evenhand
ENV PATH="/opt/evenhand/bin:$PATH" EVENHAND_HOME=/data EVENHAND_CACHE_DIR=/data/cache EVENHAND_HOST=0.0.0.0
USER evenhand
VOLUME /data
EXPOSE 8000
# The first start downloads the model into the volume.
HEALTHCHECK --start-period=10m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready')"]
ENTRYPOINT ["evenhand"]
CMD ["serve"]
