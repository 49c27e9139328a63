//! Grids, laps, places and weapons, where no trace reaches.

use crate::*;

fn every_ship_finishes(seeds: std::ops::Range<u64>) {
    let (mut warnings, mut explosions) = (0, 0);
    for course in every_course() {
        for seed in seeds.clone() {
            let pilot = (seed as usize + course.circuit) % SHIPS;
            let mut race = Race::new(course.clone(), Setup { seed, pilot, ..Setup::default() });
            while race.ships().iter().any(|ship| ship.race_time().is_none()) {
                assert!(race.clock(1.0) < 420.0, "{} with seed {seed} does not end", name(&course));
                for event in fly(&mut race) {
                    warnings += usize::from(matches!(event, Event::Warning(_)));
                    explosions += usize::from(matches!(
                        event,
                        Event::Noise { kind: Noise::ShipExplosion, .. }
                    ));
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
            let mut race = Race::new(course.clone(), Setup { pilot, ..time_trial() });
            while race.player().lap() < 2 {
                let hit = fly(&mut race)
                    .iter()
                    .any(|event| matches!(event, Event::Noise { kind: Noise::WallHit, .. }));
                assert!(
                    !hit && !race.player().in_rescue() && race.clock(1.0) < 100.0,
                    "pilot {pilot} on {}",
                    name(&course)
                );
            }
        }
    }
}

#[test]
fn a_championship_grid_follows_the_table_but_for_two_shuffles() {
    let course = course(1, Class::Venom);
    let mut grids = std::collections::BTreeSet::new();
    for seed in 0..200 {
        let grid = Grid::Table([7, 6, 5, 4, 3, 2, 1, 0]);
        let mut order =
            Race::new(course.clone(), Setup { grid, seed, pilot: 5, ..Setup::default() })
                .standings();
        grids.insert(order);
        order[..2].sort_unstable();
        order[3..6].sort_unstable();
        assert_eq!(order, [6, 7, 4, 1, 2, 3, 0, 5]);
    }
    assert_eq!(grids.len(), 2 * 6);
}

#[test]
fn places_are_those_at_the_line_whatever_happens_after_it() {
    let mut race = started(&course(1, Class::Venom), Setup::default());
    let lap = race.course().ring().len();
    for (pilot, sections_to_go) in [(3, 2), (6, 4)] {
        let (section, pose) = on_the_line(race.course(), lap - sections_to_go);
        race.place(pilot, section, 2, pose, Vec3::ZERO);
    }
    while race.ship(6).race_time().is_none() {
        coast(&mut race, 1);
    }
    place_player(&mut race, lap - 1, 2, 90_000.0);
    while race.is_competing() {
        coast(&mut race, 1);
    }
    assert_eq!(race.standings()[..3], [3, 6, 0]);
    coast(&mut race, 20 * SECOND);
    assert_eq!((race.player().place, race.player().is_automatic()), (3, true));
}

#[test]
fn lap_times_are_finer_than_a_tick() {
    let course = course(1, Class::Venom);
    let crossing = |head_start: f32| {
        let mut race = started(&course, time_trial());
        let (section, mut pose) = on_the_line(&course, course.ring().len() - 1);
        let forward = pose.angles.axes().z_axis;
        pose.position += forward * head_start;
        race.place(0, section, -1, pose, forward * 20_000.0);
        coast(&mut race, SECOND / 2);
        race.player().lap_time(race.clock(1.0)).unwrap()
    };
    let gained = crossing(20.0) - crossing(0.0);
    let expected = 20.0 / (20_000.0 * UNITS_PER_SECOND_PER_SPEED);
    assert!((gained / expected - 1.0).abs() < 0.1, "{gained} s for {expected} s");
}

#[test]
fn a_rescue_across_the_line_neither_loses_nor_gains_a_lap() {
    let course = course(1, Class::Venom);
    let mut race = started(&course, time_trial());
    let (section, mut pose) = on_the_line(&course, 0);
    pose.position.y += 20_000.0;
    race.place(0, section, 1, pose, Vec3::ZERO);
    coast(&mut race, 4 * SECOND);
    assert_eq!(
        (race.player().lap(), course.sections_from_line(race.player().section)),
        (1, course.ring().len() - 1)
    );
    for _ in 0..5 * SECOND {
        assert!(!fly(&mut race).iter().any(|event| matches!(event, Event::Lap { .. })));
    }
    assert_eq!(race.player().lap(), 2);
}

#[test]
fn a_boost_pad_is_announced_once() {
    let mut race = started(&course(1, Class::Venom), time_trial());
    let (section, mut pose) = on_the_line(race.course(), race.course().sections_from_line(43));
    pose.position = pose.point(Vec3::NEG_X * 800.0);
    race.place(0, section, 0, pose, pose.angles.axes().z_axis * 15_000.0);
    assert_eq!(coast(&mut race, SECOND / 2), [Event::Boosted]);
}

#[test]
fn a_missile_locks_on_across_a_fork() {
    let course = course(3, Class::Venom);
    let mut race = started(&course, Setup::default());
    let on_branch = 341;
    let fork = course.sections_from_line(273);
    for (sections_before, target) in [(3, Some(4)), (12, None)] {
        place_player(&mut race, fork - sections_before, 0, 0.0);
        race.place(
            4,
            on_branch,
            0,
            Pose { position: course.centre(on_branch), ..Pose::default() },
            Vec3::ZERO,
        );
        race.give(0, Some(Weapon::Missile));
        coast(&mut race, 1);
        assert_eq!(race.player().target(), target);
    }
}

#[test]
fn a_rocket_bursts_on_a_wall_and_its_smoke_clears() {
    let mut race = started(&course(1, Class::Venom), time_trial());
    let (section, mut pose) = on_the_line(race.course(), 3);
    pose.angles.yaw += 1.2;
    race.place(0, section, 0, pose, Vec3::ZERO);
    race.give(0, Some(Weapon::Rocket));
    race.tick(&Controls { fire: true, ..Controls::default() }, TICK_SECONDS);
    assert_eq!(race.weapons(1.0).count(), 1);
    let events = coast(&mut race, SECOND / 2);
    assert!(matches!(events[..], [Event::Noise { kind: Noise::TrackExplosion, .. }]), "{events:?}");
    assert_eq!(race.weapons(1.0).count(), 0);
    assert_eq!(
        race.particles(1.0).filter(|particle| particle.kind == ParticleKind::WhiteFire).count(),
        32
    );
    coast(&mut race, SECOND);
    assert_eq!(race.particles(1.0).count(), 0);
}

#[test]
fn five_mines_drop_a_tenth_of_a_second_apart() {
    let mut race = started(&course(1, Class::Venom), time_trial());
    race.give(0, Some(Weapon::Mines));
    let firing = Controls { fire: true, ..Controls::default() };
    let drops = (1..1000).filter(|_| race.tick(&firing, 0.001).contains(&Event::MineDropped));
    let hundredths_and_rest: Vec<_> =
        drops.map(|milliseconds| (milliseconds / 10, milliseconds % 10 <= 1)).collect();
    assert_eq!(hundredths_and_rest, [10, 20, 30, 40, 50].map(|hundredths| (hundredths, true)));
}

#[test]
fn a_full_track_still_takes_new_weapons() {
    let mut race = started(&course(1, Class::Venom), time_trial());
    place_player(&mut race, 30, 0, 0.0);
    for weapon in [Weapon::Mines; 40].into_iter().chain([Weapon::Missile]) {
        coast(&mut race, SECOND / 8);
        race.give(0, Some(weapon));
        race.tick(&Controls { fire: true, ..Controls::default() }, TICK_SECONDS);
    }
    assert!(race.weapons(1.0).any(|(weapon, _)| weapon == Weapon::Missile));
}

#[test]
fn one_jolt_in_ten_costs_a_quarter_of_the_thrust() {
    let course = course(1, Class::Venom);
    let (mut jolts, mut losses) = (0, 0);
    for seed in 0..40 {
        let mut race = Race::new(
            course.clone(),
            Setup { seed, pilot: 2 * (seed as usize % 4), ..Setup::default() },
        );
        while race.clock(1.0) < 100.0 {
            // A slow player in sight of armed opponents is shot at often.
            let opponent = (race.player().pilot + 1) % SHIPS;
            if race.clock(1.0) > 10.0
                && !race.player().shocked
                && ((race.clock(1.0) * 120.0) as usize).is_multiple_of(3 * SECOND)
            {
                place_player(&mut race, 8, 0, 0.0);
                let (section, pose) = on_the_line(&course, 1);
                race.place(opponent, section, 0, pose, Vec3::ZERO);
                race.give(opponent, Some(Weapon::Mines));
            }
            let (before, controls) =
                (race.player().thrust, Controls { throttle: 1.0, ..pad_pilot(&race) });
            let events = race.tick(&Controls { fire: false, ..controls }, TICK_SECONDS);
            let jolted = events
                .iter()
                .any(|event| matches!(event, Event::Jolt { force } if (force - 0.1).abs() < 1e-6));
            jolts += usize::from(jolted);
            if jolted && race.player().thrust < before {
                assert!((race.player().thrust - 4.0 - 0.75 * before).abs() < 0.01);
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
    let course = course(2, Class::Rapier);
    let pressing = Controls {
        throttle: 1.0,
        steer: 1.0,
        fire: true,
        change_view: true,
        retire: true,
        ..Controls::default()
    };
    let [idle, pressed] = [Controls::default(), pressing].map(|controls| {
        let mut race =
            Race::new(course.clone(), Setup { control: Control::Attract, ..Setup::default() });
        for _ in 0..30 * SECOND {
            assert!(
                !race
                    .tick(&controls, TICK_SECONDS)
                    .iter()
                    .any(|event| matches!(event, Event::Warning(_)))
            );
        }
        race
    });
    assert!(idle == pressed && idle.player().lap() == 1);
}

#[test]
fn retiring_on_the_grid_hands_over_to_the_autopilot() {
    let mut race = Race::new(course(0, Class::Venom), Setup::default());
    race.tick(&Controls { retire: true, ..Controls::default() }, TICK_SECONDS);
    coast(&mut race, 20 * SECOND);
    assert!(!race.is_competing() && race.player().is_automatic() && race.player().lap() == 1);
}
