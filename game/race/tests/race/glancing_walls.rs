//! Walls that forgive.

use crate::*;

/// Flies at a wall of the start straight. Gives the share of its speed that the ship has half a second after touching,
/// and the touch's number of particles and its events.
fn speed_kept(walls: Walls, pilot: usize, degrees: f32, throttle: f32) -> (f32, usize, Vec<Event>) {
    let course = course(0, Class::VENOM);
    let mut watched = Watched::started(&course, Solo { walls, pilot, ..time_trial() });
    let controls = Controls { throttle, ..Controls::default() };
    for _ in 0..3 * SECOND {
        watched.tick(controls);
    }
    let (section, mut pose) = on_the_line(&course, course.ring().len() - 12);
    pose.position -= pose.angles.axes().x_axis * 900.0 * degrees.signum();
    pose.angles.yaw += degrees.to_radians();
    watched.place(section, pose, pose.angles.axes().z_axis * 26_000.0);
    for _ in 0..2 * SECOND {
        let before = watched.ship().velocity.length();
        let events = watched.tick(controls);
        if !events.is_empty() {
            let particles = watched.particles().count();
            let slowest = (0..SECOND / 2).fold(f32::MAX, |slowest, _| {
                watched.tick(controls);
                slowest.min(watched.ship().velocity.length())
            });
            return (slowest / before, particles, events);
        }
    }
    panic!("the ship missed the wall");
}

#[test]
fn a_graze_of_five_degrees_keeps_most_of_the_speed() {
    for pilot in [0, 2, 4, 6] {
        for degrees in [5.0, -5.0] {
            let (kept, particles, events) = speed_kept(Walls::Glancing, pilot, degrees, 1.0);
            assert!((0.85..0.97).contains(&kept), "pilot {pilot} kept {kept}");
            assert!(
                matches!(events[..], [Event::Noise { kind: Noise::Scrape, .. }, Event::Knock { force }, Event::Sparks { .. }] if force < 0.3)
            );
            assert!(particles > 0);
            assert!(speed_kept(Walls::Original, pilot, degrees, 1.0).0 < 0.7);
        }
    }
}

#[test]
fn the_steeper_the_hit_the_more_it_costs() {
    let hits =
        [5.0, 15.0, 30.0, 50.0, 90.0].map(|degrees| speed_kept(Walls::Glancing, 0, degrees, 1.0));
    let kept = hits.each_ref().map(|hit| hit.0);
    assert!(kept.is_sorted_by(|a, b| a > b) && kept[4] < 0.15, "{kept:?}");
    assert!(matches!(
        hits[4].2[..],
        [
            Event::Noise { kind: Noise::WallHit, .. },
            Event::Knock { force: 1.0 },
            Event::Sparks { .. }
        ]
    ));
}

/// Aims the ship at the walls from every `stride`th section that has no gap near, at up to a turbo's speed.
fn no_hit_leaves_the_track(stride: usize, random: &mut Random) {
    let mut hits = 0;
    for course in every_course() {
        let track = data().track(course.circuit, course.class).unwrap();
        let jumps: Vec<Vec3> = (track.sections.iter())
            .filter(|section| section.has(assets_layout::Section::JUMP))
            .map(|section| section.centre.as_vec3())
            .collect();
        let race = started(&course, Solo { walls: Walls::Glancing, ..time_trial() });
        for (index, section) in track.sections.iter().enumerate() {
            let at_junction = section.junction.is_some() || section.flags != 0;
            if !at_junction && random.below(stride) != 0 {
                continue;
            }
            let deck = &track.faces[section.left_deck + random.below(2)];
            let position =
                track.corners(deck).iter().sum::<Vec3>() / 4.0 + deck.direction() * 230.0;
            let mut angles =
                Angles::along((track.sections[section.next].centre - section.centre).as_vec3());
            angles.yaw += random.between(-1.6, 1.6) + if random.below(5) == 0 { 3.1 } else { 0.0 };
            let direction = angles.axes().z_axis.reject_from(deck.direction());
            let mut race = race.clone();
            race.place(
                race.first_seat().id,
                index,
                0,
                Pose { position, angles },
                direction * random.between(5000.0, 80_000.0),
            );
            let controls =
                Controls { throttle: 1.0, steer: random.between(-1.0, 1.0), ..Controls::default() };
            for tick in 0..SECOND {
                let events = race.tick(&[controls]);
                hits += events
                    .iter()
                    .filter(|(_, event)| !matches!(event, Event::Sparks { .. }))
                    .count();
                let ship = race.first_seat();
                if jumps.iter().any(|jump| jump.distance(ship.position()) < 14_000.0) {
                    break;
                }
                let here = &track.sections[ship.section];
                let between_walls = [here.left_wall, here.right_wall].iter().all(|&wall| {
                    let wall = &track.faces[wall];
                    (ship.position() - track.corners(wall)[0]).dot(wall.direction()) > 0.0
                });
                let within = between_walls || course.is_over_road(ship.position(), ship.section);
                assert!(
                    within && !ship.in_rescue(),
                    "tick {tick} from section {index} of {}: {:?}",
                    name(&course),
                    ship.section
                );
            }
        }
    }
    assert!(hits > 1000);
}

#[test]
fn no_hit_leaves_the_ship_outside_the_track() {
    no_hit_leaves_the_track(2, &mut Random::Seeded(1));
}

#[test]
#[ignore = "full: thirty hits from every section"]
fn no_hit_from_any_section_leaves_the_ship_outside_the_track() {
    (2..32).for_each(|seed| no_hit_leaves_the_track(1, &mut Random::Seeded(seed)));
}

#[test]
fn throttle_alone_gets_round_a_lap() {
    let mut race =
        started(&course(1, Class::VENOM), Solo { walls: Walls::Glancing, ..time_trial() });
    while race.first_seat().lap() < 2 {
        race.tick(&[Controls { throttle: 1.0, ..Controls::default() }]);
        assert!(race.clock(1.0) < 120.0 && !race.first_seat().in_rescue());
    }
    assert!(
        race.first_seat().lap_times()[0] > 42.0,
        "riding the walls must be slower than steering"
    );
}
