#!/bin/bash
# Installs what packages and their tests need on Debian or Ubuntu. Does nothing when it is all there.
# usage: prepare.sh x86-64|arm64|arm64-rust|arm64-run|ffmpeg CACHE
set -euo pipefail

step=$1
cache=${2:-}
triple=aarch64-unknown-linux-gnu
rust=1.94.0

die() {
    echo "prepare: $*" >&2
    exit 1
}

install() {
    "$(dirname "$0")/../install-packages.sh" "$@"
}

# unpack SUITE FOLDER PACKAGES: Debian's ARM64 packages as plain files under the cache.
unpack() {
    [[ -d $cache/$2 ]] && return
    install mmdebstrap debian-archive-keyring
    local mirror
    # shellcheck disable=SC2016 # apt expands these fields, not the shell
    mirror=$(apt-get indextargets --format '$(LABEL)|$(REPO_URI)' | awk -F'|' '$1 == "Debian" && !n++ { print $2 }')
    echo "prepare: unpacking Debian $1 for ARM64 into $cache/$2"
    mkdir -p "$cache"
    rm -rf "$cache/$2.part"
    mmdebstrap -q --variant=extract --arch=arm64 --include="$3" "$1" "$cache/$2.part" ${mirror:+"$mirror"}
    mv "$cache/$2.part" "$cache/$2"
}

case $step in
x86-64)
    install binutils cmake g++ libsdl2-dev make
    ;;
arm64)
    install binutils cmake g++-aarch64-linux-gnu make pkg-config
    unpack bookworm sysroot libsdl2-dev,libstdc++-12-dev
    ;;
arm64-rust)
    [[ -d $cache/rust/lib/rustlib/$triple ]] && exit
    command -v micromamba >/dev/null || die "Rust has no ARM64 library; run 'rustup target add $triple'"
    echo "prepare: installing Rust $rust with its ARM64 library into $cache/rust"
    micromamba create -y -q -p "$cache/rust" -c conda-forge --no-deps \
        "rust=$rust" "rust-std-x86_64-unknown-linux-gnu=$rust" "rust-std-$triple=$rust"
    ;;
arm64-run)
    install qemu-user
    unpack trixie run base-files,libopenxr1-monado,libgl1,libgl1-mesa-dri
    ;;
ffmpeg)
    # For tests: Debian 12's FFmpeg is too old to know QOA.
    [[ -x $cache/ffmpeg/bin/ffmpeg ]] && exit
    command -v micromamba >/dev/null || die "install FFmpeg 6.1 or later, or micromamba to fetch it"
    micromamba create -y -q -p "$cache/ffmpeg" -c conda-forge 'ffmpeg>=6.1'
    ;;
*) die "unknown step '$step'" ;;
esac
