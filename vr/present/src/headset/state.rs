//! The lines of `vr-state.txt` that say how a headset's frame was seen.

use std::fmt;

use glam::Vec3;
use vr_commands::CommandList;
use vr_render::{EyeSetup, Request};
use vr_stage::{Fov, Frame, Layers, Pose, Rig, Stage, SwapchainId};

/// All that a dump's text says about a frame.
pub struct SeenFrame<'a> {
    pub frame: &'a Frame,
    pub stage: &'a Stage,
    pub rig: Option<&'a Rig>,
    pub layers: &'a Layers,
    pub list: &'a CommandList,
    pub setup: EyeSetup,
    /// The application's lines.
    pub settings: &'a str,
}

impl fmt::Display for SeenFrame<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stage, settings, setup, .. } = *self;
        writeln!(out, "mode {}", if self.rig.is_some() { "stereo" } else { "mono" })?;
        writeln!(out, "predicted_display_time_ns {}", self.frame.display_time_ns)?;
        out.write_str(settings)?;
        let seat = stage.seat();
        let head = stage.head();
        let origin = point(seat.origin);
        let applied = stage.recentres();
        let switches = stage.switches();
        writeln!(
            out,
            "recentre yaw={:.5} origin={origin} applied={applied} switches={switches}",
            seat.yaw
        )?;
        writeln!(out, "recline {:.5}", seat.recline)?;
        writeln!(out, "head {} yaw={:.5}", pose(head), head.yaw())?;
        for (side, eye) in stage.eyes().iter().enumerate() {
            writeln!(out, "eye{side} pose {} fov={}", pose(eye.pose), angles(eye.fov))?;
        }
        if let Some(rig) = self.rig {
            for (number, camera) in self.list.world.cameras().enumerate() {
                writeln!(out, "view {number} game_position={}", point(camera.position))?;
                for (side, position) in (Request::Stereo { rig, method: setup.method })
                    .eye_positions(camera)
                    .into_iter()
                    .enumerate()
                {
                    writeln!(out, "  eye{side} game position={}", point(position))?;
                }
            }
            let quad = self
                .layers
                .quads
                .iter()
                .find(|quad| quad.swapchain == SwapchainId::Hud)
                .copied()
                .unwrap_or_else(|| stage.hud());
            let [width, height] = quad.size.into();
            let distance = quad.pose.position.distance(head.position);
            // Rounded, so that a scale of 1.1 is 110%.
            let scale = (f64::from(stage.options().hud_scale) * 1e6).round() / 1e4;
            writeln!(
                out,
                "hud {} size={width:.3}x{height:.3} m (distance {distance:.2}, scale {scale}%)",
                pose(quad.pose)
            )?;
        }
        writeln!(out, "fade_alpha {:.4}", stage.fade_alpha())?;
        writeln!(out, "stereo_mode {}\nmsaa {}", setup.method.name(), setup.samples)?;
        writeln!(out, "eye_size {}x{}", setup.images.size.x, setup.images.size.y)?;
        for (side, eye) in
            self.layers.projection.iter().flat_map(|projection| projection.eyes).enumerate()
        {
            writeln!(out, "submitted eye{side} fov={}", angles(eye.fov))?;
        }
        Ok(())
    }
}

fn pose(Pose { orientation, position }: Pose) -> String {
    format!("pos={} quat={}", point(position), joined(&orientation.to_array()))
}

fn point(position: Vec3) -> String {
    joined(&position.to_array())
}

fn angles(Fov { left, right, up, down }: Fov) -> String {
    joined(&[left, right, up, down])
}

fn joined(numbers: &[f32]) -> String {
    numbers.iter().map(|number| format!("{number:.5}")).collect::<Vec<_>>().join(",")
}
