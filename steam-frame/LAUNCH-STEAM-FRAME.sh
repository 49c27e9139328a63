#!/bin/sh
# The launcher of wipeout-vr. (Deploy tells this game's installs from others by that sentence.)
cd -- "$(dirname -- "$0")" || exit
export SDL_VIDEODRIVER="${SDL_VIDEODRIVER:-x11}" DISPLAY="${DISPLAY:-:0}"

# The first-wear check asks for one launch under the layer that Steam's foveation switch adds.
if rm foveation.once 2>/dev/null; then
    export VK_INSTANCE_LAYERS="VK_LAYER_VALVE_fdm_injection${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS}"
fi

# Steam shows neither output stream. A folder that takes no log is no reason not to play.
if [ -e run-stdout.txt ]; then mv -f run-stdout.txt run-stdout.prev.txt; fi
if touch run-stdout.txt; then exec >run-stdout.txt 2>&1; fi
exec ./wipeout-vr "$@"
