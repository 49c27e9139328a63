//! The architecture's rules on which crate may depend on which.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;
use test_support::checkout;
use test_support::making::tool;

/// The bindings to GL, SDL and OpenXR.
const PLATFORM_CRATES: [&str; 6] =
    ["glow", "khronos-egl", "openxr", "openxr-sys", "sdl2", "sdl2-sys"];

#[test]
fn nothing_under_vr_knows_wipeout() {
    let metadata = Metadata::read();
    let is_wipeout = |to: &Package| to.is_under("game") || to.is_under("assets-layout");
    assert!(metadata.route(metadata.program(), is_wipeout).is_some());
    for from in metadata.packages_under("vr") {
        assert_eq!(metadata.route(from, is_wipeout), None);
    }
}

#[test]
fn the_game_has_no_gl_sdl_or_openxr() {
    let metadata = Metadata::read();
    for name in PLATFORM_CRATES {
        let is_binding = |to: &Package| to.name == name;
        let in_use = metadata.route(metadata.program(), is_binding);
        assert!(in_use.is_some(), "the program no longer uses {name}; list what replaced it");
        for from in metadata.packages_under("game") {
            assert_eq!(metadata.route(from, is_binding), None);
        }
    }
}

/// The parts of `cargo metadata` that matter here.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    pkg: String,
    dep_kinds: Vec<DependencyKind>,
}

#[derive(Deserialize)]
struct DependencyKind {
    kind: Option<String>,
}

impl Package {
    fn is_under(&self, folder: &str) -> bool {
        self.manifest_path.starts_with(checkout().join(folder))
    }
}

impl Dependency {
    fn is_for_tests_only(&self) -> bool {
        self.dep_kinds.iter().all(|usage| usage.kind.as_deref() == Some("dev"))
    }
}

impl Metadata {
    fn read() -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(checkout());
        // Other platforms' crates would have to be downloaded.
        cargo.args(["metadata", "--filter-platform=host-tuple", "--format-version=1"]);
        cargo.arg("--all-features");
        serde_json::from_slice(&tool(&mut cargo)).unwrap()
    }

    fn package(&self, id: &str) -> &Package {
        self.packages.iter().find(|package| package.id == id).unwrap()
    }

    fn program(&self) -> &Package {
        self.package(&self.resolve.root)
    }

    fn packages_under(&self, folder: &str) -> Vec<&Package> {
        let found: Vec<_> =
            self.packages.iter().filter(|package| package.is_under(folder)).collect();
        assert!(!found.is_empty(), "there is no crate under {folder}/");
        found
    }

    /// A shortest chain of dependencies from one crate to any that `is_goal` accepts, as `a -> b -> c`.
    /// What only tests depend on does not count, because all of them share one support crate.
    fn route(&self, from: &Package, is_goal: impl Fn(&Package) -> bool) -> Option<String> {
        let dependencies: BTreeMap<_, _> =
            self.resolve.nodes.iter().map(|node| (&node.id, &node.deps)).collect();
        let mut seen = BTreeSet::from([&from.id]);
        let mut pending = VecDeque::from([(from, from.name.clone())]);
        while let Some((package, route)) = pending.pop_front() {
            if is_goal(package) {
                return Some(route);
            }
            for dependency in dependencies[&package.id] {
                if !dependency.is_for_tests_only() && seen.insert(&dependency.pkg) {
                    let next = self.package(&dependency.pkg);
                    pending.push_back((next, format!("{route} -> {}", next.name)));
                }
            }
        }
        None
    }
}
