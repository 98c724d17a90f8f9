# Two rooms and Prometheus. PUBLIC_HOST is the name or address at which friends reach this machine:
#   PUBLIC_HOST=192.168.1.20 docker compose -f docker/compose.yaml up --build
name: moonroom

x-room: &room
  image: moonroom-server
  pull_policy: never
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  environment:
    - MOONROOM_PASSWORD
    - MOONROOM_ADMIN_TOKEN

services:
  east:
    <<: *room
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [--auto-resume, --name, East, --public-address, "${PUBLIC_HOST:-127.0.0.1}:7815"]
    ports: ["7815:7815/udp", "7815:7815/tcp"]
    volumes: ["east:/data"]

  west:
    <<: *room
    depends_on: [east] # which builds the image
    command: [--auto-resume, --name, West, --public-address, "${PUBLIC_HOST:-127.0.0.1}:7816"]
    ports: ["7816:7815/udp", "7816:7815/tcp"]
    volumes: ["west:/data"]

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

volumes:
  east:
  west:
  prometheus:
