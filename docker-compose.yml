# A demonstration. Whoever runs both exp-servers can read the votes that use them: see docs/exp-server.md.
# Run `npm pack` first, since the image is built from the tarball.
name: ostrakon

x-service: &service
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # A server lets its requests finish for 25 seconds.
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, node, /app/node_modules/ostrakon/scripts/health.js]
    interval: 15s
    timeout: 5s
    start_period: 15s

x-exp-server: &exp-server
  <<: *service
  command: [exp-server, --require-gmp]
  environment:
    OSTRAKON_ORIGINS: >-
      http://127.0.0.1:8080,http://localhost:8080
      http://127.0.0.1:8090,http://localhost:8090
      http://127.0.0.1:8091,http://localhost:8091

x-shared-box: &shared-box
  <<: *service
  profiles: [postgres]
  command: [box]
  tmpfs: [/tmp]
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    # This network stays inside one machine. A database on any other needs TLS: see docs/postgresql.md.
    OSTRAKON_DATABASE: postgres://ostrakon@postgres/ostrakon?sslmode=disable
    PGPASSWORD: ${OSTRAKON_POSTGRES_PASSWORD:-}

services:
  ballot-box:
    <<: *service
    command: [box]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["ballot-box:/data"]
    tmpfs: [/tmp]
  exp-server-a:
    <<: *exp-server
    ports: ["127.0.0.1:8081:8080"]
  exp-server-b:
    <<: *exp-server
    ports: ["127.0.0.1:8083:8080"]

  # Two more boxes, on one database: OSTRAKON_POSTGRES_PASSWORD=... docker compose --profile postgres up
  shared-box-a:
    <<: *shared-box
    ports: ["127.0.0.1:8090:8080"]
    volumes: ["shared-box-a:/data"]
  shared-box-b:
    <<: *shared-box
    ports: ["127.0.0.1:8091:8080"]
    volumes: ["shared-box-b:/data"]
  postgres:
    image: postgres:15-bookworm
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: ostrakon
      # The image refuses to start without one. Demanding it here would also stop those who do not use the profile.
      POSTGRES_PASSWORD: ${OSTRAKON_POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # On its socket it answers already while it is being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ostrakon]
      interval: 5s
      start_period: 30s

volumes:
  ballot-box:
  shared-box-a:
  shared-box-b:
  postgres:
