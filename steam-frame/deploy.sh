#!/bin/sh
# Puts wipeout-vr on a Steam Frame over SSH. device.sh, beside this file, is the headset's half.
set -eu

usage() {
    cat <<'TEXT'
usage: deploy.sh --host [USER@]HOST [OPTION]...

Installs the package and registers it as a title in Steam, unless another action is given.

  --host [USER@]HOST  the headset, also taken from FRAME_HOST; USER is steamos by default
  --port N, --identity KEY, --ssh-config FILE
                      passed to ssh
  --package PATH      the tarball or its WipEoutVR folder; by default the one that holds
                      this script, or the checkout's ARM64 tarball
  --data PATH         a disc image or data folder, imported on the headset
  --config KEY=VALUE  sets a key in vr.toml; may be repeated
  --no-register       leaves Steam's library alone
  --register          registers the title even if it seems to be registered
  --dry-run           says what would be done, and connects to nothing

Other actions:
  --launch            starts the game through Steam
  --logs              fetches the logs and dumps
  --first-wear        runs the probe, two races to be worn, a race in each stereo mode and a
                      dump, and fetches a report; --seconds N sets a race's length (45)
  --out FOLDER        where --logs and --first-wear put their files (frame-logs)
  --rollback          returns to the version before
  --uninstall         removes the title; saves, settings and data stay
TEXT
}

die() {
    printf 'deploy: %s\n' "$*" >&2
    exit 1
}

newline='
'
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
host=${FRAME_HOST:-} port='' identity='' ssh_config='' package='' data='' settings='' out=frame-logs
register=auto dry_run='' seconds=45 actions=''

while [ $# -gt 0 ]; do
    option=$1
    shift
    case $option in
    --*=*)
        set -- "${option#*=}" "$@"
        option=${option%%=*}
        ;;
    esac
    case $option in
    --host | --port | --identity | --ssh-config | --package | --data | --config | --out | --seconds)
        [ -n "${1:-}" ] || die "$option needs a value; see --help"
        value=$1
        shift
        # A path that starts with a hyphen must not pass for an option.
        case $value in /*) path=$value ;; *) path=./$value ;; esac
        ;;
    esac
    case $option in
    --host) host=$value ;;
    --port) port=$value ;;
    --identity) identity=$path ;;
    --ssh-config) ssh_config=$path ;;
    --package) package=$path ;;
    --data) data=$path ;;
    --out) out=$path ;;
    --seconds) seconds=$value ;;
    --config)
        case ${value%%=*} in '' | "$value" | *[!A-Za-z0-9_]*) die "--config takes KEY=VALUE, such as hud_mode=far" ;; esac
        case $value in *[[:cntrl:]]*) die "the value of ${value%%=*} must be one line of text" ;; esac
        settings=$settings$value$newline
        ;;
    --no-register) register=never ;;
    --register) register=always ;;
    --dry-run) dry_run=yes ;;
    --launch | --logs | --first-wear | --rollback | --uninstall) actions="$actions $option" ;;
    -h | --help) usage && exit ;;
    *) die "$option is not an option; see --help" ;;
    esac
done

wants() {
    case "$actions " in *" $1 "*) ;; *) return 1 ;; esac
}

case $host in
'') die "no headset is named; give --host, or set FRAME_HOST" ;;
-* | *[!A-Za-z0-9._:@%-]*) die "'$host' is not a host name; give one such as steamos@192.168.1.20" ;;
*@*) ;;
*) host=steamos@$host ;;
esac
case $port$seconds in *[!0-9]*) die "--port and --seconds take whole numbers" ;; esac
[ "$seconds" -gt 10 ] || die "--seconds must be over 10, as the game reports its times every 10 s"
if [ -n "$package" ] && { wants --rollback || wants --uninstall; }; then
    die "--package cannot be installed and removed at once; give one or the other"
fi
if [ -z "$package$actions" ]; then
    if [ -f "$here/SHA256SUMS" ]; then package=$here; else package=$here/../target/package/wipeout-vr-arm64.tar.gz; fi
    [ -e "$package" ] || [ -z "$data$settings" ] || package=''
fi
[ -z "$package" ] || [ -f "$package" ] || [ -f "$package/SHA256SUMS" ] ||
    die "$package is not a package; make one with 'cargo xtask package', or give --package"
[ -z "$data" ] || [ -e "$data" ] || die "$data does not exist; give a disc image or a data folder"

# Single quotes carry anything through the remote shell. The full stop saves final line ends.
quote() {
    quoted=$(printf '%s.\n' "$1" | LC_ALL=C sed "s/'/'\\\\''/g")
    printf "'%s'" "${quoted%.}"
}

# device COMMAND ARGUMENT...: runs a command of device.sh on the headset, with this standard input.
device() {
    line="sh -c $(quote "$(cat "$here/first-wear.sh" "$here/device.sh")") device"
    for argument; do line="$line $(quote "$argument")"; done
    status=0
    ssh -T -o ConnectTimeout=10 -o ServerAliveInterval=5 ${port:+-p "$port"} ${identity:+-i "$identity"} \
        ${ssh_config:+-F "$ssh_config"} -- "$host" "$line" || status=$?
    [ "$status" != 255 ] || die "the connection to $host failed; wake the headset, check its address and key, and run this again"
    [ "$status" = 0 ] || exit "$status"
}

# step DESCRIPTION COMMAND...
step() {
    if [ "$dry_run" ]; then
        printf 'Would %s on %s.\n' "$1" "$host"
    else
        shift
        "$@" </dev/null
    fi
}

# Without a Mac's extra files, and with links followed.
pack() {
    COPYFILE_DISABLE=1 tar -h "$@"
}

send_package() {
    if [ -d "$package" ]; then
        (cd "$package" && { echo SHA256SUMS && cut -c 67- SHA256SUMS; } | pack -czf - -T -) | device install "$register"
    else
        device install "$register" <"$package"
    fi
}

# cue_names SHEET FILE, whatever the case and the accents.
cue_names() {
    plain=$(printf '%s' "${2##*/}" | LC_ALL=C tr -cd ' -~')
    [ "${1%.*}" = "${2%.*}" ] || LC_ALL=C tr -cd ' -~\n' <"$1" | grep -i 'FILE' | grep -qiF -- "$plain"
}

