# Java code is the same on every platform, so it is built once, natively.
FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip=true -pl distribution -am package \
    && mkdir /opt/orrery \
    && tar -xzf distribution/target/orrery-*.tar.gz -C /opt/orrery --strip-components=1

FROM eclipse-temurin:17-jre
COPY --from=build /opt/orrery /opt/orrery
ENV PATH=/opt/orrery/bin:$PATH ORRERY_CACHE=/var/cache/orrery
# Its first run prepares a quick start. Any user may then write where the emulators keep data.
RUN orrery --version \
    && chmod -R a+rX /var/cache/orrery \
    && install -d -m 1777 /data /tmp/cosmos/appdata
USER 1000
EXPOSE 8080 8081
HEALTHCHECK --interval=2s --start-period=30s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /ready HTTP/1.0\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q 200"]
ENTRYPOINT ["/opt/orrery/bin/orrery", "serve", "--container"]
