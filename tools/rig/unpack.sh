#!/bin/bash
# Unpacks Debian packages, with all that they depend on, into FOLDER/root and lists them in FOLDER/packages.txt.
# A private apt state with nothing installed fetches them, so the machine's own packages and sources stay as they are.
set -euo pipefail

(($# > 2)) || { echo "usage: unpack.sh FOLDER SUITE PACKAGE..." >&2 && exit 2; }
folder=$1 suite=$2
shift 2
root=$folder/root apt=$folder/apt

debian_mirror() {
    # shellcheck disable=SC2016 # apt expands these fields, not the shell
    apt-get indextargets --format '$(LABEL)|$(REPO_URI)' | awk -F'|' '$1 == "Debian" && !seen++ { print $2 }'
}

mirror=$(debian_mirror)
if [[ -z $mirror ]]; then
    apt-get update -qq || true # an unrelated source may fail
    mirror=$(debian_mirror)
fi
[[ -n $mirror ]] || { echo "unpack.sh: apt has no Debian mirror configured" >&2 && exit 1; }

rm -rf "$folder/packages.txt" "$root" "$apt"
mkdir -p "$root" "$apt"/{lists/partial,cache/archives/partial,none}
: >"$apt/status"
for source in $(printf '%s\n' "$suite" "${suite%-backports}" | uniq); do
    echo "deb [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $source main"
done >"$apt/sources.list"
cat >"$apt/apt.conf" <<TEXT
Dir::Etc::SourceList "$apt/sources.list";
Dir::Etc::SourceParts "$apt/none";
Dir::State "$apt";
Dir::State::Lists "$apt/lists";
Dir::State::status "$apt/status";
Dir::Cache "$apt/cache";
APT::Sandbox::User "root";
Acquire::Languages "none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
TEXT
apt-get -c "$apt/apt.conf" -qq update --error-on=any
apt-get -c "$apt/apt.conf" -qq install --download-only --no-install-recommends -t "$suite" "$@"
for deb in "$apt"/cache/archives/*.deb; do
    dpkg-deb --extract "$deb" "$root"
    basename "$deb" .deb
done >"$apt/packages.txt"
# Last, so that the list's presence says that the unpacking is whole.
mv "$apt/packages.txt" "$folder/"
rm -rf "$apt" "$root"/usr/share/{doc,man,locale}
