# A demonstration. Whoever runs both exp-servers can read the votes that use them: see docs/exp-server.md.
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
    test: [CMD, node, /app/scripts/health.js]
    interval: 15s
    timeout: 5s
    start_period: 15s

x-exp-server: &exp-server
  <<: *service
  command: [exp-server, --require-gmp]
  environment:
    OSTRAKON_ORIGINS: http://127.0.0.1:8080,http://localhost:8080

services:
  ballot-box:
    <<: *service
    command: [serve]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["ballot-box:/data"]
    tmpfs: [/tmp]
  exp-server-a:
    <<: *exp-server
    ports: ["127.0.0.1:8081:8080"]
  exp-server-b:
    <<: *exp-server
    ports: ["127.0.0.1:8082:8080"]

volumes:
  ballot-box:
