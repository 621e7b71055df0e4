# Put Slack's settings and a POSTGRES_PASSWORD in deploy/.env, then, in this folder:
#   docker compose up --detach --build
#   docker compose exec handraise handraise keys create builder --role agent
name: handraise

services:
  handraise:
    build: ..
    restart: unless-stopped
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 4100
      HANDRAISE_DB: postgres://handraise@postgres/handraise
      # Apart from the URL, so that no character of it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    # For other machines, put a proxy with TLS in front.
    ports: ['127.0.0.1:4100:4100']
    # For routes and escalation:
    # volumes: ['./handraise.yml:/data/handraise.yml:ro']
    read_only: true
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: handraise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=handraise]
      interval: 5s
      start_period: 30s

volumes:
  postgres:
