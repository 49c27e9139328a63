//! Turns the data's models into meshes.

use std::collections::HashMap;
use std::marker::PhantomData;

use assets_layout::{Image, Object, Polygon, Primitive, Rgb, Sprite, SpriteAnchor};
use glam::{Vec2, Vec3};
use vr_commands::{
    Bitmap, Library, LibraryId, Mesh, Rgba, Sides, Surface, TextureId, Triangle, Vertex,
};

const TRANSLUCENT_FLAG: u16 = 4;
/// The console blends a translucent polygon half and half.
const TRANSLUCENT_ALPHA: u8 = 128;

/// A library under construction, which takes in only the images that are used, and each once.
pub struct MeshBuilder<'a> {
    pub library: Library,
    textures: HashMap<*const Image, TextureId>,
    /// The images must stay where they are, since they are known by their addresses.
    images: PhantomData<&'a Image>,
}

/// Where in its object a corner is.
#[derive(Clone, Copy)]
pub struct Corner<'a> {
    pub primitive: usize,
    pub polygon: &'a Polygon,
    /// Its place in the polygon, in the file's order.
    pub number: usize,
}

impl Corner<'_> {
    pub fn vertex(&self) -> u16 {
        self.polygon.vertices[self.number]
    }
}

impl<'a> MeshBuilder<'a> {
    pub fn new(library_id: LibraryId) -> Self {
        Self { library: Library::new(library_id), textures: HashMap::new(), images: PhantomData }
    }

    pub fn texture(&mut self, image: &'a Image) -> TextureId {
        let bitmap =
            || Bitmap { width: image.width, height: image.height, texels: image.pixels.clone() };
        *self.textures.entry(image).or_insert_with(|| self.library.add_texture(bitmap()))
    }

    /// The object just as its file has it.
    pub fn plain(&mut self, object: &Object, images: &'a [Image]) -> Mesh {
        self.mesh(object, images, |_, _, _| {})
    }

    /// `adjust` may change each polygon corner, and the surface that it belongs to.
    pub fn mesh(
        &mut self,
        object: &Object,
        images: &'a [Image],
        mut adjust: impl FnMut(Corner, &mut Vertex, &mut Surface),
    ) -> Mesh {
        let mut mesh = Mesh::default();
        for (index, primitive) in object.primitives.iter().enumerate() {
            let image = primitive.image().map(|image| &images[usize::from(image)]);
            if image.is_some_and(Image::is_empty) {
                continue;
            }
            let texture = image.map(|image| self.texture(image));
            match (primitive, image) {
                (Primitive::Polygon(polygon), _) => {
                    for numbers in polygon.triangles() {
                        let (mut surface, alpha) = surface_of(polygon.flags);
                        let corners = numbers.map(|number| {
                            let mut vertex = polygon_corner(object, polygon, number, alpha);
                            adjust(
                                Corner { primitive: index, polygon, number },
                                &mut vertex,
                                &mut surface,
                            );
                            vertex
                        });
                        let is_one_sided = polygon.flags & Polygon::ONE_SIDED != 0;
                        let sides = if is_one_sided { Sides::Front } else { Sides::Both };
                        mesh.triangles.push(Triangle { corners, texture, surface, sides });
                    }
                }
                (Primitive::Sprite(sprite), Some(image)) => {
                    mesh.triangles.extend(billboard(object, sprite, image, texture))
                }
                _ => {}
            }
        }
        mesh
    }
}

fn surface_of(flags: u16) -> (Surface, u8) {
    if flags & TRANSLUCENT_FLAG == 0 {
        (Surface::Solid, u8::MAX)
    } else {
        (Surface::Translucent, TRANSLUCENT_ALPHA)
    }
}

fn polygon_corner(object: &Object, polygon: &Polygon, number: usize, alpha: u8) -> Vertex {
    Vertex {
        position: object.vertices[usize::from(polygon.vertices[number])].as_vec3(),
        texel: polygon
            .texture
            .map_or(Vec2::ZERO, |texture| texture.uvs[number].map(f32::from).into()),
        colour: with_alpha(polygon.colours[number], alpha),
        ..Vertex::default()
    }
}

fn billboard(
    object: &Object,
    sprite: &Sprite,
    image: &Image,
    texture: Option<TextureId>,
) -> [Triangle; 2] {
    let size = Vec2::new(sprite.width.into(), sprite.height.into());
    let drop = if sprite.anchor == SpriteAnchor::Top { size.y } else { -size.y };
    let position =
        object.vertices[usize::from(sprite.vertex)].as_vec3() + Vec3::Y * (drop / 2.0).floor();
    let corner = |share: Vec2| Vertex {
        position,
        texel: share * Vec2::new(image.width as f32, image.height as f32),
        colour: with_alpha(sprite.colour, u8::MAX),
        billboard: (share - 0.5) * size,
        ..Vertex::default()
    };
    let sides = if size.min_element() < 0.0 { Sides::Both } else { Sides::Front };
    [[Vec2::ZERO, Vec2::Y, Vec2::X], [Vec2::X, Vec2::Y, Vec2::ONE]].map(|shares| Triangle {
        corners: shares.map(corner),
        texture,
        surface: Surface::Solid,
        sides,
    })
}

pub fn with_alpha([red, green, blue]: Rgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

pub fn move_by(mesh: &mut Mesh, offset: Vec3) {
    for corner in mesh.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        corner.position += offset;
    }
}
