name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # It installs what the tests need with apt.
      - run: sudo --preserve-env env "PATH=$PATH" .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            distribution/target/orrery-*.tar.gz
            distribution/target/orrery-*.zip

  archive:
    needs: test
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: archives
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          java-package: jre
      - name: Serve from the archive
        shell: bash
        run: |
          tar -xzf orrery-*.tar.gz --strip-components=1
          orrery=bin/orrery
          if [ "$RUNNER_OS" = Windows ]; then orrery=bin/orrery.cmd; fi
          "$orrery" serve --data data &
          curl --fail --retry 60 --retry-delay 1 --retry-connrefused http://127.0.0.1:8081/ready
          echo '{"id": "1"}' | "$orrery" import db/items -
          "$orrery" export db/items | grep '"id":"1"'

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: docker compose up --build --wait
      - run: curl --fail http://127.0.0.1:8081/_explorer/emulator.pem

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [archive, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v5
        with:
          name: archives
          path: archives
      - name: Check that the tag is the version
        run: test -f "archives/orrery-${GITHUB_REF_NAME#v}.zip"
      - name: Publish the archives
        run: gh release create "$GITHUB_REF_NAME" archives/* --generate-notes
      - name: Publish the JUnit library
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: >
          mvn -B -Dquick -DskipTests -pl junit -am deploy
          "-DaltDeploymentRepository=github::https://maven.pkg.github.com/$GITHUB_REPOSITORY"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Publish the image
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          echo "$GH_TOKEN" | docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin
          docker buildx build --push --platform linux/amd64,linux/arm64 \
            --tag "$image:${GITHUB_REF_NAME#v}" --tag "$image:latest" .
