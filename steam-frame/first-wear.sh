#!/bin/sh
# The first-wear check. It runs on the headset as a part of device.sh, whose names it uses.
# shellcheck disable=SC2154

# await SECONDS TEST...
await() {
    tenths=$(($1 * 10))
    shift
    until "$@"; do
        tenths=$((tenths - 2))
        [ "$tenths" -gt 0 ] || return 1
        sleep 0.2
    done
}

has_quit() {
    ! is_running
}

hottest_degrees() {
    cat /sys/class/thermal/thermal_zone*/temp 2>/dev/null | sort -n | awk '{ last = $1 } END { print NR ? int(last / 1000) : "n/a" }'
}

# run_once NAME SECONDS SETTING...: one launch through Steam, since only that gets the per-app refresh rate.
run_once() {
    name=$1 length=$2
    shift 2
    echo "Running: $name" >&2
    printf '%s\n' 'version = 2' '[vr]' "quit_after_seconds = $length" "$@" >"$user/vr.once.toml"
    command_launch >/dev/null
    await 90 test ! -e "$user/vr.once.toml" || die "the game did not start; wake the headset, and see --logs"
    await $((length + 120)) has_quit || die "the game did not quit by itself; quit it, and see --logs"
    cp "$game/run-stdout.txt" "$results/$name.log"
}

# One row of the report. The first timing lines include loading, so they count only if they are alone.
race_row() {
    awk -v asked="$1" -v degrees="$2" '
        function field(name,  i) { for (i = 2; i <= NF; i++) if (index($i, name "=") == 1) return substr($i, length(name) + 2) }
        function mean(sum, count) { return count ? sprintf("%.2f", sum / count) : "n/a" }
        /^\[vr-perf\] fps=/ {
            if (++lines == 2) n = fps = missed = cpu = timed = gpu = worst = 0
            n++; fps += field("fps"); missed += field("missed"); cpu += field("cpu")
            if (field("gpu") ~ /^[0-9]/) { timed++; gpu += field("gpu") }
            used = field("stereo_mode")
        }
        /^\[vr-perf\] gpu / && field("max") + 0 > worst { worst = field("max") + 0 }
        END {
            if (!n) printf "%-11s no timing lines; see %s.log\n", asked, asked
            else printf "%-11s %-11s %7s %7d %7s %7s %9s %5s\n", asked, used, mean(fps, n), missed, mean(cpu, n), mean(gpu, timed), mean(worst, timed > 0), degrees
        }' "$results/$1.log"
}

# What a worn race chose by itself. A line that it logged later overrules an earlier one.
choices() {
    awk -v name="$1" '
        /^\[vr\] stereo mode: .*, msaa / { way = substr($0, length("[vr] stereo mode: ") + 1) }
        /^\[vr\] focus: / { focus = "focus came " substr($0, length("[vr] focus: ") + 1) }
        END { printf "%s: %s; %s\n", name, way ? way : "no eyes were drawn", focus ? focus : "focus never came" }
    ' "$results/$1.log"
}

# race_worn NAME SECONDS: a race drawn as players get it, whatever vr.toml says.
race_worn() {
    run_once "$1" "$2" 'diag_race = 1' 'timing = true' 'timing_gpu = true' 'force_render = false' 'safe_mode = false' \
        'force_mono = false' 'stereo_mode = "auto"' 'msaa = "auto"' 'visibility_mask = true' 'submit_depth = false'
    race_row "$1" "$(hottest_degrees)" >>"$results/worn-rows"
}

heading() {
    printf '%-11s %-11s %7s %7s %7s %7s %9s %5s\n' "$1" used fps missed CPU GPU 'worst GPU' C
}

command_first_wear() {
    require_ours
    begin_change
    [ ! -e "$user/vr.once.toml" ] || die "the headset has a vr.once.toml that waits for a launch; launch the game, and run this again"
    results=$state/first-wear
    rm -rf "$results"
    mkdir -p "$results" "$user"
    trap 'rm -rf "$user/vr.once.toml" "$game/foveation.once" "$results"' EXIT
    trap 'exit 1' HUP PIPE TERM

    echo "Put the headset on: the left eye should see red and the right eye blue." >&2
    run_once probe 8 'probe_seconds = 5'
    length_of_race=$1
    echo "Keep it on for two races. Look at the edges of the view: are there black wedges?" >&2
    race_worn default "$length_of_race"
    : >"$game/foveation.once"
    race_worn foveated "$length_of_race"

    echo "The rest runs with the headset on or off." >&2
    # As in the C port's figures. The dump has a run of its own, as reading pictures back takes time.
    set -- 'force_render = true' 'diag_race = 1' 'msaa = "off"' 'cockpit = true' 'force_mono = false'
    for mode in twopass singlepass multiview; do
        run_once "$mode" "$length_of_race" "$@" 'timing = true' 'timing_gpu = true' "stereo_mode = \"$mode\""
        race_row "$mode" "$(hottest_degrees)" >>"$results/rows"
    done
    # About ten seconds in, when the ships are moving.
    frame=$(awk -F '[= ]' '/^\[vr-perf\] fps=/ { fps = $3 } END { print int(fps * 10) + 1 }' "$results/singlepass.log")
    run_once dump 25 "$@" "dump_frame = $frame"
    if [ -n "$(find "$user/vr-dumps/vr-state.txt" -newer "$results/rows" 2>/dev/null)" ]; then
        cp -R "$user/vr-dumps" "$results/"
        dump='in vr-dumps; open vr-view.png'
    else
        dump='none was made; see dump.log'
    fi

    {
        echo "First-wear check of $("$game/wipeout-vr" --version)"
        grep -e '^data:' -e '^graphics:' -e '^Playing the built-in' "$results/singlepass.log" || echo 'No data was loaded; see singlepass.log'
        grep -h -e '^\[vr\] session created' -e '^\[vr\] display' -e '^\[vr\] refresh rate' "$results/singlepass.log" |
            awk '!seen[$0]++; / display: / { known = 1 } END { if (!known) print "The refresh rate in effect is unknown; see singlepass.log" }'
        grep '^\[vr\] probe' "$results/probe.log" || echo 'The probe logged nothing; see probe.log'
        echo "Dump: $dump"
        echo
        echo 'Every race has eight ships. Times are milliseconds a frame; C is the hottest sensor after the race.'
        echo
        echo "Worn, with the default way of drawing, then the same under Valve's foveation layer:"
        heading run
        cat "$results/worn-rows"
        choices default
        choices foveated
        echo 'Did you see black wedges at the edge of the view? If so, please report it; --config visibility_mask=false cures it.'
        echo
        echo 'Each stereo mode without MSAA:'
        heading asked
        cat "$results/rows"
        printf '%-11s %-11s %7s %7s %7s %7s %9s %5s\n' 'C port' cockpit 120 '' 0.89 2.77 3.2 '' 'C port' chase 120 '' 0.74 2.16 3.2 ''
        echo "The C port's published figures are for an attract race on a retail track with one ship in view, at 2160 pixels an eye."
    } >"$results/report.txt"
    rm "$results/rows" "$results/worn-rows"
    tar -cf - -C "$state" first-wear
}
