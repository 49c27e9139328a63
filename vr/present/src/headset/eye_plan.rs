//! Settles how the eyes are drawn, between the options, the driver and the runtime.

use glam::UVec2;
use vr_render::{Capabilities, EyeSetup, Method, Renderer};
use vr_stage::{EyeImages, EyeLayout, EyeSizes, Headset, Lost};

use crate::{EyeOptions, Msaa, StereoMode};

/// Rasterisation depends on a viewport's offset, so the right eye starts on a tile's edge.
const WIDTH_STEP: u32 = 8;
const SMALLEST_WIDTH: u32 = 64;
/// The levels of MSAA, from the best.
pub const LEVELS: [u32; 3] = [4, 2, 0];

/// What the options ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeRequest {
    pub size: UVec2,
    mode: StereoMode,
    /// The most, where they are automatic.
    samples: u32,
    pub has_automatic_samples: bool,
    depth: bool,
}

/// What came of a request.
#[derive(Clone, Copy, Debug)]
pub struct EyePlan {
    pub request: EyeRequest,
    pub setup: EyeSetup,
    pub fell_back: bool,
    /// Which of the [`LEVELS`] have drawn the test scene, and came out right.
    usable: [bool; LEVELS.len()],
    asked_for: EyeImages,
}

impl EyeRequest {
    /// Unless the GPU's times `can_choose` them, automatic samples are none.
    pub fn new(options: &EyeOptions, display: EyeSizes, can_choose: bool) -> Self {
        let has_automatic_samples = options.msaa == Msaa::Auto && can_choose;
        let samples = match options.msaa {
            Msaa::Auto if can_choose => LEVELS[0],
            Msaa::Auto | Msaa::Off => 0,
            Msaa::Two => 2,
            Msaa::Four => 4,
        };
        Self {
            size: eye_size(options, display),
            mode: options.stereo_mode,
            samples,
            has_automatic_samples,
            depth: options.submit_depth,
        }
    }

    /// The one way of drawing that is known to have run on a Steam Frame.
    pub fn safe(options: &EyeOptions, display: EyeSizes) -> Self {
        Self {
            size: eye_size(options, display),
            mode: StereoMode::TwoPass,
            samples: 0,
            has_automatic_samples: false,
            depth: false,
        }
    }

    /// Configures the headset and the renderer. The images of the `last` plan are kept if they suit.
    pub fn settle(
        self,
        last: Option<EyePlan>,
        headset: &mut dyn Headset,
        renderer: &mut Renderer,
    ) -> Result<EyePlan, Lost> {
        let capabilities = *renderer.gl().capabilities();
        let methods = self.methods(&capabilities);
        // Samples show and the method does not, so every method is tried before fewer samples are.
        let mut ways = LEVELS
            .into_iter()
            .filter(|&samples| samples <= self.samples)
            .flat_map(|samples| methods.iter().map(move |&method| (method, samples)))
            .peekable();
        let mut granted = last.map(|last| (last.asked_for, last.setup.images));
        let (asked_for, setup) = loop {
            let (method, samples) = ways.next().expect("the last way is always taken");
            let obstacle = match self.obstacle(method, samples, &capabilities) {
                Some(obstacle) => obstacle,
                None => {
                    let asked_for = self.images(method, &capabilities);
                    let images = match granted {
                        Some((earlier, images)) if earlier == asked_for => images,
                        _ => {
                            renderer.forget_images();
                            headset.configure_eyes(asked_for)?
                        }
                    };
                    granted = Some((asked_for, images));
                    let setup = EyeSetup { images, method, samples };
                    match fault_of(setup, renderer) {
                        Some(fault) if ways.peek().is_some() => fault,
                        Some(fault) => {
                            log::warn!("[vr] stereo mode: nothing is plainer, although {fault}");
                            break (asked_for, setup);
                        }
                        None => break (asked_for, setup),
                    }
                }
            };
            if let Some(&next) = ways.peek() {
                log_fall_back((method, samples), next, obstacle);
            }
        };
        let mut plan = EyePlan {
            request: self,
            setup,
            fell_back: setup.method != methods[0],
            usable: LEVELS.map(|samples| samples == setup.samples),
            asked_for,
        };
        if self.has_automatic_samples {
            plan.prepare_fewer_samples(renderer)?;
        }
        plan.apply(renderer)?;
        Ok(plan)
    }

