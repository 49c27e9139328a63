#!/bin/sh
# Puts wipeout-vr on a Steam Frame over SSH. device.sh, beside this file, is the headset's half.
set -eu

usage() {
    cat <<'TEXT'
usage: deploy.sh --host [USER@]HOST [OPTION]...

Installs the package and registers it as a title in Steam. Given --data, --config or
--register, it installs only on a headset that has never had the game, or with --package.

  --host [USER@]HOST  the headset, also taken from FRAME_HOST; USER is steamos by default
  --port N, --identity KEY, --ssh-config FILE
                      passed to ssh
  --package PATH      the tarball or its WipEoutVR folder; by default the one that holds
                      this script, or the checkout's ARM64 tarball
  --data PATH         a disc image, data folder, pack, circuit or music file, imported on
                      the headset; may be repeated
  --config KEY=VALUE  sets a key in vr.toml, if the game knows it; may be repeated
  --no-register       leaves Steam's library alone
  --register          registers the title even if it seems to be registered
  --dry-run           says what would be done, and connects to nothing

Other actions, which install nothing without --package:
  --launch            starts the game through Steam
  --logs              fetches the logs, vr.toml, dumps and replays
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

# Single quotes carry anything through a shell. The full stop saves final line ends.
quote() {
    quoted=$(printf '%s.\n' "$1" | LC_ALL=C sed "s/'/'\\\\''/g")
    printf "'%s'" "${quoted%.}"
}

# given OPTION...: whether any of these is on the command line.
given() {
    for wanted; do
        case "$options " in *" $wanted "*) return 0 ;; esac
    done
    return 1
}

# conflict OPTION OTHER...
conflict() {
    given "$1" || return 0
    first=$1
    shift
    for other; do
        if given "$other"; then die "$first and $other work against each other; give one or the other"; fi
    done
}

newline='
'
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
host=${FRAME_HOST:-} port='' identity='' ssh_config='' package='' settings='' out=frame-logs
register=auto seconds=45 options=''
# The paths of --data, each quoted.
imports=''

while [ $# -gt 0 ]; do
    option=$1 value=''
    shift
    case $option in
    --*=*) value=${option#*=} option=${option%%=*} attached=yes ;;
    *) attached='' ;;
    esac
    case $option in
    --host | --port | --identity | --ssh-config | --package | --data | --config | --out | --seconds)
        if [ -z "$attached" ] && [ $# -gt 0 ]; then
            case $1 in --*) ;; *) value=$1 && shift ;; esac
        fi
        [ -n "$value" ] || die "$option needs a value; see --help"
        # A path that starts with a hyphen must not pass for an option.
        case $value in /*) path=$value ;; *) path=./$value ;; esac
        ;;
    --no-register | --register | --dry-run | --launch | --logs | --first-wear | --rollback | --uninstall)
        [ -z "$attached" ] || die "$option takes no value; see --help"
        ;;
    -h | --help) usage && exit ;;
    *) die "$option is not an option; see --help" ;;
    esac
    case $option in
    --package | --out | --seconds | --rollback) if given "$option"; then die "$option is given twice; give it once"; fi ;;
    esac
    options="$options $option"
    case $option in
    --host) host=$value ;;
    --port) port=$value ;;
    --identity) identity=$path ;;
    --ssh-config) ssh_config=$path ;;
    --package) package=$path ;;
    --data)
        [ -e "$path" ] || die "$path does not exist; give a disc image, data folder, pack, circuit or music file"
        imports="$imports $(quote "$path")"
        ;;
    --out) out=$path ;;
    --seconds) seconds=$value ;;
    --config)
        case ${value%%=*} in '' | "$value" | *[!A-Za-z0-9_]*) die "--config takes KEY=VALUE, such as hud_mode=far" ;; esac
        case $value in *[[:cntrl:]]*) die "the value of ${value%%=*} must be one line of text" ;; esac
        case $value in [Vv][Ee][Rr][Ss][Ii][Oo][Nn]=*) die "version is not a setting; leave it to the game" ;; esac
        settings=$settings$value$newline
        ;;
    --no-register) register=never ;;
    --register) register=always ;;
    esac
done

case $host in
'') die "no headset is named; give --host, or set FRAME_HOST" ;;
-* | *[!A-Za-z0-9._:@%-]*) die "'$host' is not a host name; give one such as steamos@192.168.1.20" ;;
*@*) ;;
*) host=steamos@$host ;;
esac
case $port$seconds in *[!0-9]*) die "--port and --seconds take whole numbers" ;; esac
[ "$seconds" -gt 10 ] || die "--seconds must be over 10, as the game reports its times every 10 s"
[ -z "$identity" ] || [ -e "$identity" ] || die "$identity does not exist; give --identity your SSH key"
[ -z "$ssh_config" ] || [ -e "$ssh_config" ] || die "$ssh_config does not exist; give --ssh-config a file of ssh's options"
conflict --register --no-register
conflict --rollback --package
conflict --uninstall --package --rollback --data --config --register --launch --first-wear
if given --seconds && ! given --first-wear; then die "--seconds is for --first-wear; give that too"; fi
if given --out && ! given --logs --first-wear; then die "--out is for --logs and --first-wear; give one of them too"; fi
if given --logs --first-wear; then
    [ -d "$out" ] || [ ! -e "$out" ] || die "$out is not a folder; give another --out"
    if [ -e "$out/save.toml" ] || [ -e "$out/save.lock" ]; then
        die "$out holds a player's own settings and replays, which the headset's would replace; give another --out"
    fi
fi

install=always
if ! given --package; then
    if [ -f "$here/SHA256SUMS" ]; then package=$here; else package=$here/../target/package/wipeout-vr-arm64.tar.gz; fi
    if given --launch --logs --first-wear --rollback --uninstall; then
        install=never
    elif given --data --config --register; then
        if [ -e "$package" ]; then install=once; else install=never; fi
    fi
fi
[ "$install" = never ] || [ -f "$package" ] || [ -f "$package/SHA256SUMS" ] ||
    die "$package is not a package; make one with 'cargo xtask package', or give --package"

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
    if given --dry-run; then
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
        (cd "$package" && { echo SHA256SUMS && cut -c 67- SHA256SUMS; } | pack -czf - -T -) | device install "$register" "$settings"
    else
        device install "$register" "$settings" <"$package"
    fi
}

# A version that the player chose, as by --rollback, stays.
send_first_package() {
    known=$(device has_had_game)
    if [ "$known" = yes ]; then
        echo "The installed version stays; give --package to replace it."
        if given --register; then device register; fi
    else
        send_package
    fi
}

# bare FILE: its path without its extension, or its two if it is packed with ECM.
bare() {
    case $1 in *.[Ee][Cc][Mm]) set -- "${1%.*}" ;; esac
    case ${1##*/} in *.*) bare=${1%.*} ;; *) bare=$1 ;; esac
}

