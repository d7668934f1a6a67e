FROM node:22-bookworm-slim AS web
WORKDIR /source/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci
COPY web/ ./
RUN npm run build

FROM python:3.11-slim-bookworm AS build
# For example: --build-arg EXTRAS=mistral,tracing
ARG EXTRAS=""
COPY . /source
# With no npm here, hatch_build.py puts this built app in the wheel.
COPY --from=web /source/src/evenhand/server/web /source/src/evenhand/server/web
RUN python -m venv /opt/evenhand && /opt/evenhand/bin/pip install --no-cache-dir "/source${EXTRAS:+[$EXTRAS]}"

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 1000 evenhand && install -d -o evenhand -g evenhand /data
COPY --from=build /opt/evenhand /opt/evenhand
# The first start downloads the base model into the volume, where other containers and later releases find it.
ENV PATH="/opt/evenhand/bin:$PATH" EVENHAND_HOST=0.0.0.0 \
    EVENHAND_HOME=/data EVENHAND_CACHE_DIR=/data/cache HF_HOME=/data/huggingface
USER evenhand
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=10m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready')"]
ENTRYPOINT ["evenhand"]
CMD ["serve"]
