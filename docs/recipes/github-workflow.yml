# Save as .github/workflows/cgo-tidy.yml, and set the repository variable
# CGO_TIDY_URL to the git URL that you get cgo-tidy from.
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
      - name: Build cgo-tidy
        env:
          CGO_TIDY_URL: ${{ vars.CGO_TIDY_URL }}
        run: |
          git clone --depth 1 "$CGO_TIDY_URL" "$RUNNER_TEMP/cgo-tidy"
          "$RUNNER_TEMP/cgo-tidy/run" build
          echo "$RUNNER_TEMP/cgo-tidy/build/bin" >> "$GITHUB_PATH"
      # Install the C libraries that your packages include here.
      - name: Check
        run: go mod download && cgo-tidy --format github ./...
