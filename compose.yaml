# A cluster of three nodes on one machine. docs/operations.md says how to run it.
name: parlor

x-node: &node
  build: .
  environment:
    PARLOR_DATABASE: mysql://parlor:${DATABASE_PASSWORD:?put it in .env}@mariadb:3306/parlor
    PARLOR_CLUSTER: nats://nats:4222
    PARLOR_ADMIN_SECRET: ${ADMIN_SECRET:?put it in .env}
  depends_on:
    mariadb: { condition: service_healthy }
    nats: { condition: service_started }
  restart: unless-stopped
  # Time to hand over its rooms.
  stop_grace_period: 90s

services:
  node1:
    <<: *node
    ports: ["127.0.0.1:7420:7420", "127.0.0.1:7421:7421", "127.0.0.1:7421:7421/udp"]
  node2:
    <<: *node
    ports: ["127.0.0.1:7430:7420", "127.0.0.1:7431:7421", "127.0.0.1:7431:7421/udp"]
  node3:
    <<: *node
    ports: ["127.0.0.1:7440:7420", "127.0.0.1:7441:7421", "127.0.0.1:7441:7421/udp"]

  nats:
    image: nats:2.9
    restart: unless-stopped

  mariadb:
    image: mariadb:10.11
    environment:
      MARIADB_DATABASE: parlor
      MARIADB_USER: parlor
      MARIADB_PASSWORD: ${DATABASE_PASSWORD:?put it in .env}
      MARIADB_RANDOM_ROOT_PASSWORD: "yes"
    healthcheck:
      test: ["CMD", "healthcheck.sh", "--connect", "--innodb_initialized"]
      interval: 2s
      retries: 60
    volumes: ["database:/var/lib/mysql"]
    restart: unless-stopped

volumes:
  database:
