#!/bin/bash
# Installs what the tests need and runs them. --full adds the exhaustive sweeps, soaks, installs and ARM64 checks.
# --quick installs nothing, needs no root, and leaves out what tests/quick.sh names.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

quick() {
    local status=0
    LEFT_OUT=$(mktemp)
    export LEFT_OUT
    trap 'rm -f "$LEFT_OUT"' EXIT
    cargo test --workspace --locked --no-fail-fast --tests --config "target.'cfg(all())'.runner = ['tests/quick.sh']" \
        -- --skip multiview_agrees || status=$?
    echo "Left out, and run by tools/test.sh: multiview, documentation tests, the benchmark's counts, and"
    cat "$LEFT_OUT"
    exit "$status"
}

case ${1:-} in
--quick) quick ;;
'') filter=() ;;
--full) filter=(--include-ignored) ;;
*) echo "usage: tools/test.sh [--quick | --full]" >&2 && exit 2 ;;
esac

tools/install-packages.sh gcc libc6-dev libsdl2-dev libegl1 libgl1 libgl1-mesa-dri libopenxr-loader1 \
    7zip ffmpeg genisoimage imagemagick mame-tools openssh-client openssh-server procps python3 strace valgrind weston xdotool xvfb zip
cargo fetch --locked

rig=tools/rig/monado-rig.sh
has_rig=false
if ((EUID == 0)) && grep -qx 'ID=debian' /etc/os-release && [[ $(uname -m) == x86_64 ]]; then
    "$rig" setup
    has_rig=true
fi

cargo test --workspace --locked --no-fail-fast -- "${filter[@]}" --skip multiview_agrees
if $has_rig; then
    # Only the rig's Mesa has multiview, and its Zink is the Steam Frame's own route to the GPU.
    for driver in llvmpipe zink; do
        RIG_GL=$driver "$rig" run -- cargo test --workspace --locked --offline --test pictures -- --include-ignored modes::
    done
fi
cargo xtask bench --only counts

if $has_rig && [[ ${1:-} == --full ]]; then
    # Both fetch Mesa from Debian suites that keep moving. With rpstores, Zink paints red what a tiled GPU may lose.
    newer=${XDG_CACHE_HOME:-$HOME/.cache}/monado-rig-backports
    RIG_DIR=$newer RIG_MESA=backports "$rig" setup
    RIG_DIR=$newer ZINK_DEBUG=rpstores cargo test --workspace --locked --test monado -- equals_two_passes
    cargo xtask bench --only turnip
fi

$has_rig || echo "Left out, because Monado needs root on Debian for x86-64: the tests on a real OpenXR runtime, and multiview."
