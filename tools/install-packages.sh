#!/bin/bash
# Installs those of the named Debian or Ubuntu packages that are missing.
set -euo pipefail

if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. If the next step fails, install your system's equivalents of: $*" >&2
    exit
fi
missing=()
for name; do
    dpkg-query -W -f '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
done
((${#missing[@]})) || exit 0

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
((EUID == 0)) || apt=(sudo "${apt[@]}")
echo "Installing ${missing[*]}"
"${apt[@]}" update || true # an unrelated source may fail; the install decides
"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
