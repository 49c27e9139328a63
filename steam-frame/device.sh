#!/bin/sh
# The headset's half of deploy.sh, which sends it over SSH after first-wear.sh.
# usage: device.sh COMMAND ARGUMENT...
set -eu
unset XDG_DATA_HOME

title=WipEoutVR
game=$HOME/devkit-game/$title
user=$HOME/.local/share/$title
# Earlier installs wait in $state/kept/1, 2 and so on, the newest last.
state=$HOME/.local/state/$title
launcher=LAUNCH-STEAM-FRAME.sh
fresh_settings='version = 2

[vr]
'

die() {
    printf 'deploy: %s\n' "$*" >&2
    exit 1
}

is_ours() {
    grep -qs 'The launcher of wipeout-vr' "$1/$launcher"
}

is_installed() {
    [ -n "$(ls -A "$game" 2>/dev/null)" ]
}

# is_whole FOLDER [CHECKSUMS]
is_whole() {
    (cd "$1" && sha256sum --check --strict --status "${2:-SHA256SUMS}") 2>/dev/null
}

is_running() {
    [ -d "$game" ] && readlink /proc/[0-9]*/exe /proc/[0-9]*/fd/1 2>/dev/null | grep -qF -- "$(realpath "$game")/"
}

refuse_while_running() {
    if is_running; then die "the game is running on the headset; quit it and run this again"; fi
}

require_ours() {
    is_ours "$game" || die "wipeout-vr is not installed on the headset; deploy its package first"
}

# Valve's tools can print Steam's login token, so nothing that they print is shown or kept.
valve() {
    [ -f "$HOME/devkit-utils/$1" ] || die "the headset has no ~/devkit-utils/$1; connect Valve's Devkit Client to it once"
    (cd "$HOME/devkit-utils" && python3 "$@" 2>/dev/null </dev/null 9>&-)
}

newest_kept() {
    find "$state/kept" -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort -n | tail -n 1
}

# Takes the lock, and finishes a swap that a power cut left half done.
begin_change() {
    mkdir -p "$state/kept"
    exec 9<"$state"
    flock -w 10 9 || die "another deploy is at work on the headset; wait for it to end"
    refuse_while_running
    if [ -d "$state/arriving" ]; then
        if is_installed; then rm -rf "$state/arriving"; else mv -T "$state/arriving" "$game"; fi
    fi
}

# swap NEW OLD: makes NEW the install, and moves the present one to OLD. It prints nothing, so a lost connection cannot stop it.
swap() {
    trap '' HUP PIPE
    sync -f "$state"
    if is_installed; then
        case $1 in "$state"/kept/*) ;; *) mv -T "$1" "$state/arriving" && set -- "$state/arriving" "$2" ;; esac
        mv -T "$game" "$2"
    else
        valve steamos-prepare-upload --gameid "$title" >/dev/null ||
            die "steamos-prepare-upload failed; connect Valve's Devkit Client to the headset again"
        : >"$state/unregistered"
    fi
    mv -T "$1" "$game"
    sync -f "$state"
}

# Unpacks standard input into a new folder, $upload, which goes when the command ends.
receive() {
    begin_change
    rm -rf "$state"/upload.*
    upload=$(mktemp -d "$state/upload.XXXXXX")
    # A dead connection can leave tar waiting for hours, so it must not hold the lock.
    exec 9<&-
    trap 'rm -rf "$upload"' EXIT
    trap 'exit 1' HUP PIPE TERM
    tar "$@" -f - --no-same-owner -C "$upload" 2>/dev/null ||
        die "the upload was cut short or damaged, or the headset is full; nothing was changed"
}

# Registering again could give the title a new identity, and with it lose its SteamVR settings.
register() {
    case $1 in never) return ;; auto) [ -e "$state/unregistered" ] || return 0 ;; esac
    parameters=$(python3 -c 'import json, sys
print(json.dumps({"gameid": sys.argv[1], "directory": sys.argv[2], "argv": [sys.argv[3]], "env": {},
    "settings": {"steam_play": "0", "compat_tool": "SteamLinuxRuntime_4-arm64"}, "force_appid": "", "lepton_args": ""}))' \
        "$title" "$game" "$launcher")
    refusal=$(valve steam-client-create-shortcut --parms "$parameters" | python3 -c 'import json, re, sys
text, verdict = sys.stdin.read(), "it gave no answer"
for start in re.finditer("^{", text, re.MULTILINE):
    try: reply = json.JSONDecoder().raw_decode(text, start.start())[0]
    except ValueError: continue
    if reply.get("error"): verdict = str(reply["error"]).splitlines()[0][:200]
    elif reply.get("success", False) is not False: verdict = ""
print(verdict)')
    [ -z "$refusal" ] || die "the game is installed, but Steam did not register it ($refusal); start Steam on the headset and run this again"
    rm -f "$state/unregistered"
    echo "Registered $title in Steam's library."
}

# settings_faults INSTALL: what that install's game says of the vr.toml on standard input, without line numbers.
settings_faults() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    mkdir "$scratch/$title"
    cat >"$scratch/$title/vr.toml"
    # Every release's `check` reports on the settings. With no data, display or runtime it does little else.
    report=$(env -u DISPLAY -u WAYLAND_DISPLAY XDG_DATA_HOME="$scratch" XR_RUNTIME_JSON=/dev/null \
        "$1/wipeout-vr" check --data "$scratch" 2>/dev/null </dev/null) || true
    printf '%s\n' "$report" | grep -q '^Settings:' || die "the game cannot check the settings; deploy its package again"
    printf '%s\n' "$report" | LC_ALL=C sed -n 's/^  warning: .*vr\.toml line [0-9]*: //p'
)

# require_settings INSTALL LINES: refuses any KEY=VALUE that the game would not take as it is.
require_settings() {
    [ -n "$2" ] || return 0
    faults=$(printf '%s' "$2" | while IFS= read -r setting; do
        printf '%s = %s\n' "${setting%%=*}" "$(toml_value "${setting#*=}")"
    done | { printf '%s' "$fresh_settings" && cat; } | settings_faults "$1")
    [ -n "$faults" ] || return 0
    fault=$(printf '%s\n' "$faults" | sed -e 's/; using [^;]*$//' -e 's/ is already set on line.*/ is given twice/' -e q)
    die "nothing was changed, so correct --config: $fault"
}

