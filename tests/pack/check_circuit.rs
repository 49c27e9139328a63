//! `check` on a circuit file.

use std::fs;

use test_support::{Home, Picture};

use crate::{edit, game, refusal};

/// A square whose sides lie along the grid.
const SQUARE: &str = "name = 'Square'
theme = 'lagoon'
width = 40
start = 1.7
corners = [
    [-500, -500, 10, 200],
    [500, -500, 10, 200],
    [500, 500, 50, 200],
    [-500, 500, 10, 200],
]
features = [
    { kind = 'boost', at = 2.5, side = 'both' },
    { kind = 'jump', at = 3.5, gap = 80, drop = 10 },
    { kind = 'row', over = [1.6, 1.7], prop = 'yacht', side = 'left', every = 20, offset = 0, size = 3 },
    { kind = 'gorge', over = [1.4, 1.9] },
]
[rapier]
scale = 1.5
[phantom]
";
const JUMP: [u8; 3] = [248, 48, 40];
const BOOST: [u8; 3] = [8, 104, 248];

fn home_with_square() -> Home {
    let home = Home::new();
    fs::write(home.folder().join("square.toml"), SQUARE).unwrap();
    home
}

fn report(home: &Home, arguments: &[&str]) -> String {
    let output = game(home, arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The middle of the pixels of about this colour, among these rows and left of the legend.
fn middle_of(map: &Picture, colour: [u8; 3], rows: std::ops::Range<u32>) -> Option<[u32; 2]> {
    let found = map.0.enumerate_pixels().filter(|(x, y, pixel)| {
        let is_alike = (0..3).all(|channel| pixel.0[channel].abs_diff(colour[channel]) <= 8);
        is_alike && rows.contains(y) && *x < 1030
    });
    let [count, x, y] = found.fold([0; 3], |[n, xs, ys], (x, y, _)| [n + 1, xs + x, ys + y]);
    (count > 0).then(|| [x / count, y / count])
}

#[test]
fn a_sound_file_is_measured_and_what_it_does_not_get_is_named() {
    let text = report(&home_with_square(), &["check", "square.toml"]);
    for expected in [
        "Circuit: SQUARE, with 4 corners",
        "Venom class: a lap of 3656 m",
        "Rapier class: a lap of 5484 m",
        "the tightest radius is 200 m",
        "the tightest radius is 300 m",
        "boost pads: 2; pickup pads: 0",
        "warning: line 14: none of these is built",
        "warning: line 19: this counts only in a pack with a class \"phantom\"",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
    assert!(text.ends_with("The circuit can be raced.\n") && !text.contains("GL"));
}

#[test]
fn the_map_has_north_up_and_each_feature_in_its_place() {
    let home = home_with_square();
    report(&home, &["check", "square.toml", "--map", "map.png", "--class", "rapier"]);
    let map = Picture::open(&home.folder().join("map.png"));
    let is_near = |found: Option<[u32; 2]>, [x, y]: [u32; 2]| {
        found.is_some_and(|found| found[0].abs_diff(x) < 30 && found[1].abs_diff(y) < 30)
    };
    // The square's middle is at 550, 464, and its sides are 330 pixels from there.
    assert!(is_near(middle_of(&map, JUMP, 60..870), [530, 134]));
    assert!(is_near(middle_of(&map, BOOST, 60..870), [880, 464]));
    let [boost, jump] = [BOOST, JUMP].map(|colour| middle_of(&map, colour, 900..1130).unwrap());
    assert!(boost[0] < jump[0], "the profile starts at the start line");
}

#[test]
fn a_faulty_road_is_refused_with_its_line_and_still_drawn() {
    let home = home_with_square();
    let check = |map| refusal(game(&home, &["check", "square.toml", "--map", map]));
    assert!(check("square.toml").contains("one that ends in .png"));
    for (from, to, cause) in [
        ("at = 3.5", "at = 1.6", "line 13: the jump at 1.6 is too near the grid"),
        ("50, 200]", "50, 900]", "line 7: corners 2 and 3 need 100 m more room"),
    ] {
        edit(&home.folder().join("square.toml"), from, to);
        assert!(
            check("map.png")
                .starts_with(&format!("wipeout-vr: square.toml cannot be built ({cause}"))
        );
        let map = Picture::open(&home.folder().join("map.png"));
        assert!(middle_of(&map, [16, 16, 32], 60..870).is_some());
        fs::remove_file(home.folder().join("map.png")).unwrap();
    }
}

#[test]
fn a_circuit_among_a_leagues_descriptions_has_that_leagues_themes_and_classes() {
    let home = Home::new();
    let folder = home.folder();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    let at = |name| folder.join("mine/descriptions").join(name);
    fs::rename(at("themes/lagoon.toml"), at("themes/mine.toml")).unwrap();
    edit(&at("league.toml"), "\ntunes", "\nclasses = [{ id = 'phantom' }]\ntunes");
    for path in [at("circuits/square.toml"), at("square.toml")] {
        fs::write(path, SQUARE.replace("lagoon", "mine")).unwrap();
    }
    let text = report(&home, &["check", "mine/descriptions/circuits/square.toml"]);
    assert!(text.contains("Phantom class") && !text.contains("Venom"), "{text}");
    assert!(
        refusal(game(&home, &["check", "mine/descriptions/square.toml"]))
            .contains("none of the built-in")
    );
}
