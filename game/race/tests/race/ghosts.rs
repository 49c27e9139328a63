//! The best lap of a time trial, raced against.

use crate::*;

/// A time trial's first lap as a ghost that has been through its file.
fn first_lap(course: &Arc<Course>, setup: Solo) -> (Ghost, f32) {
    let mut live = LiveRace::new(course.clone(), setup);
    play(&mut live, 72.0, |live| live.ship().lap() == 2);
    let ghost = live.take_new_ghost().unwrap();
    assert!(live.take_new_ghost().is_none());
    (Ghost::from_bytes(&ghost.to_bytes()).unwrap(), live.ship().lap_times()[0])
}

#[test]
fn a_ghost_crosses_the_line_at_its_recorded_time() {
    let course = course(3, Class::VENOM);
    let (ghost, lap_time) = first_lap(&course, Solo { pilot: 6, ..time_trial() });
    assert_eq!(ghost.lap_time(), lap_time);
    let [before, after] =
        [course.ring().len() - 1, 0].map(|index| course.centre(course.ring()[index]));
    for seconds in [0.0, lap_time] {
        let ship = ghost.ship_at(seconds).unwrap();
        let beyond_line = (ship.pose.position - before.midpoint(after))
            .dot((after - before).with_y(0.0).normalize());
        assert!(
            ship.pilot == 6 && beyond_line.abs() < 5.0,
            "{beyond_line} beyond the line at {seconds} s"
        );
    }
    assert_eq!(ghost.ship_at(lap_time + 0.01), None);
}

#[test]
fn the_same_lap_flown_again_stays_inside_its_ghost() {
    let course = course(3, Class::VENOM);
    let mut live = LiveRace::new(course.clone(), time_trial());
    live.offer_ghost(Arc::new(first_lap(&course, time_trial()).0));
    let mut frames = 0;
    play(&mut live, 72.0, |live| {
        let player = live.ship();
        if let (1, Some(ghost), Some(gap)) = (player.lap(), live.ghost(), live.ghost_gap()) {
            let apart = ghost.pose.position.distance(player.pose(live.blend()).position);
            assert!(
                apart < 60.0 && gap.abs() < 0.04,
                "{apart} and {gap} s apart in section {}",
                player.section
            );
            frames += 1;
        }
        player.lap() == 2
    });
    assert!(frames > 3000 && live.take_new_ghost().is_none());
}

#[test]
fn the_gap_at_the_line_is_the_difference_in_lap_times() {
    let course = course(1, Class::VENOM);
    let (ghost, best) = first_lap(&course, time_trial());
    let mut live = LiveRace::new(course, Solo { pilot: 4, ..time_trial() });
    live.offer_ghost(Arc::new(ghost));
    let mut gap = None;
    play(&mut live, 120.0, |live| {
        gap = live.ghost_gap().filter(|_| live.ship().lap() == 1).or(gap);
        live.ship().lap() == 2
    });
    let slower_by = live.ship().lap_times()[0] - best;
    assert!(slower_by > 1.0 && (gap.unwrap() - slower_by).abs() < 0.02, "{gap:?} for {slower_by}");
    assert!(live.take_new_ghost().is_none());
}

#[test]
fn a_ghost_haunts_only_its_own_trial() {
    let ghost = Arc::new(first_lap(&course(1, Class::VENOM), time_trial()).0);
    let glancing = Solo { walls: Walls::Glancing, ..time_trial() };
    for (class, setup, seen) in [
        (Class::VENOM, time_trial(), true),
        (Class::VENOM, glancing, false),
        (Class::VENOM, Solo::default(), false),
        (Class::RAPIER, time_trial(), false),
    ] {
        let mut live = LiveRace::new(course(1, class), setup);
        live.offer_ghost(ghost.clone());
        play(&mut live, 60.0, |live| live.ship().lap() == 1);
        assert_eq!(live.ghost().is_some(), seen);
    }
}

#[test]
fn a_ghost_with_impossible_contents_is_refused() {
    let file = first_lap(&course(1, Class::RAPIER), time_trial()).0.to_bytes();
    let not_a_number =
        replays::edited(&file, |contents| contents.last_chunk_mut::<4>().unwrap().fill(0xff));
    assert_eq!(Ghost::from_bytes(&not_a_number), Err(RecordingError::Damaged));
    assert_eq!(Replay::from_bytes(&file), Err(RecordingError::WrongKind("replay")));
}
