//! When the seat moves under the head. Only a request moves it; a glance is not one.

use crate::{Pose, Seat, Tracking};

const STEADY_SECONDS: f32 = 0.5;
/// A head that stays this near to one pose is steady, and a seat that moves no further does not jump.
const STEADY_ANGLE: f32 = 5_f32.to_radians();
const STEADY_METRES: f32 = 0.05;

/// The seat, and any wish to move it to where the head is.
#[derive(Clone, Copy, Debug)]
pub struct Recentring {
    pub seat: Seat,
    /// How many requests have been met.
    pub count: u32,
    request: Option<Request>,
    has_seen_head: bool,
    /// The seat was put under a head whose position was only held.
    awaits_position: bool,
}

#[derive(Clone, Copy, Debug)]
enum Request {
    Now,
    /// With the pose that the head has stayed near, and for how long.
    OnceSteady(Option<(Pose, f32)>),
}

impl Recentring {
    /// The seat waits under `head` until a real one is tracked, and that is a request.
    pub fn new(head: Pose) -> Self {
        Self {
            seat: Seat::under(head, false),
            count: 0,
            request: Some(Request::OnceSteady(None)),
            has_seen_head: false,
            awaits_position: false,
        }
    }

    pub fn ask_now(&mut self) {
        self.request = Some(Request::Now);
    }

    /// Waits for the head to be still, as when the headset has just been put on.
    pub fn ask_once_steady(&mut self) {
        if !matches!(self.request, Some(Request::Now)) {
            self.request = Some(Request::OnceSteady(None));
        }
    }

    /// Meets a request if its time has come. Says whether the view has jumped without the player expecting it.
    pub fn update(
        &mut self,
        head: Pose,
        tracking: Tracking,
        seconds: f32,
        reclining: bool,
    ) -> bool {
        let before = self.seat.pose();
        if !reclining {
            self.seat.recline = 0.0;
        }
        if tracking == Tracking::Lost {
            return false;
        }
        if !self.has_seen_head {
            // Until the head is steady, this is the best place there is.
            self.has_seen_head = true;
            self.put_under(head, tracking, false);
        }
        if self.awaits_position && tracking == Tracking::Full {
            self.awaits_position = false;
            self.seat.origin = head.position;
        }
        match &mut self.request {
            None => {}
            Some(Request::Now) => {
                self.meet_request(head, tracking, reclining);
                return false;
            }
            Some(Request::OnceSteady(steady)) => {
                let (pose, held) = match *steady {
                    Some((pose, held)) if is_near(pose, head) => (pose, held + seconds),
                    _ => (head, 0.0),
                };
                *steady = Some((pose, held));
                if held >= STEADY_SECONDS {
                    // A player who chose to lie back, and still does, stays so.
                    self.meet_request(head, tracking, self.seat.recline > 0.0);
                }
            }
        }
        !is_near(before, self.seat.pose())
    }

    fn meet_request(&mut self, head: Pose, tracking: Tracking, may_recline: bool) {
        self.put_under(head, tracking, may_recline);
        self.request = None;
        self.count += 1;
    }

    fn put_under(&mut self, head: Pose, tracking: Tracking, may_recline: bool) {
        self.seat = Seat::under(head, may_recline);
        self.awaits_position = tracking != Tracking::Full;
    }
}

fn is_near(a: Pose, b: Pose) -> bool {
    a.orientation.angle_between(b.orientation) < STEADY_ANGLE
        && a.position.distance(b.position) < STEADY_METRES
}
