//! Settles how the eyes are drawn, between the settings, the driver and the runtime.

use glam::UVec2;
use vr_replay::{EyeSetup, Method, Painter};
use vr_settings::{Settings, StereoMode};
use vr_stage::{Display, EyeImages, EyeLayout, Headset, Lost};

/// Rasterisation depends on a viewport's offset, so the right eye starts on a tile's edge.
const WIDTH_STEP: u32 = 8;
const SMALLEST_WIDTH: u32 = 64;

/// What the settings ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeWish {
    pub size: UVec2,
    pub mode: StereoMode,
    pub samples: u32,
    pub depth: bool,
}

/// What came of a wish.
#[derive(Clone, Copy, Debug)]
pub struct EyePlan {
    pub wish: EyeWish,
    pub setup: EyeSetup,
    pub fell_back: bool,
    asked_for: EyeImages,
}

impl EyeWish {
    pub fn new(settings: &Settings, display: Display, samples: u32, safe: bool) -> Self {
        let size = eye_size(settings, display);
        if safe {
            return Self { size, mode: StereoMode::TwoPass, samples: 0, depth: false };
        }
        Self { size, mode: settings.stereo_mode, samples, depth: settings.submit_depth }
    }

    /// Configures the headset and the painter. The images of the `last` plan are kept if they suit.
    pub fn settle(
        self,
        last: Option<EyePlan>,
        headset: &mut dyn Headset,
        painter: &mut Painter,
    ) -> Result<EyePlan, Lost> {
        let samples = [self.samples, self.samples / 2, 0]
            .into_iter()
            .find(|&samples| samples != 1 && painter.obstacle(Method::TwoPass, samples).is_none());
        let samples = samples.unwrap_or(0);
        if samples != self.samples {
            log::info!(
                "[vr] msaa: the driver cannot take {} samples, so it gets {samples}",
                self.samples
            );
        }
        let (mut method, mut fell_back) = self.choose_method(samples, painter);
        let layout =
            if method == Method::Multiview { EyeLayout::Layered } else { EyeLayout::SideBySide };
        let asked_for = EyeImages { size: self.size, layout, depth: self.depth };
        let images = match last.filter(|last| last.asked_for == asked_for) {
            Some(last) => last.setup.images,
            None => headset.configure_eyes(asked_for)?,
        };
        if images.layout == EyeLayout::Separate && method != Method::TwoPass {
            log::info!(
                "[vr] stereo mode: falling back from {} to twopass: the runtime has no image for both eyes",
                method.name()
            );
            (method, fell_back) = (Method::TwoPass, true);
        }
        let setup = EyeSetup { images, method, samples };
        painter.configure_eyes(setup).map_err(|error| Lost(error.to_string()))?;
        log::info!(
            "[vr] stereo mode: {}, msaa {samples}, eye {}x{}",
            method.name(),
            images.size.x,
            images.size.y
        );
        Ok(EyePlan { wish: self, setup, fell_back, asked_for })
    }

    /// The best method that works, and whether that is less than was asked for.
    fn choose_method(self, samples: u32, painter: &mut Painter) -> (Method, bool) {
        // Multiview gains only where it resolves samples on the tile.
        let has_tile_resolve =
            samples > 0 && !self.depth && painter.obstacle(Method::Multiview, samples).is_none();
        let candidates: &[Method] = match self.mode {
            StereoMode::TwoPass => &[],
            StereoMode::Multiview => &[Method::Multiview, Method::SinglePass],
            StereoMode::Auto if has_tile_resolve => &[Method::Multiview, Method::SinglePass],
            StereoMode::Auto | StereoMode::SinglePass => &[Method::SinglePass],
        };
        for (tried, &method) in candidates.iter().enumerate() {
            let obstacle = painter
                .obstacle(method, samples)
                .or((method == Method::Multiview && self.depth).then_some("it cannot submit depth"))
                .or_else(|| {
                    (!painter.agrees_with_two_passes(method, samples))
                        .then_some("its test scene came out wrong")
                });
            let Some(obstacle) = obstacle else { return (method, tried > 0) };
            let next = candidates.get(tried + 1).unwrap_or(&Method::TwoPass);
            log::info!(
                "[vr] stereo mode: falling back from {} to {}: {obstacle}",
                method.name(),
                next.name()
            );
        }
        (Method::TwoPass, !candidates.is_empty())
    }
}

fn eye_size(settings: &Settings, Display { recommended_eye, largest_eye }: Display) -> UVec2 {
    let width = if settings.eye_size == 0 { recommended_eye.x } else { settings.eye_size };
    let width = ((width as f32 * settings.resolution_scale).round() as u32).max(SMALLEST_WIDTH);
    let width = width.next_multiple_of(WIDTH_STEP).min(largest_eye.x / WIDTH_STEP * WIDTH_STEP);
    let height =
        (width as f32 * recommended_eye.y as f32 / recommended_eye.x.max(1) as f32).round() as u32;
    UVec2::new(width, height.min(largest_eye.y)).max(UVec2::ONE)
}