    /// From the best. Every driver can do the last.
    fn methods(self, capabilities: &Capabilities) -> &'static [Method] {
        match self.mode {
            StereoMode::TwoPass => &[Method::TwoPass],
            StereoMode::Auto if capabilities.foveated => &[Method::TwoPass],
            StereoMode::Auto | StereoMode::SinglePass => &[Method::SinglePass, Method::TwoPass],
            StereoMode::Multiview => &[Method::Multiview, Method::SinglePass, Method::TwoPass],
        }
    }

    fn obstacle(
        self,
        method: Method,
        samples: u32,
        capabilities: &Capabilities,
    ) -> Option<&'static str> {
        let needs_depth = method == Method::Multiview && self.depth;
        capabilities.obstacle(method, samples).or(needs_depth.then_some("it cannot submit depth"))
    }

    fn images(self, method: Method, capabilities: &Capabilities) -> EyeImages {
        let layout = match method {
            Method::Multiview => EyeLayout::Layered,
            Method::TwoPass if capabilities.foveated => EyeLayout::Separate,
            Method::TwoPass | Method::SinglePass => EyeLayout::SideBySide,
        };
        EyeImages { size: self.size, layout, depth: self.depth, linear: false }
    }
}

impl EyePlan {
    /// Changes to the best usable level that has at most this many samples, if there is one.
    pub fn limit_samples(&mut self, most: u32, renderer: &mut Renderer) -> Result<(), Lost> {
        let mut levels = LEVELS.into_iter().zip(self.usable);
        match levels.find(|&(samples, is_usable)| is_usable && samples <= most) {
            Some((samples, _)) if samples != self.setup.samples => {
                self.setup.samples = samples;
                self.apply(renderer)
            }
            _ => Ok(()),
        }
    }

    /// Does now whatever would make a later step down cost a frame.
    fn prepare_fewer_samples(&mut self, renderer: &mut Renderer) -> Result<(), Lost> {
        for (samples, is_usable) in LEVELS.into_iter().zip(&mut self.usable) {
            let setup = EyeSetup { samples, ..self.setup };
            if samples < self.setup.samples && renderer.test_eyes(setup) {
                *is_usable = true;
                renderer.configure_eyes(setup).map_err(|error| Lost(error.to_string()))?;
            }
        }
        Ok(())
    }

    fn apply(&self, renderer: &mut Renderer) -> Result<(), Lost> {
        let EyeSetup { images, method, samples } = self.setup;
        renderer.configure_eyes(self.setup).map_err(|error| Lost(error.to_string()))?;
        let UVec2 { x: width, y: height } = images.size;
        let apart = if images.layout == EyeLayout::Separate { ", an image each" } else { "" };
        log::info!(
            "[vr] stereo mode: {}, msaa {samples}, eye {width}x{height}{apart}",
            method.name()
        );
        Ok(())
    }
}

/// What is wrong with drawing this way into the images that the runtime gave, if anything is.
fn fault_of(setup: EyeSetup, renderer: &mut Renderer) -> Option<&'static str> {
    if setup.images.layout == EyeLayout::Separate && setup.method != Method::TwoPass {
        return Some("the runtime has no image for both eyes");
    }
    (!renderer.test_eyes(setup)).then_some("its test scene came out wrong")
}

fn log_fall_back(
    (method, samples): (Method, u32),
    (next_method, next_samples): (Method, u32),
    why: &str,
) {
    if samples == next_samples {
        let [from, to] = [method, next_method].map(Method::name);
        log::info!("[vr] stereo mode: falling back from {from} to {to}: {why}");
    } else {
        log::info!("[vr] msaa: falling back from {samples} to {next_samples}: {why}");
    }
}

fn eye_size(options: &EyeOptions, EyeSizes { recommended_eye, largest_eye }: EyeSizes) -> UVec2 {
    let width = options.width.unwrap_or(recommended_eye.x);
    let width = ((width as f32 * options.resolution_scale).round() as u32).max(SMALLEST_WIDTH);
    let width = width.next_multiple_of(WIDTH_STEP).min(largest_eye.x / WIDTH_STEP * WIDTH_STEP);
    let height =
        (width as f32 * recommended_eye.y as f32 / recommended_eye.x.max(1) as f32).round() as u32;
    UVec2::new(width, height.min(largest_eye.y)).max(UVec2::ONE)
}
