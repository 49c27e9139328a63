//! The stage, driven frame by frame as the loop drives it.

use glam::{EulerRot, Quat, Vec2, Vec3};
use vr_stage::{
    Content, Eye, Frame, HudPlacement, Options, Pose, QuadLayer, Rig, Stage, SwapchainId,
    TrackedHand, Tracking, Viewpoint,
};

const STEP: f32 = 0.01;
/// Nowhere near the origin, and facing along no axis.
const START: Vec3 = Vec3::new(7.0, 1.2, -3.0);
const START_YAW: f32 = 70.0;

fn usual_options() -> Options {
    Options { world_scale: 100.0, ..Options::default() }
}

struct Player {
    stage: Stage,
    options: Options,
    head: Pose,
    tracking: Tracking,
    hands: [Option<TrackedHand>; 2],
    stereo: bool,
    viewpoint: Viewpoint,
}

fn turned(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(
        EulerRot::YXZ,
        (START_YAW + yaw).to_radians(),
        pitch.to_radians(),
        roll.to_radians(),
    )
}

impl Player {
    fn seated(options: Options) -> Self {
        let head = Pose { orientation: turned(0.0, 0.0, 0.0), position: START };
        let stage = Stage::new(options);
        let viewpoint = Viewpoint::default();
        let mut player = Self {
            stage,
            options,
            head,
            tracking: Tracking::Full,
            hands: [None; 2],
            stereo: true,
            viewpoint,
        };
        player.wait(1.0);
        player
    }

    fn frame(&mut self) -> Rig {
        let eyes = Eye::pair(self.head);
        let tracking = self.tracking;
        let hands = self.hands;
        let frame = Frame {
            display_time_ns: 0,
            display_period_ns: 1,
            should_render: true,
            attended: true,
            eyes,
            tracking,
            hands,
        };
        self.stage.track(&frame, STEP, self.options);
        self.stage.settle(self.stereo);
        self.stage.rig(self.viewpoint)
    }

    fn wait(&mut self, seconds: f32) -> Rig {
        (0..(seconds / STEP).round() as u32).map(|_| self.frame()).last().unwrap()
    }

    fn head_in_seat(&mut self) -> Vec3 {
        let [left, right] = self.frame().eyes;
        left.pose.position.midpoint(right.pose.position)
    }

    fn quads(&mut self, content: Content) -> Vec<QuadLayer> {
        self.frame();
        self.stage.layers(content).quads.to_vec()
    }

    fn hud(&mut self) -> QuadLayer {
        self.quads(Content { overlay: true, ..Content::default() })[0]
    }
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 2e-3), "{actual} is not {expected}");
}

#[test]
fn the_seat_is_under_the_head_wherever_it_starts() {
    let mut player = Player::seated(Options { height_offset: 0.1, ..usual_options() });
    assert_near(player.head_in_seat(), Vec3::Y * 10.0);
    assert!(player.frame().eyes[0].pose.orientation.abs_diff_eq(Quat::IDENTITY, 1e-5));
    player.head = player.head.ahead(0.25);
    assert_near(player.head_in_seat(), Vec3::new(0.0, 10.0, -25.0));
}

#[test]
fn a_recentre_applies_once_and_waits_for_tracking() {
    let mut player = Player::seated(usual_options());
    player.head = player.head.ahead(0.5);
    player.tracking = Tracking::Lost;
    player.stage.recentre();
    player.wait(0.1);
    assert_eq!(player.stage.recentres(), 1);
    player.tracking = Tracking::Full;
    assert_near(player.head_in_seat(), Vec3::ZERO);
    player.head = player.head.ahead(0.5);
    assert_near(player.head_in_seat(), Vec3::NEG_Z * 50.0);
    assert_eq!(player.stage.recentres(), 2);
}

#[test]
fn the_hud_stays_upright_for_a_player_who_lies_flat() {
    for hud_placement in [HudPlacement::Near, HudPlacement::Leash] {
        let mut player = Player::seated(Options { hud_placement, ..usual_options() });
        player.head.orientation = turned(0.0, 90.0, 0.0);
        player.stage.recentre();
        player.frame();
        player.head.orientation *= Quat::from_rotation_y(0.6);
        player.wait(2.0);
        let hud = player.hud().pose;
        assert!(hud.orientation.angle_between(player.head.orientation).to_degrees() < 1.1);
    }
}

#[test]
fn putting_the_headset_on_tilts_the_seat_only_for_one_who_had_reclined() {
    for (asked_at, expected) in [(0.0, 0.0), (40.0, 60_f32)] {
        let mut player = Player::seated(usual_options());
        player.head.orientation = turned(0.0, asked_at, 0.0);
        player.stage.recentre();
        player.frame();
        player.head.orientation = turned(0.0, 60.0, 0.0);
        player.stage.recentre_once_steady();
        player.wait(0.6);
        assert!((player.stage.seat().recline - expected.to_radians()).abs() < 1e-3);
    }
}

#[test]
fn a_player_who_lies_on_one_side_keeps_the_heading() {
    let mut player = Player::seated(usual_options());
    for roll in [89.0, 91.0, -100.0] {
        player.head.orientation = turned(20.0, 0.0, roll);
        player.stage.recentre();
        player.frame();
        assert!((player.stage.seat().yaw.to_degrees() - START_YAW - 20.0).abs() < 0.1, "{roll}");
    }
}

