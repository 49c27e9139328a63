#!/bin/bash
# Installs what the game needs, builds it and plays. Arguments go to the game.
set -euo pipefail

root=$(dirname "$(realpath "$0")")/..
"$root/tools/install-packages.sh" gcc libc6-dev libsdl2-dev libgl1 libgl1-mesa-dri libopenxr-loader1
exec cargo run --release --locked --manifest-path "$root/Cargo.toml" -- "$@"