toml_value() {
    if printf '%s\n' "$1" | grep -Eqx 'true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?|"[^"\\]*"'; then
        printf '%s' "$1"
    else
        printf '"%s"' "$(printf '%s\n' "$1" | sed 's/["\\]/\\&/g')"
    fi
}

command_has_had_game() {
    if is_ours "$game" || { is_installed && is_ours "$state/withdrawn"; }; then echo yes; fi
}

command_register() {
    begin_change
    require_ours
    register always
}

command_install() {
    receive -xz
    new=$upload
    if [ -d "$upload/$title" ]; then new=$upload/$title; fi
    begin_change
    { is_ours "$new" && is_whole "$new"; } || die "the package does not match its checksums; nothing was changed, so build or fetch it again"
    chmod 755 "$new" "$new/wipeout-vr" "$new/$launcher"
    version=$("$new/wipeout-vr" --version 2>/dev/null) || die "the package does not start on the headset; nothing was changed, so deploy the ARM64 one"
    require_settings "$new" "$2"
    if is_ours "$game" && cmp -s "$new/SHA256SUMS" "$game/SHA256SUMS"; then
        if is_whole "$game"; then
            echo "$version is installed already."
        else
            rm -rf "$state/withdrawn"
            swap "$new" "$state/withdrawn"
            echo "Repaired $version."
        fi
    else
        last=$(newest_kept)
        old=$state/kept/$((${last:-0} + 1))
        if is_installed && ! is_ours "$game"; then
            (cd "$game" && find . -type f -exec sha256sum {} +) >"$old.sha256"
        fi
        swap "$new" "$old"
        # One earlier version of this game is kept; another program's install is never deleted.
        if [ -n "$last" ] && [ -d "$old" ] && is_ours "$state/kept/$last"; then rm -rf "$state/kept/$last"; fi
        echo "Installed $version."
        if [ -d "$old" ]; then echo "The install before it is in $old; --rollback returns to it."; fi
    fi
    register "$1"
}

command_rollback() {
    begin_change
    last=$(newest_kept)
    [ -n "$last" ] || die "there is no earlier version on the headset; deploy the package that you want"
    if is_installed; then require_ours; fi
    old=$state/kept/$last
    if is_ours "$old"; then checksums=SHA256SUMS; else checksums=$old.sha256; fi
    is_whole "$old" "$checksums" || die "$old does not match its checksums; nothing was changed, so deploy the package that you want"
    if is_ours "$old"; then require_settings "$old" "$2"; elif is_installed; then require_settings "$game" "$2"; fi
    rm -rf "$state/withdrawn"
    swap "$old" "$state/withdrawn"
    rm -f "$old.sha256"
    echo "Returned to the install before."
    register "$1"
}

