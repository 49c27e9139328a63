//! All of a session's swapchains, and the fall-backs in making them.

use glam::UVec2;
use openxr as xr;
use vr_stage::{EyeImages, EyeLayout, Image, Lost, SwapchainId};

use crate::During;
use crate::gl::Gl;
use crate::swapchain::{Format, Swapchain};

pub struct Swapchains {
    pub eyes: Option<EyeImages>,
    all: Vec<(SwapchainId, Images)>,
    session: xr::Session<xr::OpenGL>,
    gl: Gl,
    /// The colour formats that are offered and have not been passed over, best first.
    colours: Vec<Format>,
    offers_depth: bool,
    widest_image: u32,
}

/// The colour and the depth that one [`SwapchainId`] names.
pub struct Images {
    pub colour: Swapchain,
    pub depth: Option<Swapchain>,
    /// The display time of the frame that last drew into it.
    pub drawn_for: Option<xr::Time>,
    is_layered: bool,
}

impl Swapchains {
    /// Makes the quads' swapchains. The eyes' come with [`Swapchains::configure_eyes`].
    pub fn new(
        session: &xr::Session<xr::OpenGL>,
        gl: Gl,
        widest_image: u32,
    ) -> Result<Swapchains, Lost> {
        let offered = session.enumerate_swapchain_formats().during("listing its image formats")?;
        let colours: Vec<_> =
            Format::COLOURS.into_iter().filter(|format| offered.contains(&format.code)).collect();
        if colours.is_empty() {
            return Err(Lost(format!(
                "the OpenXR runtime offers no RGBA image format, only {offered:x?}; update it"
            )));
        }
        let takes_depth = session.instance().exts().khr_composition_layer_depth.is_some();
        let offers_depth = takes_depth && offered.contains(&Format::DEPTH.code);
        let mut swapchains = Swapchains {
            eyes: None,
            all: Vec::new(),
            session: session.clone(),
            gl,
            colours,
            offers_depth,
            widest_image,
        };
        for (id, size) in SwapchainId::QUADS {
            let images = swapchains.create(size, 1).during("creating an image")?;
            swapchains.all.push((id, images));
        }
        Ok(swapchains)
    }

    pub fn get(&self, wanted: SwapchainId) -> Option<&Images> {
        self.all.iter().find(|(id, _)| *id == wanted).map(|(_, images)| images)
    }

    /// Gives the nearest to `wanted` that the runtime accepts.
    pub fn configure_eyes(&mut self, wanted: EyeImages) -> Result<EyeImages, Lost> {
        self.eyes = None;
        self.all.retain(|(id, _)| !matches!(id, SwapchainId::Eyes | SwapchainId::RightEye));
        let mut layout = wanted.layout;
        let mut eyes = loop {
            let (next, refused) = match layout {
                EyeLayout::Layered => (EyeLayout::SideBySide, "an image of two layers"),
                EyeLayout::SideBySide => (EyeLayout::Separate, "a double-wide image"),
                EyeLayout::Separate => {
                    break self
                        .create_eyes(wanted.size, layout)
                        .during("creating the eyes' images")?;
                }
            };
            match self.create_eyes(wanted.size, layout) {
                Ok(eyes) => break eyes,
                Err(error) => log::info!(
                    "[vr] the runtime cannot make {refused} ({error:?}); the eyes do without"
                ),
            }
            layout = next;
        };
        let depth = wanted.depth && self.add_depth(&mut eyes);
        let linear = eyes[0].colour.format != Format::SRGB;
        self.all.extend([SwapchainId::Eyes, SwapchainId::RightEye].into_iter().zip(eyes));
        Ok(*self.eyes.insert(EyeImages { size: wanted.size, layout, depth, linear }))
    }

    fn create_eyes(&mut self, eye: UVec2, layout: EyeLayout) -> xr::Result<Vec<Images>> {
        match layout {
            EyeLayout::Layered => Ok(vec![self.create(eye, 2)?]),
            EyeLayout::SideBySide if 2 * eye.x > self.widest_image => {
                Err(xr::sys::Result::ERROR_LIMIT_REACHED)
            }
            EyeLayout::SideBySide => Ok(vec![self.create(eye * UVec2::new(2, 1), 1)?]),
            EyeLayout::Separate => {
                let mut left = self.create(eye, 1)?;
                let right = self.create(eye, 1)?;
                // Both eyes are drawn the same way, so if the right one took a later format the left must too.
                if left.colour.format != right.colour.format {
                    left = self.create(eye, 1)?;
                }
                Ok(vec![left, right])
            }
        }
    }

    fn add_depth(&self, eyes: &mut [Images]) -> bool {
        let create = |eye: &Images| {
            Swapchain::new(
                &self.session,
                self.gl,
                Format::DEPTH,
                eye.colour.size,
                1 + u32::from(eye.is_layered),
            )
        };
        let depths: xr::Result<Vec<_>> = if self.offers_depth {
            eyes.iter().map(create).collect()
        } else {
            Err(xr::sys::Result::ERROR_FEATURE_UNSUPPORTED)
        };
        match depths {
            Ok(depths) => {
                for (eye, depth) in eyes.iter_mut().zip(depths) {
                    eye.depth = Some(depth);
                }
                true
            }
            Err(error) => {
                log::info!("[vr] the runtime takes no float depth ({error:?}); none is submitted");
                false
            }
        }
    }

    /// In the best format that works. A failure is blamed on a format only if a later one succeeds.
    fn create(&mut self, size: UVec2, layers: u32) -> xr::Result<Images> {
        let mut failure = xr::sys::Result::ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED;
        for (index, format) in self.colours.clone().into_iter().enumerate() {
            match Swapchain::new(&self.session, self.gl, format, size, layers) {
                Ok(colour) => {
                    for passed in self.colours.drain(..index) {
                        log::warn!(
                            "[vr] the runtime lists {} but cannot make it; using {}",
                            passed.name,
                            format.name
                        );
                    }
                    return Ok(Images {
                        colour,
                        depth: None,
                        drawn_for: None,
                        is_layered: layers > 1,
                    });
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// As [`Headset::draw_into`](vr_stage::Headset::draw_into), for the frame of this display `time`.
    pub fn draw_into(
        &mut self,
        wanted: SwapchainId,
        time: xr::Time,
        draw: &mut dyn FnMut(Image),
    ) -> Result<bool, Lost> {
        let Some((_, images)) = self.all.iter_mut().find(|(id, _)| *id == wanted) else {
            return Ok(false);
        };
        let size = images.colour.size;
        let linear = images.colour.format != Format::SRGB;
        let Some(colour) = images.colour.acquire()? else { return Ok(false) };
        let depth = match images.depth.as_mut().map(Swapchain::acquire).transpose()? {
            Some(None) => return Ok(false),
            depth => depth.flatten(),
        };
        let depth_texture = depth.as_ref().map(|depth| depth.texture);
        draw(Image {
            texture: colour.texture,
            depth_texture,
            size,
            layered: images.is_layered,
            linear,
        });
        colour.release()?;
        if let Some(depth) = depth {
            depth.release()?;
        }
        images.drawn_for = Some(time);
        Ok(true)
    }
}
