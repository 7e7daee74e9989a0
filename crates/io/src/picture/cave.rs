use std::io;

use cavelight_core::{Grid, Point};

use super::{Paint, Picture, Shape};
use crate::palette::{CRYSTAL, CRYSTAL_DEEP, ENTRANCE, EXIT, LAMPS, ROCK, ROCK_FACE, Rgb};
use crate::{Crystal, Marker};

const WHITE: Rgb = Rgb([255; 3]);

/// Rock and sand, which each writer draws in its own way.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub(super) walls: Grid,
    /// Floor to be tinted, which only pixels show.
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub(super) marked: Option<(Grid, Rgb)>,
    /// Pixels to a cell.
    pub(super) scale: u32,
}

impl Ground {
    /// With fewer pixels to a cell there is no room for texture, shadow or crystals.
    pub(super) fn is_detailed(&self) -> bool {
        self.scale >= 4
    }
}

impl Picture {
    /// The width and height of the picture of a cave of this `size`, with `scale` pixels to a cell.
    ///
    /// # Errors
    /// If a side would be 0, or over [`Picture::MAX_SIDE`].
    pub fn size_of_cave(size: (u32, u32), scale: u32) -> io::Result<(u32, u32)> {
        let [width, height] = [size.0, size.1].map(|side| u64::from(side) * u64::from(scale));
        if width.min(height) == 0 || width.max(height) > Self::MAX_SIDE.into() {
            let cause = format!(
                "at a scale of {scale} the picture would be {width}×{height}, and the limit is {} pixels a side",
                Self::MAX_SIDE
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        }
        Ok((width as u32, height as u32))
    }

    /// A finished cave as the Cave scene shows it, with `scale` pixels to a cell. It has crystals,
    /// unless it has `markers`.
    ///
    /// # Errors
    /// As for [`Picture::size_of_cave`].
    pub fn of_cave(walls: &Grid, markers: &[Marker<'_>], scale: u32) -> io::Result<Self> {
        let ground = Ground { walls: walls.clone(), marked: None, scale };
        let crystals = if ground.is_detailed() && markers.is_empty() {
            Crystal::scatter(walls)
        } else {
            Vec::new()
        };
        let (mut picture, scale) = (Self::of_ground(ground)?, f64::from(scale));
        picture
            .shapes
            .extend(crystals.into_iter().flat_map(|crystal| crystal_shapes(crystal, scale)));
        for (kind, same) in markers.chunk_by(|a, b| a.name == b.name).enumerate() {
            let (color, size) = match kind {
                0 => (ENTRANCE, 0.9),
                1 => (EXIT, 0.9),
                _ => (LAMPS[[0, 5, 3, 4][(kind - 2) % 4]], 0.5),
            };
            for marker in same {
                let (center, radius) = (marker.cell.center() * scale, (size * scale).max(3.0));
                let disc =
                    |share: f64, color| Shape::Disc { center, radius: radius * share, color };
                picture.shapes.extend([
                    halo(center, radius * 3.0, color),
                    disc(1.0, ROCK_FACE),
                    disc(0.8, color),
                ]);
                picture.shapes.extend((kind == 1).then(|| disc(0.42, ROCK_FACE)));
            }
        }
        Ok(picture)
    }

    /// A cave at one of its stages.
    #[cfg(all(feature = "png", feature = "gif"))]
    pub(crate) fn of_stage(
        crate::Stage { stage, walls, marked }: &crate::Stage,
        scale: u32,
    ) -> io::Result<Self> {
        use cavelight_core::CaveStage;

        use crate::palette::{DUG, POCKET};

        if *stage == CaveStage::Done {
            return Self::of_cave(walls, &[], scale);
        }
        let tint = if *stage == CaveStage::Pockets { POCKET } else { DUG };
        Self::of_ground(Ground {
            walls: walls.clone(),
            marked: marked.clone().map(|cells| (cells, tint)),
            scale,
        })
    }

    fn of_ground(ground: Ground) -> io::Result<Self> {
        let (width, height) = Self::size_of_cave(ground.walls.size(), ground.scale)?;
        Ok(Self { width, height, background: ROCK, shapes: vec![Shape::Ground(ground)] })
    }
}

fn halo(center: Point, radius: f64, color: Rgb) -> Shape {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let square = corners.map(|corner| center + Point::from(corner) * radius);
    let stops = [(0.0, color, 0.5), (0.45, color, 0.14), (1.0, color, 0.0)];
    Shape::Area(vec![square.into()], Paint::Glow { center, radius, stops })
}

fn crystal_shapes(crystal: Crystal, scale: f64) -> impl Iterator<Item = Shape> {
    let place = move |point: Point| (crystal.root() + point) * scale;
    let facets = crystal.shards().into_iter().flat_map(move |shard| {
        let [foot, left, tip, right] = shard.map(place);
        [
            (vec![foot, left, tip, right], CRYSTAL_DEEP.lerp(CRYSTAL, 0.15)),
            (vec![foot, left, tip], CRYSTAL),
            (vec![left, tip, foot.lerp(tip, 0.58)], CRYSTAL.lerp(WHITE, 0.7)),
        ]
    });
    let facets = facets.map(|(ring, color)| Shape::Area(vec![ring], Paint::Flat(color)));
    std::iter::once(halo(place(Point::new(0.0, -0.7)), 3.2 * scale, CRYSTAL)).chain(facets)
}
