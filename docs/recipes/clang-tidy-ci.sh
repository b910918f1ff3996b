#!/bin/sh
# Usage: clang-tidy-ci.sh FILE... -- COMPILER-FLAGS
#    or: clang-tidy-ci.sh -p BUILD_DIR FILE...
# Fails on any finding, and when the plugin did not load.
set -eu

tidy=${CLANG_TIDY:-clang-tidy-19}
plugin=${CGO_TIDY_PLUGIN:-$(cgo-tidy --plugin-path)}

# clang-tidy carries on after a failed -load. This step then knows no cgo check, and fails.
"$tidy" -load "$plugin" -config='{Checks: "cgo-*"}' --verify-config

# -checks would turn on again what .clang-tidy turns off, so it is given only if that turns on none of ours.
"$tidy" -load "$plugin" --list-checks -- 2>/dev/null | grep -q ' cgo-' || set -- -checks='cgo-*' "$@"
"$tidy" -load "$plugin" -warnings-as-errors='cgo-*' "$@"
