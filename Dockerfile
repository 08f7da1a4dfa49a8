# Builds the Debian package, and installs it in a small image. docs/operations.md says how to run it.
FROM debian:12 AS build
WORKDIR /source
COPY . .
RUN scripts/package

FROM debian:12-slim
COPY --from=build /source/build/packages/*.deb /tmp/
# The standalone tool makes the user, which spares the image the rest of systemd.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends curl systemd-standalone-sysusers /tmp/*.deb \
  && install --directory --owner=parlor --group=parlor --mode=700 /var/lib/parlor \
  && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER parlor
WORKDIR /var/lib/parlor
VOLUME /var/lib/parlor
EXPOSE 7420 7421 7421/udp
HEALTHCHECK --interval=5s CMD ["curl", "--fail", "--silent", "http://localhost:7422/readyz"]
ENTRYPOINT ["parlor", "serve", "--data", "/var/lib/parlor", "--bind", "0.0.0.0"]
