//! Zink on Turnip without a GPU: Mesa's no-op DRM shim poses as the Steam Frame's Adreno 750. Every shader is compiled
//! and every command stream is built, but nothing is drawn and nothing is timed.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{root, run};

const PACKAGES: [&str; 4] = ["mesa-drm-shim", "mesa-vulkan-drivers", "libegl1", "libegl-mesa0"];

/// One Debian suite's Mesa, unpacked into the user's cache.
pub struct Driver {
    pub version: String,
    root: PathBuf,
}

impl Driver {
    /// Fetches the suite's Mesa, unless it is in the cache.
    pub fn unpack(suite: &str) -> Result<Self> {
        let folder = crate::build::cache().join("turnip").join(suite);
        let list = folder.join("packages.txt");
        if !list.exists() {
            run(Command::new(root().join("tools/rig/unpack.sh"))
                .arg(&folder)
                .arg(suite)
                .args(PACKAGES))?;
        }
        let packages = std::fs::read_to_string(&list)?;
        let version = packages
            .lines()
            .find_map(|name| name.strip_prefix("mesa-drm-shim_")?.split('-').next());
        Ok(Self {
            version: version.context("Mesa was not unpacked")?.into(),
            root: folder.join("root"),
        })
    }

    /// Runs `program` on the driver, which writes its passes to `trace` and its shaders to `log`.
    pub fn command(&self, program: &Path, trace: &Path, log: &Path) -> Command {
        let libraries = self.root.join("usr/lib/x86_64-linux-gnu");
        let share = self.root.join("usr/share");
        // Mesa needs a newer C library than the machine's, so the program starts through that library's loader.
        let mut command = Command::new(libraries.join("ld-linux-x86-64.so.2"));
        command.arg("--library-path").arg(&libraries);
        command.arg("--preload").arg(libraries.join("libfreedreno_noop_drm_shim.so")).arg(program);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "GALLIUM_DRIVER", "LIBGL_ALWAYS_SOFTWARE"] {
            command.env_remove(name);
        }
        command.envs([
            ("DRIRC_CONFIGDIR", share.join("drirc.d")),
            ("VK_DRIVER_FILES", share.join("vulkan/icd.d/freedreno_icd.json")),
            ("__EGL_VENDOR_LIBRARY_FILENAMES", share.join("glvnd/egl_vendor.d/50_mesa.json")),
            ("MESA_GPU_TRACEFILE", trace.into()),
            ("MESA_LOG_FILE", log.into()),
        ]);
        command.envs([
            ("FD_GPU_ID", "750"),
            ("MESA_LOADER_DRIVER_OVERRIDE", "zink"),
            ("VK_LOADER_LAYERS_DISABLE", "~implicit~"),
            // As the Frame's session is reported to set them.
            ("MESA_GL_VERSION_OVERRIDE", "4.3"),
            ("MESA_GLSL_VERSION_OVERRIDE", "430"),
            // Turnip chooses tiles by the samples that the GPU counted, and this one counts none.
            ("TU_AUTOTUNE_ALGO", "prefer_gmem"),
            ("MESA_GPU_TRACES", "print"),
            // Every shader is compiled, and one at a time, so that their listings do not mix.
            ("IR3_SHADER_DEBUG", "fs"),
            ("MESA_SHADER_CACHE_DISABLE", "true"),
            ("ZINK_DEBUG", "nobgc"),
        ]);
        command
    }
}