command_uninstall() {
    begin_change
    if is_installed; then require_ours; fi
    if ! valve steamos-delete --delete-title "$title" >/dev/null || is_installed; then
        die "steamos-delete did not remove the title; start Steam on the headset and run this again"
    fi
    for old in "$state"/kept/* "$state/withdrawn"; do
        if is_ours "$old"; then rm -rf "$old"; fi
    done
    echo "Uninstalled. Saves, settings and data stay in $user."
    if [ -n "$(newest_kept)" ]; then echo "The install that was there before is kept; --rollback returns to it."; fi
}

# What was last imported, and all the data that there was then.
import_stamp() {
    printf '%s\n' "$1"
    find -L "$user"/wipeout* "$user/packs" "$user/circuits" "$user/music" -type f -printf '%p %s %T@\n' 2>/dev/null | sort | cksum
}

command_has_imported() {
    if import_stamp "$1" | cmp -s - "$state/imported"; then echo yes; fi
}

# holds_pack FOLDER, loose or in a ZIP, whose list of names is plain text.
holds_pack() {
    { find "$1" -iname pack.toml && find "$1" -iname '*.zip' -exec grep -liF pack.toml {} +; } | grep -q .
}

# command_import PATH CHECKSUM LABEL
command_import() {
    require_ours
    receive -x
    begin_change
    sum=$(cd "$upload" && find . -type f ! -name '._*' -exec cksum {} + | LC_ALL=C sed -n 's/^\([0-9]* [0-9]*\) \..*/\1/p' | LC_ALL=C sort | cksum)
    [ "$(printf %s "$sum" | tr -s ' \t' ' ')" = "$(printf %s "$2" | tr -s ' \t' ' ')" ] ||
        die "the upload was cut short or damaged; nothing was changed"
    # Release 0.1.0 has room for one data folder, and would put a pack over the disc.
    if [ -e "$user/wipeout" ] && holds_pack "$upload" && ! "$game/wipeout-vr" import --help | grep -q circuit; then
        die "the installed version would replace its data with this pack; add --package to upgrade it first"
    fi
    (cd "$upload" && "$game/wipeout-vr" import "$1")
    import_stamp "$3" >"$state/imported"
}

# Takes lines of KEY=VALUE. Every other byte of vr.toml stays.
command_configure() {
    begin_change
    # The C port shares the file, and cannot be asked. The version that was rolled back from can.
    judge=$game
    if is_installed && ! is_ours "$game" && is_ours "$state/withdrawn"; then judge=$state/withdrawn; else require_ours; fi
    require_settings "$judge" "$1"
    mkdir -p "$user"
    file=$(realpath -m "$user/vr.toml")
    # Beside the file, so that it replaces it in one step.
    draft=$file.deploy
    trap 'rm -f "$draft" "$draft.next"' EXIT
    if [ -e "$file" ]; then cat "$file"; else printf %s "$fresh_settings"; fi >"$draft"
    old_faults=$(settings_faults "$judge" <"$draft")
    printf %s "$1" | while IFS= read -r setting; do
        KEY=${setting%%=*} VALUE=$(toml_value "${setting#*=}") LC_ALL=C awk '
            BEGIN { key = tolower(ENVIRON["KEY"]); setting = key " = " ENVIRON["VALUE"] }
            { lines[NR] = $0; text = tolower($0); sub(/^\357\273\277/, "", text); gsub(/[ \t\r]/, "", text) }
            NR == 1 && /\r$/ { end = "\r" }
            text ~ /^\[/ { elsewhere = text !~ /^\[vr\]/; if (!elsewhere && !header) header = NR }
            !elsewhere && !found && (index(text, key "=") == 1 || index(text, "vr." key "=") == 1) {
                found = 1
                match($0, /^[^=]*=[ \t]*/)
                name = substr($0, 1, RLENGTH)
                comment = match($0, /[ \t]+#[^"]*$/) ? substr($0, RSTART) : end
                lines[NR] = name ENVIRON["VALUE"] comment
            }
            END {
                if (!found && header) lines[header] = lines[header] "\n" setting end
                for (n = 1; n <= NR; n++) print lines[n]
                if (!found && !header) print "[vr]" end "\n" setting end
            }' "$draft" >"$draft.next"
        mv "$draft.next" "$draft"
    done
    if cmp -s "$draft" "$file"; then
        echo "vr.toml has these settings already."
        return
    fi
    new_faults=$(settings_faults "$judge" <"$draft")
    fault=$(printf '%s\n' "$new_faults" | grep -vxF -e "$old_faults" -e '' | grep -v ' is already set on line ' | head -n 1)
    [ -z "$fault" ] || die "vr.toml would not be read as meant ($fault); launch the game once, which mends it, and run this again"
    if [ -e "$file" ]; then
        [ -n "$(find "$file" -perm -u+w)" ] || die "$file is read-only; make it writable and run this again"
        chmod --reference="$file" "$draft"
    fi
    sync "$draft"
    mv "$draft" "$file"
    echo "Changed vr.toml."
}

command_launch() {
    is_installed || require_ours
    refuse_while_running
    valve steam-devkit-rpc run-game "gameid=$title" >/dev/null || die "Steam did not launch the game; start Steam on the headset and run this again"
    echo "Asked Steam to launch the game."
}

command_logs() {
    for name in run-stdout.txt run-stdout.prev.txt vr.toml vr-dumps replays; do
        for folder in "$game" "$user"; do
            if [ -e "$folder/$name" ]; then set -- "$@" -C "$folder" "$name" && break; fi
        done
    done
    [ $# -gt 0 ] || die "the headset has no logs; launch the game first"
    # 1 means that a log grew while it was read.
    tar -chf - "$@" || [ $? = 1 ]
}

command=$1
shift
"command_$command" "$@"
