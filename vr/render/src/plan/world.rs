//! Culls the world segment and sorts what is left into passes.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3A, Vec4};
use vr_commands::{Command, CommandList, Draw, LibraryId, Space, Sprite, SpriteStyle};

use super::ranges::{LEFT_OUT, Queue};
use super::view::{View, Viewer};
use super::{Method, Plan, Request, Step, WorldPlan};
use crate::prepare::{Catalogue, Node, NodeContent, Pass};

/// A camera's meshes are drawn in at most this many ranges.
const MOST_RANGES: usize = 32;
/// The indices that are always worth going through in vain to spare a range.
const LEAST_WASTE: u64 = 256;

/// What is resident tends to be near. So it comes first where it can hide things and last where it blends, and a
/// level's plain surfaces, such as its ground, come after its textured ones. Shaders that discard or blend come late,
/// since they stop a tiled GPU's early depth test.
const ORDER: [(Pass, LibraryId); 2 * Pass::ALL.len()] = [
    (Pass::Instruments, LibraryId::Resident),
    (Pass::Instruments, LibraryId::Level),
    (Pass::Plain, LibraryId::Resident),
    (Pass::Opaque, LibraryId::Resident),
    (Pass::Opaque, LibraryId::Level),
    (Pass::Plain, LibraryId::Level),
    (Pass::Cutout, LibraryId::Resident),
    (Pass::Cutout, LibraryId::Level),
    (Pass::PlainDome, LibraryId::Resident),
    (Pass::Dome, LibraryId::Resident),
    (Pass::Sky, LibraryId::Resident),
    (Pass::PlainDome, LibraryId::Level),
    (Pass::Dome, LibraryId::Level),
    (Pass::Sky, LibraryId::Level),
    (Pass::Fading, LibraryId::Level),
    (Pass::Fading, LibraryId::Resident),
    (Pass::Decal, LibraryId::Resident),
    (Pass::Decal, LibraryId::Level),
    (Pass::Translucent, LibraryId::Level),
    (Pass::Translucent, LibraryId::Resident),
];

/// What a world is planned from.
pub struct Scene<'a> {
    pub list: &'a CommandList,
    pub catalogues: &'a [Catalogue; 2],
    /// The arena's index of the list's first animated value.
    pub first_value: u32,
    /// Every pass is used, whether or not anything is in it.
    pub warm_up: bool,
}

/// The queues of one camera. They are kept only for their memory.
pub struct WorldPlanner {
    /// By pass, then library.
    meshes: [[Queue; 2]; Pass::ALL.len()],
    glows: Vec<SpriteRecord>,
    markers: Vec<SpriteRecord>,
    triangles: u32,
}

/// Where and how one draw appears, as `shaders/mesh.vert` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlacementRecord {
    rows: [Vec4; 3],
    first_value: f32,
    opacity: f32,
    region: f32,
    scale: f32,
}

impl PlacementRecord {
    /// The regions.
    pub const OUTDOORS: f32 = 0.0;
    pub const SKY: f32 = 1.0;
    pub const INDOORS: f32 = 2.0;
}

/// The `Sprite` of `shaders/sprite.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SpriteRecord {
    centre: [f32; 3],
    size: f32,
    colour: [u8; 4],
    /// The texture's size in texels.
    extent: [u16; 2],
    layer: u16,
    is_additive: u16,
}

/// One part of one draw on its way down its tree.
struct Descent<'a> {
    view: &'a View,
    nodes: &'a [Node],
    transform: &'a Affine3A,
    scale: f32,
    /// For what lies wholly within `clear_within` of the head.
    pass: Pass,
    clear_within: f32,
    pass_further_off: Pass,
    library_id: LibraryId,
    placement: u32,
}

impl WorldPlanner {
    pub fn with_room() -> Self {
        Self {
            meshes: std::array::from_fn(|_| std::array::from_fn(|_| Queue::with_room())),
            glows: Vec::with_capacity(4096),
            markers: Vec::with_capacity(16),
            triangles: 0,
        }
    }