is_sheet() {
    case $1 in *.[Cc][Uu][Ee] | *.[Cc][Cc][Dd] | *.[Tt][Xx][Tt]) ;; *) return 1 ;; esac
}

# Anything but a sheet, subcode, or another copy of the whole disc.
may_be_track() {
    case $(printf '%s' "${1##*.}" | LC_ALL=C tr '[:upper:]' '[:lower:]') in
    cue | ccd | txt | sub | chd | zip | 7z | rar) return 1 ;;
    esac
}

# may_name SHEET FILE, whatever the case, the accents and the extension. The importer decides which it really names.
may_name() {
    bare "$2"
    stem=$bare
    bare "$1"
    [ "$bare" != "$stem" ] || return 0
    stem=$(printf '%s' "${stem##*/}" | LC_ALL=C tr -cd ' -~')
    LC_ALL=C tr -cd ' -~\n' <"$1" | grep -i '^ *FILE' | grep -qiF -e "\"$stem." -e " $stem." -e "/$stem." -e "\\$stem."
}

# Sends a folder, or a file with those that belong to it: an image's sheets, and a sheet's tracks.
send_data() {
    if [ -d "$data" ]; then
        data=$(CDPATH='' cd -- "$data" && pwd)
    fi
    cd -- "$(dirname -- "$data")"
    data=./${data##*/}
    set -- "$data"
    case $data in
    *.[Bb][Ii][Nn] | *.[Ii][Mm][Gg] | *.[Ii][Ss][Oo] | *.[Mm][Dd][Ff] | *.[Ee][Cc][Mm])
        for file in ./*.[Cc][Uu][Ee] ./*.[Cc][Cc][Dd]; do
            if [ -f "$file" ] && may_name "$file" "$data"; then set -- "$@" "$file"; fi
        done
        ;;
    esac
    for file in ./*; do
        if [ ! -f "$file" ] || [ "$file" = "$data" ]; then continue; fi
        for sheet; do
            if [ -f "$sheet" ] && is_sheet "$sheet" && may_be_track "$file" && may_name "$sheet" "$file"; then
                set -- "$@" "$file"
                break
            fi
        done
    done
    listing=$(find -L "$@" -type f ! -name '._*' -exec cksum {} + | LC_ALL=C sort)
    # As in device.sh. The names are left out, since a Mac's tar may spell their accents otherwise.
    sum=$(printf '%s\n' "$listing" | LC_ALL=C sed -n 's/^\([0-9]* [0-9]*\) \..*/\1/p' | LC_ALL=C sort | cksum)
    # A circuit or a tune under another name is another one.
    label=$(printf '%s\n' "$data" "$listing" | cksum)
    imported=$(device has_imported "$label")
    if [ "$imported" = yes ]; then
        echo "${data#./} is imported already."
    else
        echo "Sending ${data#./}..."
        pack -cf - "$@" | device import "$data" "$sum" "$label"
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
    archive=$(mktemp "$out/.fetched.XXXXXX")
    trap 'rm -f "$archive"' EXIT
    device "$@" >"$archive"
    tar -xf "$archive" -C "$out"
    rm "$archive"
    if [ "$1" = first_wear ]; then cat "$out/first-wear/report.txt"; fi
    echo "The files are in $out."
}

if given --rollback; then
    step "return to the version before" device rollback "$register" "$settings"
elif [ "$install" = always ]; then
    step "install $package" send_package
elif [ "$install" = once ]; then
    step "install $package, if the game has never been installed," send_first_package
elif given --register; then
    step "register the title" device register
fi
# Settings come first, so that a mistake in them is refused before a long upload.
if given --config; then step "set $(printf %s "$settings" | tr '\n' ' ')in vr.toml" device configure "$settings"; fi
eval "set -- $imports"
for data; do step "import $data" send_data_from_its_folder; done
if given --first-wear; then step "run the first-wear check" fetch first_wear "$seconds"; fi
if given --launch; then step "launch the game" device launch; fi
if given --logs; then step "fetch the logs" fetch logs; fi
if given --uninstall; then step "uninstall the game" device uninstall; fi
