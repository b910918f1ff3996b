# Save as .github/workflows/cgo-tidy.yml, and set the repository variable
# CGO_TIDY_ARCHIVE to the URL of the standalone archive.
name: cgo-tidy
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - name: Install cgo-tidy
        env:
          CGO_TIDY_ARCHIVE: ${{ vars.CGO_TIDY_ARCHIVE }}
        run: |
          mkdir "$RUNNER_TEMP/cgo-tidy"
          curl -fsSL "$CGO_TIDY_ARCHIVE" | tar -xz -C "$RUNNER_TEMP/cgo-tidy" --strip-components=1
          echo "$RUNNER_TEMP/cgo-tidy/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/cgo-tidy
          key: cgo-tidy-${{ github.sha }}
          restore-keys: cgo-tidy-
      # Install the C libraries that your packages include here.
      - name: Check
        run: go mod download && cgo-tidy --format github --fail-on bugs --fail-if-empty ./...
