pub mod faces;
use vr_commands::*;
pub struct Cockpits;
pub struct Seating {
    pub camera: Camera,
}
impl Cockpits {
    pub fn new(_: &mut Library, _: &[Mesh; 8]) -> Self {
        let _ = faces::REAR_VIEW;
        Self
    }
    pub fn fits(&self, _: usize) -> bool {
        false
    }
    pub fn seat(&self, _: usize, _: &wipeout_race::Pose, _: &vr_settings::Settings) -> Seating {
        Seating { camera: crate::lens() }
    }
    pub fn record(&self, _: &Seating, _: &crate::RaceView, _: &Presentation, _: &mut CommandList) {}
}
