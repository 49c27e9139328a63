//! The display's rate changes nothing but when the race is looked at.

use crate::*;

const RATES: [usize; 4] = [72, 90, 120, 144];
/// Every one of those rates has a frame that begins on each sixth of a second.
const CHANGES_PER_SECOND: usize = 6;

#[test]
fn the_same_inputs_give_the_same_lap_at_every_rate() {
    let course = course(1, Class::VENOM);
    let races = RATES.map(|rate| {
        let mut live = LiveRace::new(course.clone(), Solo { seed: 5, ..Solo::default() });
        for _ in 0..80 * CHANGES_PER_SECOND {
            let mut controls = pad_pilot(live.race(), live.ship().id);
            for _ in 0..rate / CHANGES_PER_SECOND {
                live.advance(1.0 / rate as f64, &controls);
                controls.fire = false;
            }
        }
        live
    });
    assert!(!races[0].race().first_seat().lap_times().is_empty());
    for (live, rate) in races.iter().zip(RATES) {
        assert!(live.race() == races[0].race(), "at {rate} Hz");
        assert_eq!(live.replay(), races[0].replay(), "at {rate} Hz");
    }
}

#[test]
fn drawn_motion_is_even_at_every_rate() {
    let course = course(1, Class::VENOM);
    for rate in RATES {
        let setup = Solo { control: Control::Autopilot, view: View::Chase, ..time_trial() };
        let mut live = LiveRace::new(course.clone(), setup);
        let (ship, camera): (Vec<Vec3>, Vec<Vec3>) = (1..=30 * rate)
            .map(|frame| {
                live.advance(1.0 / rate as f64, &Controls::default());
                let race = live.race();
                let blend = live.blend();
                assert!((race.clock(blend) - frame as f64 / rate as f64).abs() < 1e-5);
                (
                    race.first_seat().pose(blend).position,
                    live.viewer().camera.pose(blend, 0.0).position,
                )
            })
            .collect();
        for path in [ship, camera] {
            for three in path[15 * rate..].windows(3) {
                let [first, second] = [0, 1].map(|at| three[at].distance(three[at + 1]));
                assert!(
                    (second / first - 1.0).abs() < 0.03,
                    "{first} and then {second} at {rate} Hz"
                );
            }
        }
    }
}

#[test]
fn a_press_between_ticks_is_seen_once() {
    let mut live = LiveRace::new(course(1, Class::VENOM), time_trial());
    play(&mut live, 120.0, |live| live.race().clock(1.0) > 5.0);
    live.advance(0.001, &Controls::default());
    let clock = live.race().clock(1.0);
    live.change_view();
    live.advance(0.001, &Controls::default());
    assert_eq!((live.race().clock(1.0), live.viewer().camera.mode()), (clock, CameraMode::Cockpit));
    live.advance(2.0 * TICK_SECONDS, &Controls::default());
    assert_eq!(live.viewer().camera.mode(), CameraMode::Chase);

    live.change_view();
    live.advance(2.0 * TICK_SECONDS, &Controls::default());
    assert_eq!(live.viewer().camera.mode(), CameraMode::Cockpit);
}

#[test]
fn the_camera_never_blends_across_a_cut() {
    let mut watched = Watched::on_grid(
        &course(0, Class::VENOM),
        Solo { control: Control::Demonstration, seed: 3, ..Solo::default() },
    );
    let mut cuts = 0;
    let mut modes = Vec::new();
    for _ in 0..60 * SECOND {
        watched.coast(1);
        let camera = &watched.viewer.camera;
        let jump = camera.pose(0.0, 0.0).position.distance(camera.pose(1.0, 0.0).position);
        assert!(jump <= if camera.cuts() == cuts { 500.0 } else { 0.0 }, "it moved by {jump}");
        cuts = camera.cuts();
        modes.push(camera.mode());
    }
    assert_eq!(cuts, 12);
    assert!(modes.contains(&CameraMode::Orbit) && modes.contains(&CameraMode::Trackside));
}
