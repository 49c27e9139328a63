//! However a ship leaves the road, it races again within ten seconds.

use crate::*;

fn throw(race: &mut Race, id: ShipId, section: usize, random: &mut Random) {
    let reach = [1500.0, 4000.0, 12_000.0, 60_000.0][random.below(4)];
    let mut vector = |size: f32| Vec3::from_array([(); 3].map(|()| random.between(-size, size)));
    let position = race.course().centre(section) + vector(reach);
    let Vec3 { x: pitch, y: yaw, z: roll } = vector(1.0) * Vec3::new(1.0, 3.1, 1.0);
    race.place(
        id,
        section,
        0,
        Pose { position, angles: Angles { pitch, yaw, roll } },
        vector(30_000.0),
    );
}

fn is_racing(race: &Race, id: ShipId) -> bool {
    let ship = race.ship(id);
    !ship.in_rescue() && !ship.airborne && race.course().is_over_road(ship.position(), ship.section)
}

/// Throws the player off at every `stride`th section, branches included. Gives the number of rescues.
fn throw_player_off(course: &Arc<Course>, stride: usize, random: &mut Random) -> usize {
    let sections = data().track(course.circuit, course.class).unwrap().sections.len();
    let mut rescues = 0;
    for section in (random.below(stride)..sections).step_by(stride) {
        let walls = [Walls::Original, Walls::Glancing][random.below(2)];
        let mut watched =
            Watched::started(course, Solo { pilot: random.below(SHIPS), walls, ..time_trial() });
        watched.coast(random.below(25 * SECOND));
        let id = watched.ship().id;
        let place = format!("section {section} of {}", name(course));
        throw(&mut watched.race, id, section, random);
        watched.viewer.camera.follow_placement(&watched.race);

        let mut ticks_off = 0;
        let mut rescued = false;
        for _ in 0..20 * SECOND {
            watched.fly();
            ticks_off = if is_racing(&watched.race, id) { 0 } else { ticks_off + 1 };
            assert!(ticks_off < 10 * SECOND, "lost from {place}");
            if rescued && !watched.ship().in_rescue() {
                rescues += 1;
                assert_flies_on(&mut watched, &place);
                break;
            }
            rescued = watched.ship().in_rescue();
        }
    }
    rescues
}

/// A rescue never leads to another, not even before a jump.
fn assert_flies_on(watched: &mut Watched, place: &str) {
    assert!(is_racing(&watched.race, watched.ship().id), "set down off the road, from {place}");
    assert_eq!(watched.viewer.camera.mode(), CameraMode::Cockpit);
    for _ in 0..10 * SECOND {
        watched.fly();
        assert!(!watched.ship().in_rescue(), "rescued twice from {place}");
    }
    assert!(watched.ship().speed() > 5000.0, "stuck after {place}");
}

#[test]
fn a_player_thrown_off_anywhere_races_again() {
    let mut random = Random::Seeded(1);
    for course in every_course() {
        assert!(throw_player_off(&course, 5, &mut random) > 10);
    }
}

#[test]
#[ignore = "full: every section of every track, five times"]
fn a_player_thrown_off_at_every_section_races_again() {
    let mut random = Random::Seeded(2);
    for course in every_course().flat_map(|course| std::iter::repeat_n(course, 5)) {
        assert!(throw_player_off(&course, 1, &mut random) > 50);
    }
}

#[test]
fn opponents_thrown_off_race_again() {
    let mut random = Random::Seeded(3);
    for course in every_course() {
        let mut race = started(&course, Solo::default());
        for _ in 0..5 {
            for pilot in 1..SHIPS {
                let id = id_of(&race, pilot);
                throw(&mut race, id, course.ring()[random.below(course.ring().len())], &mut random);
            }
            let mut back = [false; SHIPS];
            for _ in 0..10 * SECOND {
                coast(&mut race, 1);
                back = std::array::from_fn(|pilot| {
                    back[pilot] || is_racing(&race, id_of(&race, pilot))
                });
            }
            assert_eq!(back, [true; SHIPS], "on {}", name(&course));
        }
    }
}

#[test]
fn a_ship_parked_anywhere_on_the_road_is_left_alone() {
    for course in [course(5, Class::RAPIER), course(4, Class::RAPIER)] {
        let track = data().track(course.circuit, course.class).unwrap();
        let race = started(&course, time_trial());
        for (index, section) in track.sections.iter().enumerate() {
            let deck = &track.faces[section.left_deck + index % 2];
            let position =
                track.corners(deck).iter().sum::<Vec3>() / 4.0 + deck.direction() * 230.0;
            let angles =
                Angles::along((track.sections[section.next].centre - section.centre).as_vec3());
            let mut race = race.clone();
            race.place(race.first_seat().id, index, 0, Pose { position, angles }, Vec3::ZERO);
            coast(&mut race, 4 * SECOND + SECOND / 2);
            assert!(
                !race.first_seat().in_rescue() || section.has(assets_layout::Section::JUMP),
                "section {index}"
            );
        }
    }
}

#[test]
fn the_droid_comes_at_once_even_on_a_track_without_jumps() {
    let mut watched = Watched::started(&course(1, Class::VENOM), time_trial());
    watched.coast(25 * SECOND);
    assert_eq!(watched.viewer.droids()[0].pose(1.0), None);
    let (section, mut pose) = on_the_line(watched.race.course(), 50);
    pose.position.x += 20_000.0;
    watched.place(section, pose, Vec3::ZERO);
    watched.coast(SECOND);
    let grip = watched.viewer.droids()[0].pose(1.0).unwrap().position - watched.ship().position();
    assert!(grip.distance(Vec3::NEG_Y * 350.0) < 1.0);
    assert_eq!(watched.viewer.camera.mode(), CameraMode::Rescue);
}
