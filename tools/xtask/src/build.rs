//! Builds the self-contained binary.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::arch::Arch;
use crate::{output, root, run};

/// Tells the build script which commit to name.
const COMMIT_VARIABLE: &str = "WIPEOUT_VR_COMMIT";

/// Sets up the toolchain, builds in `folder` and returns the binary's path.
pub fn binary(arch: Arch, folder: &Path) -> anyhow::Result<PathBuf> {
    let cache = cache();
    let prepare =
        |step: &str| run(Command::new(root().join("tools/xtask/prepare.sh")).arg(step).arg(&cache));
    prepare(&arch.name())?;

    let mut cargo = Command::new("cargo");
    // The OpenXR loader would otherwise look for runtimes under the build folder.
    let mut toolchain = String::from("set(CMAKE_INSTALL_SYSCONFDIR /etc CACHE PATH \"\")\n");
    // No frame spends its time in SDL or the loader, and a package has a limit.
    toolchain += "add_compile_options(-Os)\n";
    if arch == Arch::Arm64 {
        if !has_standard_library(arch)? {
            prepare("arm64-rust")?;
            cargo = Command::new(cache.join("rust/bin/cargo"));
            cargo.env("RUSTC", cache.join("rust/bin/rustc"));
        }
        let sysroot = cache.join("sysroot");
        let libraries = ["usr/lib/aarch64-linux-gnu/pkgconfig", "usr/share/pkgconfig"];
        cargo
            .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
            .env("PKG_CONFIG_SYSROOT_DIR", &sysroot)
            // x11-dl builds in the folder where it will look for libGL, which must be the device's.
            .env("PKG_CONFIG_FDO_SYSROOT_RULES", "1")
            .env("PKG_CONFIG_LIBDIR", env::join_paths(libraries.map(|path| sysroot.join(path)))?);
        // Without the last line the build succeeds, but SDL has no PulseAudio.
        toolchain += &format!(
            "set(CMAKE_SYSTEM_NAME Linux)\n\
             set(CMAKE_SYSTEM_PROCESSOR aarch64)\n\
             set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)\n\
             set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)\n\
             set(CMAKE_SYSROOT [[{}]])\n\
             set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)\n",
            sysroot.display()
        );
    }
    let mut rust_flags = Vec::new();
    for (path, name) in builder_paths() {
        rust_flags.push(format!("--remap-path-prefix={}={name}", path.display()));
        toolchain +=
            &format!("add_compile_options([[-ffile-prefix-map={}={name}]])\n", path.display());
    }
    let toolchain_file = folder.join("toolchain.cmake");
    fs::create_dir_all(folder)?;
    fs::write(&toolchain_file, toolchain)?;

    // A package also holds scripts and pages, so it names the very commit even if the binary's sources are older.
    if env::var_os(COMMIT_VARIABLE).is_none()
        && let Some(commit) = head_commit()
    {
        cargo.env(COMMIT_VARIABLE, commit);
    }
    run(cargo
        .current_dir(root())
        .env("CMAKE_TOOLCHAIN_FILE", toolchain_file)
        .env("CARGO_ENCODED_RUSTFLAGS", rust_flags.join("\x1f"))
        .args([
            "build",
            "--release",
            "--locked",
            "--features",
            "self-contained",
            "--target",
            arch.triple(),
        ])
        .arg("--target-dir")
        .arg(folder))?;
    Ok(folder.join(arch.triple()).join("release/wipeout-vr"))
}

/// The builder's folders and what the binary calls them. A later one wins where two match.
pub fn builder_paths() -> Vec<(PathBuf, &'static str)> {
    let home = env::home_dir().unwrap_or_default();
    let cargo_home = env::var_os("CARGO_HOME").map_or_else(|| home.join(".cargo"), PathBuf::from);
    let paths =
        [(home, "home"), (cache(), "cache"), (cargo_home, "cargo"), (root().into(), "wipeout-vr")];
    paths.into_iter().filter(|(path, _)| path.parent().is_some()).collect()
}

/// Where the cross toolchain and the drivers are kept between runs.
pub fn cache() -> PathBuf {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    caches.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache")).join("wipeout-vr")
}

fn head_commit() -> Option<String> {
    let commit =
        output(Command::new("git").current_dir(root()).args(["rev-parse", "--short=12", "HEAD"]))
            .ok()?;
    Some(commit.trim().to_owned())
}

fn has_standard_library(arch: Arch) -> anyhow::Result<bool> {
    let folder = output(Command::new("rustc").args([
        "--print",
        "target-libdir",
        "--target",
        arch.triple(),
    ]))?;
    Ok(Path::new(folder.trim()).is_dir())
}
