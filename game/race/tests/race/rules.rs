//! Grids, laps, places and weapons, where no trace reaches.

use crate::*;

fn pilots_by_place(race: &Race) -> Vec<usize> {
    race.standings().iter().map(|&id| race.ship(id).pilot).collect()
}

fn every_ship_finishes(seeds: std::ops::Range<u64>) {
    let mut warnings = 0;
    let mut explosions = 0;
    for course in every_course() {
        for seed in seeds.clone() {
            let pilot = (seed as usize + course.circuit) % SHIPS;
            let mut race = on_grid(&course, Solo { seed, pilot, ..Solo::default() });
            while race.ships().iter().any(|ship| ship.race_time().is_none()) {
                assert!(race.clock(1.0) < 420.0, "{} with seed {seed} does not end", name(&course));
                for event in fly(&mut race) {
                    warnings += usize::from(matches!(event, Event::Warning(_)));
                    explosions += usize::from(matches!(event, Event::Hit { .. }));
                }
            }
            for ship in race.ships() {
                assert!(
                    ship.lap_times().iter().all(|&lap| lap > 25.0),
                    "{} has {:?}",
                    name(&course),
                    ship.lap_times()
                );
            }
        }
    }
    assert!(warnings > 0 && explosions > 0);
}

#[test]
fn every_ship_finishes_three_laps_on_every_track() {
    every_ship_finishes(0..3);
}

#[test]
#[ignore = "full: twenty more seeds on each track"]
fn every_ship_finishes_three_laps_with_many_seeds() {
    every_ship_finishes(3..23);
}

#[test]
fn the_pad_pilot_laps_every_track_without_touching_a_wall() {
    for course in every_course() {
        for pilot in [0, 2, 4, 6] {
            let mut race = on_grid(&course, Solo { pilot, ..time_trial() });
            while race.first_seat().lap() < 2 {
                let hit = fly(&mut race)
                    .iter()
                    .any(|event| matches!(event, Event::Noise { kind: Noise::WallHit, .. }));
                assert!(
                    !hit && !race.first_seat().in_rescue() && race.clock(1.0) < 100.0,
                    "pilot {pilot} on {}",
                    name(&course)
                );
            }
        }
    }
}

#[test]
fn a_championship_grid_follows_the_table_but_for_two_shuffles() {
    let course = course(1, Class::VENOM);
    let mut grids = std::collections::BTreeSet::new();
    for seed in 0..200 {
        let grid = Grid::Table([7, 6, 5, 4, 3, 2, 1, 0]);
        let mut order =
            pilots_by_place(&on_grid(&course, Solo { grid, seed, pilot: 5, ..Solo::default() }));
        grids.insert(order.clone());
        order[..2].sort_unstable();
        order[3..6].sort_unstable();
        assert_eq!(order, [6, 7, 4, 1, 2, 3, 0, 5]);
    }
    assert_eq!(grids.len(), 2 * 6);
}

#[test]
fn places_are_those_at_the_line_whatever_happens_after_it() {
    let mut race = started(&course(1, Class::VENOM), Solo::default());
    let lap = race.course().ring().len();
    for (pilot, sections_to_go) in [(3, 2), (6, 4)] {
        place_on_the_line(&mut race, pilot, lap - sections_to_go, 2, 0.0);
    }
    while race.ship_of(6).unwrap().race_time().is_none() {
        coast(&mut race, 1);
    }
    place_on_the_line(&mut race, 0, lap - 1, 2, 90_000.0);
    while race.first_seat().is_competing() {
        coast(&mut race, 1);
    }
    assert_eq!(pilots_by_place(&race)[..3], [3, 6, 0]);
    coast(&mut race, 20 * SECOND);
    assert_eq!((race.first_seat().place, race.first_seat().is_automatic()), (3, true));
}

