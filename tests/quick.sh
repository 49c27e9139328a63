#!/bin/bash
# Cargo runs each test binary through this for `tools/test.sh --quick`. It runs all of the binary but what is
# named here, so a new test is in the quick tier until it proves slow. What it leaves out is added to $LEFT_OUT.
set -euo pipefail

binary=$(basename "$1")
binary=$CARGO_PKG_NAME/${binary%-*}
options=()

# leave_out WHY [FILTER]: the tests whose names hold FILTER, or else the whole binary.
leave_out() {
    echo "  $binary${2:+ $2} ($1)" >>"$LEFT_OUT"
    [[ -n ${2:-} ]] || exit 0
    options+=(--skip "$2")
}

# needs PROGRAM [FILTER]
needs() {
    command -v "$1" >/dev/null || leave_out "$1 is not installed" "${2:-}"
}

case $binary in
disc-import/import) leave_out "needs tools that make disc images" ;;
film/decoders | music/music) needs ffmpeg ;;
vr-present/cube)
    needs Xvfb
    leave_out "needs Monado" monado
    ;;
wipeout-vr/deploy) leave_out "needs an SSH server" ;;
wipeout-vr/disc) leave_out "slow, and needs tools that make disc images" ;;
wipeout-vr/library) leave_out "slow, and needs Xvfb and xdotool" ;;
wipeout-vr/monado) leave_out "needs Monado" ;;
wipeout-vr/front)
    needs Xvfb
    needs xdotool keyboard::
    ;;
wipeout-vr/mock)
    needs Xvfb
    needs weston on_wayland
    leave_out "slow, and needs ImageMagick" keys_with_a_launch_of_their_own
    leave_out "slow" failures::
    # These tests mostly wait for the game.
    options+=(--test-threads=4)
    ;;
wipeout-vr/pack)
    needs Xvfb
    leave_out "slow" build_the_same_bytes_again
    needs strace fails_or_is_killed
    leave_out "slow" another_pack_is_refused
    ;;
wipeout-vr/race) needs Xvfb playing:: ;;
wipeout-vr/storage) needs strace failing_or_killing ;;
wipeout-vr/released)
    leave_out "slow" edited/
    for program in Xvfb xdotool; do
        needs "$program" .toml
        needs "$program" .ghost
    done
    ;;
esac
exec "$@" "${options[@]}"