    /// Adds the steps that draw the world for one viewer.
    pub fn plan(&mut self, plan: &mut Plan, scene: &Scene, viewer: Viewer) -> WorldPlan {
        let method = match viewer {
            Viewer::Player(Request::Stereo { method, .. }) => Some(method),
            _ => None,
        };
        let instances = method.map_or(1, Method::instances_per_copy);
        let mut world =
            WorldPlan { steps: plan.steps.len()..plan.steps.len(), ..WorldPlan::default() };
        for commands in
            scene.list.world.commands.chunk_by(|_, next| !matches!(next, Command::Camera(_)))
        {
            let [Command::Camera(camera), commands @ ..] = commands else { continue };
            let view = View::new(camera, viewer, 1.0 - scene.list.staging.dimming);
            let (left, right) = view.blocks(method);
            let left = plan.arena.push_at(&[left]);
            let blocks = [left, right.map_or(left, |right| plan.arena.push_at(&[right]))];
            plan.steps.push(Step::View(blocks));
            world.first_view.get_or_insert(blocks);
            for command in commands {
                match command {
                    // What moves with the player's head has no place before another camera.
                    Command::Mesh(Draw { space: Space::Seat, .. })
                        if matches!(viewer, Viewer::Inset(_)) => {}
                    Command::Mesh(draw) => {
                        world.covers_all |= self.add_mesh(plan, scene, &view, draw)
                    }
                    Command::Sprite(sprite) => self.add_sprite(scene, &view, sprite),
                    Command::Camera(_) => {}
                }
            }
            if scene.warm_up {
                self.touch_every_pass(scene);
            }
            if let Viewer::Inset(_) = viewer {
                // The instruments' texture cannot show itself.
                for queue in &mut self.meshes[Pass::Instruments as usize] {
                    queue.clear();
                }
                self.markers.clear();
            }
            self.gather(scene);
            self.flush(plan, instances);
        }
        world.steps.end = plan.steps.len();
        world
    }

    /// Returns whether the mesh is a sky that covers every pixel.
    fn add_mesh(&mut self, plan: &mut Plan, scene: &Scene, view: &View, draw: &Draw) -> bool {
        let catalogue = &scene.catalogues[draw.mesh.library_id as usize];
        let Some(parts) = catalogue.meshes.get(draw.mesh.index as usize) else { return false };
        let transform = match draw.space {
            Space::World => {
                Affine3A { translation: draw.transform.translation - view.anchor, ..draw.transform }
            }
            Space::Seat => view.anchor_from_seat * draw.transform,
        };
        let rows = Mat4::from(transform).transpose();
        let squares =
            rows.x_axis * rows.x_axis + rows.y_axis * rows.y_axis + rows.z_axis * rows.z_axis;
        let scale = Vec3A::from_vec4(squares).max_element().sqrt();
        let mut place = |rows: Mat4, region: f32| {
            let record = PlacementRecord {
                rows: [rows.x_axis, rows.y_axis, rows.z_axis],
                first_value: (scene.first_value + draw.first_value) as f32,
                opacity: draw.opacity,
                region,
                scale,
            };
            (plan.arena.push_at(&[record]) / size_of::<Vec4>()) as u32
        };
        let region =
            if draw.is_indoors { PlacementRecord::INDOORS } else { PlacementRecord::OUTDOORS };
        let nodes = &catalogue.nodes[..];
        let library_id = draw.mesh.library_id;
        let mut placement = None;
        let mut covers_all = parts.iter().any(|part| part.pass.is_sky());
        for part in parts {
            let root = &nodes[part.root as usize];
            if part.pass.is_sky()
                && let NodeContent::Leaf(leaf) = root.content
            {
                let placement = place(Mat4::from(draw.transform).transpose(), PlacementRecord::SKY);
                let off_centre = draw.transform.translation.length();
                let reach = (root.centre.length() + root.radius) * scale + off_centre;
                let is_solid = draw.opacity == 1.0 && reach < view.fade_start;
                let pass = if is_solid { part.pass } else { Pass::Sky };
                self.queue(pass, library_id).push(leaf..leaf + 1, placement);
                covers_all &= is_solid && off_centre < part.closed_within * scale;
                continue;
            }
            let centre = transform.transform_point3a(root.centre);
            let distance = centre.distance(view.head);
            let radius = root.radius * scale;
            if distance - radius < view.far && view.sees(centre, radius) {
                let placement = *placement.get_or_insert_with(|| place(rows, region));
                let pass = match part.pass {
                    _ if draw.opacity < 1.0 => Pass::Translucent,
                    // The opaque shader puts everything behind the glass.
                    Pass::Opaque if draw.is_indoors => Pass::Cutout,
                    pass => pass,
                };
                let is_solid = matches!(pass, Pass::Plain | Pass::Opaque | Pass::Cutout);
                let descent = Descent {
                    view,
                    nodes,
                    transform: &transform,
                    scale,
                    pass,
                    clear_within: if is_solid { view.fade_start } else { view.far },
                    pass_further_off: if is_solid { Pass::Fading } else { pass },
                    library_id,
                    placement,
                };
                self.visit::<false>(&descent, root, centre, distance);
            }
        }
        covers_all
    }