#[test]
fn lap_times_are_finer_than_a_tick() {
    let course = course(1, Class::VENOM);
    let crossing = |head_start: f32| {
        let mut race = started(&course, time_trial());
        let (section, mut pose) = on_the_line(&course, course.ring().len() - 1);
        let forward = pose.angles.axes().z_axis;
        pose.position += forward * head_start;
        race.place(race.first_seat().id, section, -1, pose, forward * 20_000.0);
        coast(&mut race, SECOND / 2);
        race.first_seat().lap_time(race.clock(1.0)).unwrap()
    };
    let gained = crossing(20.0) - crossing(0.0);
    let expected = 20.0 / (20_000.0 * UNITS_PER_SECOND_PER_SPEED);
    assert!((gained / expected - 1.0).abs() < 0.1, "{gained} s for {expected} s");
}

#[test]
fn a_rescue_across_the_line_neither_loses_nor_gains_a_lap() {
    let course = course(1, Class::VENOM);
    let mut race = started(&course, time_trial());
    let (section, mut pose) = on_the_line(&course, 0);
    pose.position.y += 20_000.0;
    race.place(race.first_seat().id, section, 1, pose, Vec3::ZERO);
    coast(&mut race, 4 * SECOND);
    assert_eq!(
        (race.first_seat().lap(), course.sections_from_line(race.first_seat().section)),
        (1, course.ring().len() - 1)
    );
    for _ in 0..5 * SECOND {
        assert!(!fly(&mut race).iter().any(|event| matches!(event, Event::Lap { .. })));
    }
    assert_eq!(race.first_seat().lap(), 2);
}

#[test]
fn a_boost_pad_is_announced_once() {
    let mut race = started(&course(1, Class::VENOM), time_trial());
    let (section, mut pose) = on_the_line(race.course(), race.course().sections_from_line(43));
    pose.position = pose.point(Vec3::NEG_X * 800.0);
    race.place(race.first_seat().id, section, 0, pose, pose.angles.axes().z_axis * 15_000.0);
    assert_eq!(coast(&mut race, SECOND / 2), [Event::Boosted]);
}

#[test]
fn a_missile_locks_on_across_a_fork() {
    let course = course(3, Class::VENOM);
    let mut race = started(&course, Solo::default());
    let on_branch = 341;
    let fork = course.sections_from_line(273);
    for (sections_before, target) in [(3, Some(id_of(&race, 4))), (12, None)] {
        place_on_the_line(&mut race, 0, fork - sections_before, 0, 0.0);
        race.place(
            id_of(&race, 4),
            on_branch,
            0,
            Pose { position: course.centre(on_branch), ..Pose::default() },
            Vec3::ZERO,
        );
        race.give(race.first_seat().id, Some(Weapon::Missile));
        coast(&mut race, 1);
        assert_eq!(race.first_seat().target(), target);
    }
}

#[test]
fn a_rocket_bursts_on_a_wall_and_its_smoke_clears() {
    let mut watched = Watched::started(&course(1, Class::VENOM), time_trial());
    let (section, mut pose) = on_the_line(watched.race.course(), 3);
    pose.angles.yaw += 1.2;
    watched.place(section, pose, Vec3::ZERO);
    watched.race.give(watched.ship().id, Some(Weapon::Rocket));
    watched.tick(Controls { fire: true, ..Controls::default() });
    assert_eq!(watched.race.weapons(1.0).count(), 1);
    let events = watched.coast(SECOND / 2);
    assert!(matches!(events[..], [Event::Missed { .. }]), "{events:?}");
    assert_eq!(watched.race.weapons(1.0).count(), 0);
    assert_eq!(
        watched.particles().filter(|particle| particle.kind == ParticleKind::WhiteFire).count(),
        32
    );
    watched.coast(SECOND);
    assert_eq!(watched.particles().count(), 0);
}