# Leaves in "$@" the files that make up the data: a folder, or an image with its cue sheet's files.
send_data() {
    if [ -d "$data" ]; then
        data=$(CDPATH='' cd -- "$data" && pwd)
    fi
    cd -- "$(dirname -- "$data")"
    data=./${data##*/}
    case $data in
    *.[Bb][Ii][Nn] | *.[Ii][Mm][Gg])
        for sheet in ./*.[Cc][Uu][Ee]; do
            if [ -f "$sheet" ] && cue_names "$sheet" "$data"; then data=$sheet && break; fi
        done
        ;;
    esac
    set -- "$data"
    case $data in
    *.[Cc][Uu][Ee])
        for file in ./*.[Bb][Ii][Nn] ./*.[Ii][Mm][Gg] ./*.[Ii][Ss][Oo] ./*.[Ww][Aa][Vv]; do
            if [ -f "$file" ] && cue_names "$data" "$file"; then set -- "$@" "$file"; fi
        done
        ;;
    esac
    # The same pipeline as in device.sh.
    sum=$(find -L "$@" -type f ! -name '._*' -exec cksum {} + | LC_ALL=C sed -n 's/^\([0-9]* [0-9]*\) \..*/\1/p' | LC_ALL=C sort | cksum)
    imported=$(device has_imported "$sum")
    if [ "$imported" = yes ]; then
        echo "This data is imported already."
    else
        echo "Sending ${data#./}..."
        pack -cf - "$@" | device import "$data" "$sum"
    fi
}

send_data_from_its_folder() {
    # ssh runs in the data's folder.
    case $identity in .*) identity=$PWD/$identity ;; esac
    case $ssh_config in .*) ssh_config=$PWD/$ssh_config ;; esac
    (send_data)
}

# fetch COMMAND ARGUMENT...: unpacks the archive that a command of device.sh prints.
fetch() {
    mkdir -p "$out"
    trap 'rm -f "$out/fetched.tar"' EXIT
    device "$@" >"$out/fetched.tar"
    tar -xf "$out/fetched.tar" -C "$out"
    if [ "$1" = first_wear ]; then cat "$out/first-wear/report.txt"; fi
    echo "The files are in $out."
}

if wants --rollback; then step "return to the version before" device rollback "$register"; fi
if [ -n "$package" ]; then step "install $package" send_package; fi
if [ -n "$data" ]; then step "import $data" send_data_from_its_folder; fi
if [ -n "$settings" ]; then step "set $(printf %s "$settings" | tr '\n' ' ')in vr.toml" device configure "$settings"; fi
if wants --first-wear; then step "run the first-wear check" fetch first_wear "$seconds"; fi
if wants --launch; then step "launch the game" device launch; fi
if wants --logs; then step "fetch the logs" fetch logs; fi
if wants --uninstall; then step "uninstall the game" device uninstall; fi
