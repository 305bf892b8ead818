# `docker compose up --build`, then open the first-admin link from the log. Settings go in a file .env beside this one.

x-testcensus: &testcensus
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://testcensus@postgres:5432/testcensus
    PGPASSWORD: ${POSTGRES_PASSWORD:-testcensus}
    REDIS_URL: redis://redis:6379/0
    TESTCENSUS_PUBLIC_URL: ${TESTCENSUS_PUBLIC_URL:-http://localhost:8000}
    # A name with no value is passed on when it is set.
    AWS_CA_BUNDLE:
    GIT_SSL_CAINFO:
    HTTP_PROXY:
    HTTPS_PROXY:
    NO_PROXY:
    TESTCENSUS_ALLOWED_HOSTS:
    TESTCENSUS_BUCKET_ACCESS_KEY:
    TESTCENSUS_BUCKET_REGION:
    TESTCENSUS_BUCKET_SECRET_KEY:
    TESTCENSUS_BUCKET_URL:
    TESTCENSUS_EMAIL_FROM:
    TESTCENSUS_EMAIL_URL:
    TESTCENSUS_ENCRYPTION_KEY:
    TESTCENSUS_GIT_ALLOWED_HOSTS:
    TESTCENSUS_LOG_FORMAT:
    TESTCENSUS_KEEP_ARCHIVES_DAYS:
    TESTCENSUS_KEEP_BRANCH_SCANS_DAYS:
    TESTCENSUS_KEEP_CACHES_DAYS:
    TESTCENSUS_KEEP_SCANS_DAYS:
    TESTCENSUS_LOG_LEVEL:
    TESTCENSUS_MAX_CLONE_MB:
    TESTCENSUS_MAX_CLONE_SECONDS:
    TESTCENSUS_MAX_FILE_MB:
    TESTCENSUS_MAX_FILES:
    TESTCENSUS_MAX_SCAN_MEMORY_MB:
    TESTCENSUS_MAX_SCAN_SECONDS:
    TESTCENSUS_MAX_SUBMISSIONS_PER_MINUTE:
    TESTCENSUS_MAX_UNPACKED_MB:
    TESTCENSUS_MAX_UPLOAD_MB:
    TESTCENSUS_METRICS_TOKEN:
    TESTCENSUS_OIDC_CLIENT_ID:
    TESTCENSUS_OIDC_CLIENT_SECRET:
    TESTCENSUS_OIDC_GROUPS:
    TESTCENSUS_OIDC_GROUPS_CLAIM:
    TESTCENSUS_OIDC_ISSUER:
    TESTCENSUS_OIDC_NAME:
    TESTCENSUS_OIDC_NEW_USERS:
    TESTCENSUS_OIDC_SCOPES:
    TESTCENSUS_OLD_ENCRYPTION_KEYS:
    TESTCENSUS_PROXY_COUNT:
    TESTCENSUS_SECRET_KEY:
    TESTCENSUS_SWEEP_SECONDS:
    TESTCENSUS_WEB_PROCESSES:
    TESTCENSUS_WORKER_PROCESSES:

x-health: &health
  interval: 15s
  timeout: 20s
  retries: 4
  start_period: 2m

services:
  web:
    <<: *testcensus
    command: [testcensus, serve, --only, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${PUBLISH_AT:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, testcensus, manage, check_health, web, --port, "8000"]

  worker:
    <<: *testcensus
    command: [testcensus, serve, --only, worker]
    depends_on:
      web: { condition: service_healthy } # It migrates the database.
    healthcheck:
      <<: *health
      test: [CMD, testcensus, manage, check_health, worker]

  scheduler:
    <<: *testcensus
    command: [testcensus, serve, --only, scheduler]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, testcensus, manage, check_health, scheduler]

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      <<: *health
      interval: 5s
      test: [CMD, redis-cli, ping]

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: testcensus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-testcensus}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      interval: 5s
      # Over TCP, because the server that first sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, testcensus]

volumes:
  data:
  postgres:
  redis:
