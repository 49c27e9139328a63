//! Races with more than one seat.

use crate::*;
use std::sync::LazyLock;

/// A pilot in the middle of the order, whose controls and droid are neither the first nor the last.
const ODD_ONE: usize = 5;
const THROWN_AT_TICK: usize = 30 * SECOND;

/// A whole race of eight seats, each flown by its own hand.
struct Flown {
    /// For each tick, every seat's controls.
    streams: Vec<[Controls; SHIPS]>,
    events: Vec<(ShipId, Event)>,
    end: Race,
}

static FLOWN: LazyLock<Flown> = LazyLock::new(|| {
    let mut race = eight_seats();
    let mut tremors: [_; SHIPS] = std::array::from_fn(|seat| Random::Seeded(seat as u64));
    let mut streams = Vec::new();
    let mut events = Vec::new();
    while race.seats().any(Ship::is_competing) {
        assert!(race.clock(1.0) < 420.0, "the race does not end");
        let controls =
            std::array::from_fn(|seat| by_hand(&race, id_of(&race, seat), &mut tremors[seat]));
        run_tick(&mut race, streams.len(), &controls);
        streams.push(controls);
        events.extend(race.events());
    }
    Flown { streams, events, end: race }
});

fn race_of(drivers: [Driver; SHIPS], seed: u64) -> Race {
    let entrants = Entrants { drivers: drivers.map(Some), grid: Grid::Shuffled };
    Race::new(course(1, Class::VENOM), Setup { rules: Rules::default(), entrants, seed })
}

fn eight_seats() -> Race {
    race_of([Driver::Controls; SHIPS], 1)
}

fn two_seats(pilots: [usize; 2], seed: u64) -> Race {
    let driver = |pilot| if pilots.contains(&pilot) { Driver::Controls } else { Driver::Rail };
    race_of(std::array::from_fn(driver), seed)
}

/// Runs tick number `tick` of the race of eight seats, in which one ship is thrown off the road.
fn run_tick(race: &mut Race, tick: usize, controls: &[Controls]) {
    if tick == THROWN_AT_TICK {
        let ship = race.ship_of(ODD_ONE).unwrap();
        let mut pose = ship.pose(1.0);
        pose.position.y += 20_000.0;
        race.place(ship.id, ship.section, ship.lap() - 1, pose, Vec3::ZERO);
    }
    race.tick(controls);
}

/// Races eight seats from `streams`, and shows each tick to `watch`.
fn race_again(
    mut race: Race,
    streams: &[[Controls; SHIPS]],
    mut watch: impl FnMut(usize, &Race),
) -> Race {
    for (tick, controls) in streams.iter().enumerate() {
        run_tick(&mut race, tick, controls);
        watch(tick, &race);
    }
    race
}

#[test]
fn each_of_eight_seats_has_its_own_pickups_laps_and_place() {
    let Flown { events, end, .. } = &*FLOWN;
    for ship in end.ships() {
        let own = || events.iter().filter(|(id, _)| *id == ship.id).map(|&(_, event)| event);
        let pickups = own().filter(|&event| event == Event::PickedUp).count();
        let shots = own().filter(|event| matches!(event, Event::Fired(_))).count();
        assert!(pickups > 0, "pilot {}", ship.pilot);
        assert_eq!(pickups, shots + usize::from(ship.weapon.is_some()), "pilot {}", ship.pilot);
        let timing = own().filter(|event| matches!(event, Event::Lap { .. } | Event::Finished));
        let laps = (1..=LAPS).map(|lap| Event::Lap { lap, seconds: ship.lap_times()[lap - 1] });
        assert!(timing.eq(laps.chain([Event::Finished])), "pilot {}", ship.pilot);
    }
    let finishes = events.iter().filter(|(_, event)| *event == Event::Finished);
    let finishers: Vec<ShipId> = finishes.map(|&(id, _)| id).collect();
    assert_eq!(end.standings(), finishers);
    assert!(finishers.iter().map(|&id| end.ship(id).place).eq(1..=SHIPS));
}

#[test]
fn seats_collide_and_shoot_each_other() {
    let events = happenings(&FLOWN.events);
    assert!(events.iter().any(|event| matches!(event, Event::Noise { kind: Noise::Crunch, .. })));
    for shot in [Weapon::Mines, Weapon::Missile, Weapon::ElectroBolt] {
        let is_hit = |event: &Event| matches!(event, Event::Hit { weapon, .. } if *weapon == shot);
        assert!(events.iter().any(is_hit), "nobody was hit by {shot:?}");
    }
    assert!(events.contains(&Event::Slowed) && events.contains(&Event::Jolted));
}

#[test]
fn a_seat_off_the_road_is_rescued_by_its_own_droid_while_the_rest_race_on() {
    let race = eight_seats();
    let mut viewer = Viewer::new(&race, id_of(&race, 0), View::Cockpit, 0);
    let in_tow = THROWN_AT_TICK + 2 * SECOND;
    let race = race_again(race, &FLOWN.streams[..in_tow], |_, race| viewer.watch(race));
    assert_eq!(viewer.droids().len(), SHIPS);
    for (ship, droid) in race.seats().zip(viewer.droids()) {
        let is_thrown = ship.pilot == ODD_ONE;
        assert_eq!((ship.in_rescue(), droid.is_rescuing()), (is_thrown, is_thrown));
        if is_thrown {
            assert!(droid.position().distance(ship.position()) < 400.0);
        } else {
            assert!(ship.speed() > 1000.0, "pilot {} has stopped", ship.pilot);
        }
    }
    assert_eq!(viewer.camera.mode(), CameraMode::Cockpit);
}

#[test]
fn the_race_is_the_same_whoever_watches() {
    assert!(race_again(eight_seats(), &FLOWN.streams, |_, _| {}) == FLOWN.end);
    for pilot in 0..SHIPS {
        let race = eight_seats();
        let id = id_of(&race, pilot);
        let mut viewer = Viewer::new(&race, id, View::Cockpit, pilot as u64);
        let mut modes = Vec::new();
        let end = race_again(race, &FLOWN.streams, |tick, race| {
            if tick % ((3 + pilot) * SECOND) == 0 {
                viewer.camera.change_view();
            }
            viewer.watch(race);
            let reach = match viewer.camera.mode() {
                // A collision moves the ship a tick before it moves the cockpit.
                CameraMode::Cockpit => 500.0,
                CameraMode::Chase => 2500.0,
                _ => f32::INFINITY,
            };
            let apart = viewer.camera.pose(1.0, 0.0).position.distance(race.ship(id).position());
            assert!(apart < reach, "{apart} from pilot {pilot} in tick {tick}");
            modes.push(viewer.camera.mode());
        });
        assert!(end == FLOWN.end, "watched from pilot {pilot}");
        assert!(modes.contains(&CameraMode::Cockpit) && modes.contains(&CameraMode::Chase));
        assert_eq!(modes.contains(&CameraMode::Rescue), pilot == ODD_ONE);
    }
}

#[test]
fn a_change_in_one_stream_moves_its_own_ship_and_then_changes_the_race() {
    const CHANGED_TICK: usize = 20 * SECOND;
    let mut streams = FLOWN.streams.clone();
    streams[CHANGED_TICK][ODD_ONE].left_brake = true;
    let [before, after] = [&FLOWN.streams, &streams]
        .map(|streams| race_again(eight_seats(), &streams[..=CHANGED_TICK], |_, _| {}));
    for (before, after) in before.ships().iter().zip(after.ships()) {
        assert_eq!(before != after, before.pilot == ODD_ONE);
    }
    assert!(race_again(eight_seats(), &streams, |_, _| {}) != FLOWN.end);
}

#[test]
fn seats_start_behind_the_rail() {
    for seed in 0..20 {
        let race = two_seats([1, 6], seed);
        let from_line = |ship: &Ship| race.course().sections_from_line(ship.section);
        let rail = race.ships().iter().filter(|ship| ship.driver == Driver::Rail);
        let hindmost = rail.map(from_line).min().unwrap();
        assert_eq!(race.seats().count(), 2);
        assert!(race.seats().all(|seat| seat.place > 6 && from_line(seat) < hindmost));
    }
}

#[test]
fn the_rail_warns_and_shoots_the_nearest_seat() {
    const ATTACKER: usize = 3;
    for [near, far] in [[1, 6], [6, 1]] {
        let mut race = two_seats([near, far], 1);
        coast(&mut race, 7 * SECOND);
        let mut events = Vec::new();
        for _ in 0..100 {
            // The rest are put back each time, so that none comes near either seat.
            for pilot in 0..SHIPS {
                place_on_the_line(&mut race, pilot, 100 + 3 * pilot, 0, 0.0);
            }
            for (pilot, index) in [(ATTACKER, 1), (near, 8), (far, 60)] {
                place_on_the_line(&mut race, pilot, index, 0, 0.0);
            }
            race.give(id_of(&race, ATTACKER), Some(Weapon::Mines));
            for _ in 0..2 * SECOND {
                events.extend_from_slice(race.tick(&[]));
            }
        }
        let [near, far] = [near, far].map(|pilot| {
            let own = || events.iter().filter(|(id, _)| *id == id_of(&race, pilot));
            let warned = own().any(|(_, event)| matches!(event, Event::Warning(_)));
            let hit = own().any(|(_, event)| matches!(event, Event::Hit { .. }));
            (warned, hit)
        });
        assert_eq!([near, far], [(true, true), (false, false)]);
    }
}
