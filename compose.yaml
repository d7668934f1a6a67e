# docs/deployment.md says how to start it: the server needs a key first. It needs Compose 2.24 or later.
x-evenhand: &evenhand
  build:
    context: .
    args:
      EXTRAS: ${EXTRAS:-}
  init: true
  # Further settings, such as EVENHAND_ALLOWED_HOSTS or a provider and its key.
  env_file:
    - path: evenhand.env
      required: false
  environment:
    EVENHAND_DATABASE_URL: postgresql://evenhand@database/evenhand
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 60s

services:
  server:
    <<: *evenhand
    ports:
      - "127.0.0.1:8000:8000"

  worker:
    <<: *evenhand
    command: worker
    healthcheck:
      disable: true

  database:
    image: postgres:15
    # Each server or worker opens up to 25 connections.
    command: postgres -c max_connections=300
    environment:
      POSTGRES_USER: evenhand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "evenhand"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  database:
