//! Framebuffers are made on first use and kept, so callers name only what they draw into.

use glow::HasContext;
use vr_commands::Rect;

use super::Gl;
use super::texture::texture_named;

/// What to draw into. With no attachment it is the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub colour: Option<Attachment>,
    pub depth: Option<Attachment>,
}

impl Target {
    pub const WINDOW: Self = Self { colour: None, depth: None };

    pub fn colour(colour: Attachment) -> Self {
        Self { colour: Some(colour), depth: None }
    }

    pub fn with_depth(colour: Attachment, depth: Attachment) -> Self {
        Self { colour: Some(colour), depth: Some(depth) }
    }
}

/// A texture, by its GL name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attachment {
    Flat(u32),
    Layer(u32, u32),
    /// Two layers at once. With samples, they are resolved as they leave the GPU's tile memory.
    Views {
        texture: u32,
        samples: u32,
    },
}

impl Attachment {
    fn texture(self) -> u32 {
        let (Self::Flat(texture) | Self::Layer(texture, _) | Self::Views { texture, .. }) = self;
        texture
    }
}

impl Gl {
    pub(crate) fn draw_into(&self, target: Target) {
        self.bind(glow::DRAW_FRAMEBUFFER, target);
    }

    pub(super) fn read_from(&self, target: Target) {
        self.bind(glow::READ_FRAMEBUFFER, target);
    }

    pub(crate) fn clear_colour(&self, colour: [f32; 4]) {
        // SAFETY: the context is current, and the slice holds one colour.
        unsafe { self.call().clear_buffer_f32_slice(glow::COLOR, 0, &colour) }
    }

    /// Depth writing must be on.
    pub(crate) fn clear_depth(&self) {
        // SAFETY: the context is current.
        unsafe { self.call().clear(glow::DEPTH_BUFFER_BIT) }
    }

    /// Begins a pass that covers every pixel of `target`, so that nothing of it is loaded.
    pub(crate) fn overwrite(&self, target: Target) {
        self.draw_into(target);
        self.scissor(None);
        if self.capabilities.tiled {
            // Mesa ignores a discard of a texture with several layers or levels. A clear is free on the tile.
            self.clear_colour([0.0, 0.0, 0.0, 1.0]);
        } else if target != Target::WINDOW {
            self.discard_colour();
        }
    }

    fn discard_colour(&self) {
        // SAFETY: the context is current.
        unsafe {
            self.call().invalidate_framebuffer(glow::DRAW_FRAMEBUFFER, &[glow::COLOR_ATTACHMENT0])
        }
    }

    /// Tells a tiled GPU that it need not store the depth.
    pub(crate) fn discard_depth(&self) {
        // SAFETY: the context is current.
        unsafe {
            self.call().invalidate_framebuffer(glow::DRAW_FRAMEBUFFER, &[glow::DEPTH_ATTACHMENT])
        }
    }

    /// Copies colour, and depth if `to` has it, resolving samples on the way. `to` is left as the target.
    pub(crate) fn blit(&self, from: Target, source: Rect, to: Target, area: Rect) {
        // Making a framebuffer binds it, so both must exist first.
        self.framebuffer(from);
        self.draw_into(to);
        self.read_from(from);
        self.scissor(None);
        let planes =
            glow::COLOR_BUFFER_BIT | if to.depth.is_some() { glow::DEPTH_BUFFER_BIT } else { 0 };
        let filter = if source.size() == area.size() { glow::NEAREST } else { glow::LINEAR };
        let [a, b, c, d] = [source.min, source.max, area.min, area.max];
        // SAFETY: the context is current.
        unsafe {
            self.call().blit_framebuffer(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y, planes, filter)
        }
    }

    /// Ends a multisampled pass: resolves `from` into `to`, and drops the samples.
    pub(crate) fn resolve(&self, from: Target, to: Target, area: Rect) {
        // Zink resolves on the tile only if the blit's formats are the textures' own, which takes sRGB to be on.
        // Other drivers would then convert every sample.
        let on_tile = self.capabilities.tiled;
        if on_tile {
            self.switch(glow::FRAMEBUFFER_SRGB, true);
        }
        self.blit(from, area, to, area);
        if on_tile {
            self.switch(glow::FRAMEBUFFER_SRGB, false);
        }
        self.draw_into(from);
        self.discard_colour();
        self.discard_depth();
    }

    /// Keeps Zink from letting later work split the pass so far, or undo what was said of its loads and stores.
    pub(crate) fn end_pass(&self) {
        if self.capabilities.tiled {
            self.flush();
        }
    }

    /// For when textures that are not ours have been replaced.
    pub(crate) fn forget_framebuffers(&self) {
        self.delete_framebuffers(|_| true);
    }

    pub(super) fn forget_framebuffers_of(&self, texture: u32) {
        self.delete_framebuffers(|target| {
            [target.colour, target.depth].iter().flatten().any(|a| a.texture() == texture)
        });
    }

    fn delete_framebuffers(&self, is_stale: impl Fn(&Target) -> bool) {
        for (_, name) in
            self.framebuffers.borrow_mut().extract_if(.., |(target, _)| is_stale(target))
        {
            // SAFETY: the context is current.
            unsafe { self.deleting().delete_framebuffer(name) }
        }
    }

    fn bind(&self, binding: u32, target: Target) {
        let name = self.framebuffer(target);
        // SAFETY: the context is current.
        unsafe { self.call().bind_framebuffer(binding, name) }
    }

    fn framebuffer(&self, target: Target) -> Option<glow::Framebuffer> {
        if target == Target::WINDOW {
            return None;
        }
        let mut framebuffers = self.framebuffers.borrow_mut();
        if let Some((_, name)) = framebuffers.iter().find(|(known, _)| *known == target) {
            return Some(*name);
        }
        // SAFETY: the context is current.
        let name = self.made(unsafe { self.call().create_framebuffer() });
        // SAFETY: the context is current.
        unsafe { self.call().bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(name)) };
        if let Some(colour) = target.colour {
            self.attach(glow::COLOR_ATTACHMENT0, colour);
        }
        if let Some(depth) = target.depth {
            self.attach(glow::DEPTH_ATTACHMENT, depth);
        }
        framebuffers.push((target, name));
        Some(name)
    }

    fn attach(&self, point: u32, attachment: Attachment) {
        let gl = self.call();
        let binding = glow::DRAW_FRAMEBUFFER;
        // SAFETY: the context is current; GL checks the names, and the extensions were listed.
        unsafe {
            match (attachment, self.extras.attach_views, self.extras.attach_multisampled_views) {
                (Attachment::Flat(texture), ..) => {
                    gl.framebuffer_texture(binding, point, texture_named(texture), 0)
                }
                (Attachment::Layer(texture, layer), ..) => {
                    gl.framebuffer_texture_layer(
                        binding,
                        point,
                        texture_named(texture),
                        0,
                        layer as i32,
                    );
                }
                (Attachment::Views { texture, samples: 0 }, Some(attach), _) => {
                    attach(binding, point, texture, 0, 0, 2)
                }
                (Attachment::Views { texture, samples }, _, Some(attach)) => {
                    attach(binding, point, texture, 0, samples as i32, 0, 2);
                }
                // The framebuffer stays incomplete, which the self-test finds.
                (Attachment::Views { .. }, ..) => {}
            }
        }
    }
}
