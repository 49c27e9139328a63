//! Culls the world segment and sorts what is left into passes.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec3A, Vec4};
use vr_commands::{Command, CommandList, Draw, Shelf, Space, Sprite, SpriteStyle};

use super::view::{View, Viewer};
use super::{Method, Plan, Request, Step, WorldPlan};
use crate::prepare::{Catalogue, Node, NodeContent, Part, Pass};

pub struct Scene<'a> {
    pub list: &'a CommandList,
    pub catalogues: &'a [Catalogue; 2],
    /// The arena's index of the list's first animated value.
    pub first_value: u32,
    pub warm_up: bool,
}

/// The queues of one camera. They are kept only for their memory.
pub struct WorldPlanner {
    /// By pass, then shelf; near to far within a draw.
    meshes: [[Vec<IndirectDraw>; 2]; Pass::ALL.len()],
    glows: Vec<SpriteRecord>,
    markers: Vec<SpriteRecord>,
    triangles: u32,
}

/// GL's `DrawElementsIndirectCommand`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct IndirectDraw {
    indices: u32,
    instances: u32,
    first_index: u32,
    base_vertex: u32,
    placement: u32,
}

/// The per-draw attributes of `shaders/mesh.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PlacementRecord {
    rows: [Vec4; 3],
    first_value: f32,
    opacity: f32,
    /// 1 for a sky, -1 indoors, and otherwise 0.
    whereabouts: f32,
    scale: f32,
}

/// The `Sprite` of `shaders/sprite.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SpriteRecord {
    centre: [f32; 3],
    size: f32,
    colour: [u8; 4],
    /// The texture's far corner, in 65535ths.
    extent: [u16; 2],
    layer: u16,
    is_additive: u16,
}

/// One part of one draw on its way down its tree.
struct Descent<'a> {
    view: &'a View,
    nodes: &'a [Node],
    transform: Affine3A,
    scale: f32,
    pass: Pass,
    shelf: Shelf,
    template: IndirectDraw,
}

impl WorldPlanner {
    pub fn with_room() -> Self {
        Self {
            meshes: std::array::from_fn(|_| std::array::from_fn(|_| Vec::with_capacity(1024))),
            glows: Vec::with_capacity(4096),
            markers: Vec::with_capacity(16),
            triangles: 0,
        }
    }

    pub fn plan(&mut self, plan: &mut Plan, scene: &Scene, viewer: Viewer) -> WorldPlan {
        let method = match viewer {
            Viewer::Player(Request::Stereo { method, .. }) => Some(method),
            _ => None,
        };
        let instances = if method == Some(Method::SinglePass) { 2 } else { 1 };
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
                        world.covers_all |= self.add_mesh(plan, scene, &view, draw, instances)
                    }
                    Command::Sprite(sprite) => self.add_sprite(scene, &view, sprite),
                    Command::Camera(_) => {}
                }
            }
            if scene.warm_up {
                self.touch_every_pass(plan, scene, instances);
            }
            if let Viewer::Inset(_) = viewer {
                // The face sheet cannot show itself.
                self.meshes[Pass::Face as usize].iter_mut().for_each(Vec::clear);
                self.markers.clear();
            }
            self.flush(plan);
        }
        world.steps.end = plan.steps.len();
        world
    }

    /// Returns whether the mesh is a sky that paints every pixel.
    fn add_mesh(
        &mut self,
        plan: &mut Plan,
        scene: &Scene,
        view: &View,
        draw: &Draw,
        instances: u32,
    ) -> bool {
        let catalogue = &scene.catalogues[draw.mesh.shelf as usize];
        let Some(parts) = catalogue.meshes.get(draw.mesh.index as usize) else { return false };
        let transform = match draw.space {
            Space::World => {
                Affine3A { translation: draw.transform.translation - view.anchor, ..draw.transform }
            }
            Space::Seat => view.anchor_from_seat * draw.transform,
        };
        let axes = transform.matrix3;
        let scale = axes
            .x_axis
            .length_squared()
            .max(axes.y_axis.length_squared())
            .max(axes.z_axis.length_squared())
            .sqrt();
        let mut place = |transform: Affine3A, is_sky: bool| {
            let rows = Mat4::from(transform).transpose();
            let record = PlacementRecord {
                rows: [rows.x_axis, rows.y_axis, rows.z_axis],
                first_value: (scene.first_value + draw.first_value) as f32,
                opacity: draw.opacity,
                whereabouts: f32::from(is_sky) - f32::from(draw.is_indoors),
                scale,
            };
            IndirectDraw {
                instances,
                placement: plan.arena.push(&[record]).start,
                ..IndirectDraw::zeroed()
            }
        };
        let (mut template, mut covers_all) = (None, false);
        for part in parts {
            let (nodes, shelf) = (&catalogue.nodes[..], draw.mesh.shelf);
            let root = &nodes[part.root as usize];
            if part.pass == Pass::Sky {
                self.queue(Pass::Sky, shelf, root.content, place(draw.transform, true));
                covers_all |= sky_is_closed(part, root, draw, scale, view);
                continue;
            }
            let centre = transform.transform_point3a(root.centre);
            let distance = centre.distance(view.head);
            if is_in_sight(view, centre, distance, root.radius * scale) {
                let template = *template.get_or_insert_with(|| place(transform, false));
                let pass = if draw.opacity < 1.0 { Pass::Translucent } else { part.pass };
                self.descend(
                    &Descent { view, nodes, transform, scale, pass, shelf, template },
                    root,
                    distance,
                );
            }
        }
        covers_all
    }

    /// Queues the leaves under a node that is in sight, nearest first.
    fn descend(&mut self, descent: &Descent, node: &Node, distance: f32) {
        let Descent { view, scale, .. } = *descent;
        match node.content {
            NodeContent::Branch(children) => {
                let locate = |child: u32| {
                    let node = &descent.nodes[child as usize];
                    let centre = descent.transform.transform_point3a(node.centre);
                    let distance = centre.distance(view.head);
                    is_in_sight(view, centre, distance, node.radius * scale)
                        .then_some((node, distance))
                };
                match (locate(children[0]), locate(children[1])) {
                    (Some(a), Some(b)) => {
                        let (near, far) = if a.1 <= b.1 { (a, b) } else { (b, a) };
                        self.descend(descent, near.0, near.1);
                        self.descend(descent, far.0, far.1);
                    }
                    (Some(only), None) | (None, Some(only)) => {
                        self.descend(descent, only.0, only.1)
                    }
                    (None, None) => {}
                }
            }
            leaf => {
                let is_solid = matches!(descent.pass, Pass::Opaque | Pass::Cutout);
                let fades = is_solid && distance + node.radius * scale > view.fade_start;
                self.queue(
                    if fades { Pass::Fading } else { descent.pass },
                    descent.shelf,
                    leaf,
                    descent.template,
                );
            }
        }
    }

    fn queue(&mut self, pass: Pass, shelf: Shelf, leaf: NodeContent, template: IndirectDraw) {
        if let NodeContent::Leaf { first_index, indices, triangles } = leaf {
            self.meshes[pass as usize][shelf as usize].push(IndirectDraw {
                indices,
                first_index,
                ..template
            });
            self.triangles += triangles;
        }
    }

    fn add_sprite(&mut self, scene: &Scene, view: &View, sprite: &Sprite) {
        let centre = Vec3A::from(sprite.centre) - view.anchor;
        let texture =
            scene.catalogues[Shelf::Resident as usize].textures.get(sprite.texture.0 as usize);
        if let Some(texture) = texture.filter(|_| view.faces(centre, sprite.size)) {
            let is_glow = sprite.style == SpriteStyle::Glow;
            let queue = if is_glow { &mut self.glows } else { &mut self.markers };
            queue.push(SpriteRecord {
                centre: centre.into(),
                size: sprite.size,
                colour: sprite.colour,
                extent: (texture.extent * f32::from(u16::MAX)).as_u16vec2().into(),
                layer: texture.index,
                is_additive: is_glow.into(),
            });
            self.triangles += 2;
        }
    }

    fn touch_every_pass(&mut self, plan: &mut Plan, scene: &Scene, instances: u32) {
        if scene.catalogues[Shelf::Resident as usize].meshes.is_empty() {
            return;
        }
        let placement = plan.arena.push(&[PlacementRecord::zeroed()]).start;
        for queues in &mut self.meshes {
            queues[Shelf::Resident as usize].push(IndirectDraw {
                indices: 3,
                instances,
                placement,
                ..Zeroable::zeroed()
            });
        }
        self.glows.push(SpriteRecord::zeroed());
        self.markers.push(SpriteRecord::zeroed());
    }

    fn flush(&mut self, plan: &mut Plan) {
        for pass in Pass::ALL {
            // What is resident tends to be near, and what blends goes far to near.
            let blends_in_depth_order = matches!(pass, Pass::Fading | Pass::Translucent);
            let mut shelves = [Shelf::Resident, Shelf::Level];
            if blends_in_depth_order {
                shelves.reverse();
            }
            for shelf in shelves {
                let queue = &mut self.meshes[pass as usize][shelf as usize];
                if !queue.is_empty() {
                    if blends_in_depth_order {
                        queue.reverse();
                    }
                    let commands = plan.arena.push_at(queue);
                    plan.steps.push(Step::Meshes { pass, shelf, commands, count: queue.len() });
                    queue.clear();
                }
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

#[inline]
fn is_in_sight(view: &View, centre: Vec3A, distance: f32, radius: f32) -> bool {
    distance - radius < view.far && view.faces(centre, radius)
}

fn sky_is_closed(part: &Part, root: &Node, draw: &Draw, scale: f32, view: &View) -> bool {
    let off_centre = draw.transform.translation.length();
    let reach = (root.centre.length() + root.radius) * scale + off_centre;
    draw.opacity == 1.0 && off_centre < part.closed_within * scale && reach < view.fade_start
}
