#!/bin/sh
# Stands in for the game in a package: it passes commands to the real one, and only pretends to play.
if [ $# -gt 0 ]; then exec "$HOME/real-game" "$@"; fi

user=$HOME/.local/share/WipEoutVR
echo "playing in $PWD with $SDL_VIDEODRIVER on $DISPLAY"
if [ -e "$user/vr.once.toml" ]; then
    once=$(cat "$user/vr.once.toml")
    rm "$user/vr.once.toml"
    case $once in *probe_seconds*) echo '[vr] probe: done' ;; esac
    echo 'data: some pack'
    echo '[vr] display: 120.0 Hz'
    mode=$(echo "$once" | sed -n 's/^stereo_mode = "\(.*\)"/\1/p' | sed s/multiview/singlepass/)
    if [ "$mode" = auto ]; then
        case ${VK_INSTANCE_LAYERS:-} in *fdm_injection*) mode=twopass ;; *) mode=singlepass ;; esac
        echo "[vr] stereo mode: $mode, msaa 4, eye 2160x2160"
        echo "[vr] stereo mode: $mode, msaa 2, eye 2160x2160"
    fi
    case $once in *'force_render = false'*) echo '[vr] focus: 2.5 s after the launch' ;; esac
    for figures in '50.0 missed=99 cpu=9.00ms' '120.0 missed=1 cpu=0.20ms' '119.0 missed=2 cpu=0.30ms'; do
        echo "[vr-perf] fps=$figures record=0.05 replay=0.04 hud=0.01 eye=0.02/0.02ms gpu=1.50ms stereo_mode=$mode"
        echo '[vr-perf] gpu eye=0.60/0.60ms face=0.1 hud=0.2 mono=0 max=2.25ms n=1200'
    done
    case $once in *dump_frame*) mkdir -p "$user/vr-dumps" && echo 'frame 1191' >"$user/vr-dumps/vr-state.txt" ;; esac
fi
while [ -e "$HOME/keep-playing" ]; do sleep 0.1; done