#[test]
fn five_mines_drop_a_tenth_of_a_second_apart() {
    let mut race = started(&course(1, Class::VENOM), time_trial());
    race.give(race.first_seat().id, Some(Weapon::Mines));
    let firing = Controls { fire: true, ..Controls::default() };
    let drops = (1..1000)
        .filter(|_| happenings(race.tick_for(0.001, &[firing])).contains(&Event::MineDropped));
    let hundredths_and_rest: Vec<_> =
        drops.map(|milliseconds| (milliseconds / 10, milliseconds % 10 <= 1)).collect();
    assert_eq!(hundredths_and_rest, [10, 20, 30, 40, 50].map(|hundredths| (hundredths, true)));
}

#[test]
fn a_full_track_still_takes_new_weapons() {
    let mut race = started(&course(1, Class::VENOM), time_trial());
    place_on_the_line(&mut race, 0, 30, 0, 0.0);
    for weapon in [Weapon::Mines; 40].into_iter().chain([Weapon::Missile]) {
        coast(&mut race, SECOND / 8);
        race.give(race.first_seat().id, Some(weapon));
        race.tick(&[Controls { fire: true, ..Controls::default() }]);
    }
    assert!(race.weapons(1.0).any(|(weapon, _)| weapon == Weapon::Missile));
}

#[test]
fn one_jolt_in_ten_costs_a_quarter_of_the_thrust() {
    let course = course(1, Class::VENOM);
    let mut jolts = 0;
    let mut losses = 0;
    for seed in 0..40 {
        let mut race =
            on_grid(&course, Solo { seed, pilot: 2 * (seed as usize % 4), ..Solo::default() });
        while race.clock(1.0) < 100.0 {
            // A slow player in sight of armed opponents is shot at often.
            let pilot = race.first_seat().pilot;
            let opponent = (pilot + 1) % SHIPS;
            if race.clock(1.0) > 10.0
                && !race.first_seat().shocked
                && ((race.clock(1.0) * 120.0) as usize).is_multiple_of(3 * SECOND)
            {
                place_on_the_line(&mut race, pilot, 8, 0, 0.0);
                place_on_the_line(&mut race, opponent, 1, 0, 0.0);
                race.give(id_of(&race, opponent), Some(Weapon::Mines));
            }
            let before = race.first_seat().thrust();
            let controls = Controls { throttle: 1.0, ..pad_pilot(&race, race.first_seat().id) };
            race.tick(&[Controls { fire: false, ..controls }]);
            let jolted = race.events().contains(&(race.first_seat().id, Event::Jolted));
            jolts += usize::from(jolted);
            if jolted && race.first_seat().thrust() < before {
                assert!((race.first_seat().thrust() - 4.0 - 0.75 * before).abs() < 0.01);
                losses += 1;
            }
        }
    }
    assert!(
        jolts > 500 && (0.07..0.13).contains(&(losses as f32 / jolts as f32)),
        "{losses} in {jolts}"
    );
}

#[test]
fn attract_mode_ignores_the_controls() {
    let course = course(2, Class::RAPIER);
    let pressing =
        Controls { throttle: 1.0, steer: 1.0, fire: true, retire: true, ..Controls::default() };
    let [idle, pressed] = [Controls::default(), pressing].map(|controls| {
        let mut race =
            on_grid(&course, Solo { control: Control::Demonstration, ..Solo::default() });
        for _ in 0..30 * SECOND {
            assert!(
                !race.tick(&[controls]).iter().any(|(_, event)| matches!(event, Event::Warning(_)))
            );
        }
        race
    });
    assert!(idle == pressed && idle.first_seat().lap() == 1);
}

#[test]
fn retiring_on_the_grid_hands_over_to_the_autopilot() {
    let mut race = on_grid(&course(0, Class::VENOM), Solo::default());
    race.tick(&[Controls { retire: true, ..Controls::default() }]);
    coast(&mut race, 20 * SECOND);
    assert!(
        !race.first_seat().is_competing()
            && race.first_seat().is_automatic()
            && race.first_seat().lap() == 1
    );
}
