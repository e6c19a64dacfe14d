services:
  orrery:
    build: .
    # Other services in this file can then connect to https://orrery:8081.
    command: ["--host-name", "orrery"]
    ports:
      # Loopback only, since the image accepts the well-known key.
      - "127.0.0.1:8081:8081"
    volumes:
      - data:/data

volumes:
  data:
