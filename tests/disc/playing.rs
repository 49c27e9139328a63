//! Imported data, the film and the offer of a dropped image, in the running game.

use std::fs;
use std::process::Command;

use film::{DiscDecoder, Piece};
use test_support::making::*;
use test_support::wait_until;
use test_support::{Display, Home, Running};

/// The game in a window, on whatever data the home has, at ten frames to the game's second.
fn flat(home: &Home, display: &Display, frames: u32, dump_frame: u32) -> Command {
    let mut command = home.command();
    command
        .env("DISPLAY", &display.name)
        .env("SDL_VIDEODRIVER", "x11")
        .env("WIPEOUT_VR_DUMP_FRAME", dump_frame.to_string());
    command.args(["--flat", "--rate", "10", "--frames", &frames.to_string()]);
    command
}

fn scene_at(home: &Home, display: &Display, frame: u32) -> String {
    Home::run(&mut flat(home, display, frame, frame));
    home.dump().state.split_once("scene=").unwrap().1.split(' ').next().unwrap().into()
}

fn home_with_an_image() -> Home {
    let home = Home::new();
    multi_file(
        &home.folder(),
        "My disc",
        &Disc::new("", "unused", Vec::new()).raw(),
        &Tune::three(),
    );
    home
}

/// Presses `keys` on the offer page, and quits once `is_over` holds.
fn answer_offer(
    home: Home,
    display: &Display,
    keys: &[&str],
    is_over: impl Fn(&Running) -> bool,
) -> Running {
    // By this frame the page takes presses.
    let command = flat(&home, display, u32::MAX, 15);
    let mut game = Running::start(home, command, "");
    wait_until(|| game.log().contains("dumped"));
    game.home.dump().picture("vr-panel.bmp").keep("disc-offer");
    let focus = ["search", "--name", "wip", "windowfocus", "--sync", "key"];
    tool(Command::new("xdotool").env("DISPLAY", &display.name).args(focus).args(keys));
    wait_until(|| is_over(&game));
    game.signal("INT");
    wait_until(|| game.exit_status().is_some());
    game
}

#[test]
fn a_dropped_image_that_is_accepted_is_played_at_once_and_not_offered_again() {
    let display = Display::start();
    let game = answer_offer(home_with_an_image(), &display, &["Return"], |game| {
        game.log().contains("data: retail")
    });
    assert!(game.file("wipeout/music/track03.qoa").exists());
    assert_eq!(scene_at(&game.home, &display, 3), "title");
}

#[test]
fn a_dropped_7z_of_a_pack_is_offered_and_then_played() {
    let home = Home::new();
    let display = Display::start();
    let pack = tempfile::tempdir().unwrap();
    write_files(pack.path(), &disc_data());
    fs::write(pack.path().join("pack.toml"), "id = 'friend'").unwrap();
    seven_zip(pack.path(), &home.folder().join("gift.7z"));
    let game =
        answer_offer(home, &display, &["Return"], |game| game.log().contains("data: friend"));
    assert!(game.file("packs/friend/wipeout/pack.toml").exists() && !game.file("wipeout").exists());
}

#[test]
fn a_declined_image_is_not_offered_again_but_another_is() {
    let display = Display::start();
    let game = answer_offer(home_with_an_image(), &display, &["Down", "Return"], |game| {
        game.file("offered-discs.txt").exists()
    });
    assert!(!game.file("wipeout").exists());
    assert_eq!(scene_at(&game.home, &display, 3), "title");
    fs::write(game.file("another.chd"), "").unwrap();
    assert_eq!(scene_at(&game.home, &display, 3), "menu");
}

#[test]
fn the_discs_film_plays_at_start_up_and_then_gives_way_to_the_title() {
    let home = Home::new();
    let display = Display::start();
    // One picture, over and over for eight seconds.
    let film = stream::film(2, 0x01, 1).repeat(400);
    let Some(Ok(Piece::Picture(_, picture))) = DiscDecoder::new(&film[..]).next() else {
        panic!("no picture")
    };
    write_files(&home.folder().join("wipeout"), &disc_data());
    fs::write(home.folder().join("wipeout/intro.str"), &film).unwrap();
    assert_eq!(scene_at(&home, &display, 12), "film");

    let shown = home.dump().picture("vr-panel.bmp");
    shown.keep("disc-film");
    let scale = (shown.0.width() as f32 / picture.width as f32)
        .min(shown.0.height() as f32 / picture.height as f32);
    let place = |texel: u32, side: u32, screen: u32| {
        (screen as f32 / 2.0 + (texel as f32 + 0.5 - side as f32 / 2.0) * scale) as u32
    };
    let agrees = |(at, texel): &(u32, &[u8])| {
        let x = place(at % picture.width, picture.width, shown.0.width());
        let y = place(at / picture.width, picture.height, shown.0.height());
        shown.0.get_pixel(x, y).0.iter().zip(*texel).all(|(a, b)| a.abs_diff(*b) <= 8)
    };
    let agreeing = (0..).zip(picture.rgba.chunks(4)).filter(agrees).count();
    assert!(agreeing * 10 >= picture.rgba.len() / 4 * 9, "only {agreeing} texels are in place");

    fs::write(home.folder().join("wipeout/intro.str"), &film[..30 * SECTOR_BYTES]).unwrap();
    assert_eq!(scene_at(&home, &display, 20), "title");
}

#[test]
fn a_partial_data_folder_is_named_and_the_built_in_pack_plays() {
    let home = Home::new();
    let display = Display::start();
    let mut files = disc_data();
    files.remove("common/allsh.prm");
    write_files(&home.folder().join("wipeout"), &files);
    let log = Home::run(&mut flat(&home, &display, 3, 3));
    assert!(
        log.contains("Playing the built-in pack")
            && log.contains("wipeout/common/allsh.prm is missing"),
        "{log}"
    );
    home.dump().picture("vr-panel.bmp").keep("disc-partial");
}

#[test]
fn a_disc_that_cannot_be_imported_is_explained_in_the_game_once() {
    let home = Home::new();
    let display = Display::start();
    fs::write(home.folder().join("wipEout.rar"), "Rar!").unwrap();
    let [first, second] = [(); 2].map(|()| {
        let log = Home::run(&mut flat(&home, &display, 8, 8));
        (log.contains("wipEout.rar is a RAR archive"), home.dump().picture("vr-panel.bmp"))
    });
    first.1.keep("disc-explained");
    assert!(first.0 && !second.0);
    assert!(first.1.0 != second.1.0, "no notice was shown");
}

#[test]
fn the_players_own_tune_is_heard_and_a_faulty_one_is_logged() {
    const LEVEL: f32 = 0.5;
    let home = Home::new();
    let display = Display::start();
    write_files(&home.folder().join("wipeout"), &disc_data());
    write_files(&home.folder(), &Files::from([("music/a/faulty.mp3".into(), vec![1; 100])]));
    let steady = format!("aevalsrc={LEVEL}|-{LEVEL}:s=48000:d=5");
    let tune = home.folder().join("music/mine.flac");
    tool(Command::new("ffmpeg").args(["-f", "lavfi", "-i", &steady]).arg(tune));
    let speakers = home.folder().join("speakers");
    let mut command = flat(&home, &display, u32::MAX, 1);
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", &speakers);
    let game = Running::start(home, command, "");
    wait_until(|| game.log().contains("music: 1 tunes"));
    assert!(game.log().contains("music/a/faulty.mp3 is damaged"), "{}", game.log());
    wait_until(|| {
        let heard = fs::read(&speakers).unwrap();
        let samples: Vec<_> =
            heard.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let is_the_tune = |frame: &&[f32]| frame[0] > 0.1 * LEVEL && frame[1] < -0.1 * LEVEL;
        samples.chunks_exact(2).filter(is_the_tune).count() > 4410
    });
}