    /// Queues the leaves under a node that is in sight. One that `IS_INSIDE` is known to be within the view's sides.
    #[inline(always)]
    fn visit<const IS_INSIDE: bool>(
        &mut self,
        descent: &Descent,
        node: &Node,
        centre: Vec3A,
        distance: f32,
    ) {
        let radius = node.radius * descent.scale;
        let is_clear = distance + radius <= descent.clear_within;
        if let NodeContent::Branch { children, .. } = node.content {
            if !IS_INSIDE && !descent.view.sees_all_of(centre, radius) {
                return self.descend::<false>(descent, children);
            }
            if !is_clear {
                return self.descend::<true>(descent, children);
            }
        }
        let pass = if is_clear { descent.pass } else { descent.pass_further_off };
        self.queue(pass, descent.library_id).push(node.leaves(), descent.placement);
    }

    fn descend<const IS_INSIDE: bool>(&mut self, descent: &Descent, children: [u32; 2]) {
        let view = descent.view;
        for child in children {
            let child = &descent.nodes[child as usize];
            let centre = descent.transform.transform_point3a(child.centre);
            let distance = centre.distance(view.head);
            let radius = child.radius * descent.scale;
            if distance - radius < view.far && (IS_INSIDE || view.sees(centre, radius)) {
                self.visit::<IS_INSIDE>(descent, child, centre, distance);
            }
        }
    }

    fn queue(&mut self, pass: Pass, library_id: LibraryId) -> &mut Queue {
        &mut self.meshes[pass as usize][library_id as usize]
    }

    fn add_sprite(&mut self, scene: &Scene, view: &View, sprite: &Sprite) {
        let centre = Vec3A::from(sprite.centre) - view.anchor;
        let texture =
            scene.catalogues[LibraryId::Resident as usize].textures.get(sprite.texture.0 as usize);
        if let Some(texture) = texture.filter(|_| view.sees(centre, sprite.size)) {
            let is_glow = sprite.style == SpriteStyle::Glow;
            let queue = if is_glow { &mut self.glows } else { &mut self.markers };
            queue.push(SpriteRecord {
                centre: centre.into(),
                size: sprite.size,
                colour: sprite.colour,
                extent: texture.extent.as_u16vec2().into(),
                layer: texture.index,
                is_additive: is_glow.into(),
            });
            self.triangles += 2;
        }
    }

    fn touch_every_pass(&mut self, scene: &Scene) {
        if scene.catalogues[LibraryId::Resident as usize].leaves.is_empty() {
            return;
        }
        for pass in Pass::ALL {
            self.queue(pass, LibraryId::Resident).push(0..1, LEFT_OUT);
        }
        self.glows.push(SpriteRecord::zeroed());
        self.markers.push(SpriteRecord::zeroed());
    }

    /// Bridges ever wider gaps between the leaves, until the ranges are few enough.
    fn gather(&mut self, scene: &Scene) {
        let mut waste = LEAST_WASTE;
        for libraries in &mut self.meshes {
            for (queue, catalogue) in libraries.iter_mut().zip(scene.catalogues) {
                self.triangles += queue.gather(&catalogue.leaves, waste);
            }
        }
        let queues = self.meshes.as_flattened_mut();
        while queues.iter().map(Queue::ranges).sum::<usize>() > MOST_RANGES {
            waste *= 2;
            for queue in queues.iter_mut() {
                queue.join(waste);
            }
        }
    }

    fn flush(&mut self, plan: &mut Plan, instances: u32) {
        for (pass, library_id) in ORDER {
            let queue = self.queue(pass, library_id);
            if queue.ranges() > 0 {
                let commands = queue.write(&mut plan.arena, instances);
                plan.steps.push(Step::Meshes { pass, library_id, commands, count: queue.ranges() });
                queue.clear();
            }
        }
        flush_sprites(plan, &mut self.glows, false);
        flush_sprites(plan, &mut self.markers, true);
        plan.triangles += std::mem::take(&mut self.triangles);
    }
}

fn flush_sprites(plan: &mut Plan, queue: &mut Vec<SpriteRecord>, through_walls: bool) {
    if !queue.is_empty() {
        plan.steps.push(Step::Sprites { records: plan.arena.push(queue), through_walls });
        queue.clear();
    }
}