#[test]
fn a_drop_out_keeps_the_last_position_and_gives_up_after_half_a_second() {
    let mut player = Player::seated(usual_options());
    player.head = Pose { orientation: turned(90.0, 0.0, 0.0), position: Vec3::ZERO };
    player.tracking = Tracking::OrientationOnly;
    let [left, right] = player.wait(0.45).eyes;
    assert_near(left.pose.forward(), Vec3::NEG_X);
    assert_near(right.pose.position, Vec3::NEG_Z * 3.15);
    player.wait(5.0);
    assert!(player.stage.position_is_held());
    player.head = Pose::default();
    player.tracking = Tracking::Lost;
    player.wait(0.45);
    assert!(!player.stage.head_is_lost());
    assert_near(player.wait(0.1).eyes[1].pose.position, right.pose.position);
    assert!(player.stage.head_is_lost());
}

#[test]
fn a_switch_leaves_the_seat_and_fades_by_the_curve() {
    let mut player = Player::seated(usual_options());
    assert_eq!(player.stage.fade_alpha(), 0.0);
    player.stereo = false;
    player.frame();
    assert_eq!((player.stage.recentres(), player.stage.switches()), (1, 1));
    for (seconds, alpha) in [(0.24, 1.0), (0.08, 0.8), (0.21, 0.2), (0.08, 0.0)] {
        player.wait(seconds);
        assert!(
            (player.stage.fade_alpha() - alpha).abs() < 1e-3,
            "{} is not {alpha}",
            player.stage.fade_alpha()
        );
    }
}

#[test]
fn a_cut_is_black_at_once_and_clears_without_a_wait() {
    let mut player = Player::seated(usual_options());
    player.viewpoint.cuts += 1;
    player.frame();
    assert!(player.stage.fade_alpha() > 0.999);
    player.wait(0.07);
    assert!((player.stage.fade_alpha() - 0.8).abs() < 1e-3);
}

#[test]
fn pitch_is_smoothed_or_locked() {
    for (options, expected) in [
        (usual_options(), 0.4),
        (Options { pitch_smoothing: 0.5, ..usual_options() }, 0.4 * (1.0 - (-1.0_f32).exp())),
        (Options { horizon_lock: true, ..usual_options() }, 0.0),
    ] {
        let mut player = Player::seated(options);
        player.viewpoint.camera_pitch = 0.4;
        assert_near(
            player.wait(0.2).seat_angles(Vec3::new(0.4, 1.0, 0.3), None),
            Vec3::new(expected, 1.0, 0.0),
        );
    }
}

#[test]
fn the_near_and_far_hud_follow_yaw_and_pitch_but_not_roll() {
    for (hud_placement, distance) in [(HudPlacement::Near, 2.0), (HudPlacement::Far, 15.0)] {
        let mut player =
            Player::seated(Options { hud_placement, hud_scale: 1.5, ..usual_options() });
        player.head.orientation = turned(50.0, 20.0, 30.0);
        let hud = player.hud();
        assert_near(hud.pose.position, player.head.ahead(distance).position);
        assert_near(hud.pose.orientation * Vec3::X, turned(50.0, 20.0, 0.0) * Vec3::X);
        assert!(hud.size.abs_diff_eq(
            Vec2::new(1.0, 9.0 / 16.0) * 1.5 * 2.0 * distance * 20_f32.to_radians().tan(),
            1e-3
        ));
    }
}

#[test]
fn the_leashed_hud_swings_only_beyond_25_degrees() {
    let mut player =
        Player::seated(Options { hud_placement: HudPlacement::Leash, ..usual_options() });
    for (yaw, expected) in [(24.0, 0.0), (-24.0, 0.0), (27.0, 27.0), (10.0, 27.0), (-170.0, -170.0)]
    {
        player.head.orientation = turned(yaw, 10.0, 0.0);
        player.wait(2.0);
        let off =
            player.hud().pose.forward().angle_between(turned(expected, 0.0, 0.0) * Vec3::NEG_Z);
        assert!(off.to_degrees() < 1.1, "{} degrees off at {yaw}", off.to_degrees());
    }
}

#[test]
fn a_menu_stays_put_and_can_be_pointed_at() {
    let mut player = Player::seated(usual_options());
    let place = player.head.ahead(2.0).position;
    player.head.orientation = turned(40.0, 0.0, 0.0);
    let from = START + turned(0.0, 0.0, 0.0) * Vec3::new(0.6, -0.3375, -0.4);
    let aim = Pose { orientation: turned(0.0, 0.0, 0.0), position: from };
    player.hands[1] = Some(TrackedHand { aim, ..TrackedHand::default() });
    let quads = player.quads(Content {
        overlay: true,
        menu: true,
        beam: true,
        fade: true,
        ..Content::default()
    });
    assert_eq!(
        quads.iter().map(|quad| quad.swapchain).collect::<Vec<_>>(),
        [SwapchainId::Hud, SwapchainId::Beam, SwapchainId::Fade]
    );
    assert_near(quads[0].pose.position, place);
    assert!(quads[0].size.abs_diff_eq(Vec2::new(2.4, 1.35), 1e-5));
    assert!(player.stage.pointer().unwrap().abs_diff_eq(Vec2::new(1440.0, 810.0), 0.1));
    assert_near(quads[1].pose.position, aim.ahead(0.8).position);
    assert!(
        (quads[1].pose.orientation * Vec3::Z).dot(START - from) > 0.0,
        "the beam's face is towards the head"
    );

    player.hands[1] = Some(TrackedHand {
        aim: Pose { orientation: turned(180.0, 0.0, 0.0), ..aim },
        ..TrackedHand::default()
    });
    player.frame();
    assert_eq!(player.stage.pointer(), None);
}
