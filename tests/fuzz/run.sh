#!/bin/sh
# Fuzzes each parser in turn, or those named. Needs `cargo install cargo-fuzz --locked`.
# usage: run.sh SECONDS [TARGET]...
set -eu
cd -- "$(dirname -- "$0")"
seconds=${1:?usage: run.sh SECONDS [TARGET]...}
shift
# shellcheck disable=SC2046 # the names have no spaces
[ $# -gt 0 ] || set -- $(cargo fuzz list --fuzz-dir .)

[ -d corpus ] || cargo run --quiet --example seed
failed=''
for target; do
    cargo fuzz run --fuzz-dir . --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -verbosity=0 -print_final_stats=1 ||
        failed="$failed $target"
done
[ -z "$failed" ] || { echo "Findings in:$failed; their inputs are in artifacts/." && exit 1; }
