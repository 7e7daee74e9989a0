//! Draws the game's dark cave in three passes. The first adds up the lights, and the player's field of
//! view, in a small texture. The second draws the rock and the ground, and the third all that stands on
//! them, both lit by that texture.

use cavelight_core::{Grid, Point};
use cavelight_game::Theme;
use egui::{Color32, Rect};
use macroquad::camera::{Camera, set_camera};
use macroquad::material::{Material, gl_use_material};
use macroquad::math::{Mat4, Vec4, vec2, vec3, vec4};
use macroquad::models::Vertex;
use macroquad::texture::{FilterMode, RenderPass, RenderTarget, Texture2D, render_target};
use macroquad::window::clear_background;

use super::{Gpu, Screen, upload, vertex};
use crate::art::{Canvas, Finish, FloorColors, Transform, shaders, to_pos};

/// The light texture's side, in pixels.
const SIDE: u32 = 512;
// These turn off two features of the ground shader that only the Cave scene uses: square cells, and
// the before-and-after divider (the wipe).
const FULLY_SMOOTH: f32 = 1.0;
const NO_WIPE: f32 = -1e6;

/// How to draw a level of the game. All the grids have one size.
pub struct NightLook<'a> {
    pub before: &'a Grid,
    pub now: &'a Grid,
    /// The cross-fade from the walls `before` (0) to the walls `now` (1).
    pub fade: f32,
    /// What shows as a map with no light.
    pub explored: &'a Grid,
    pub water: &'a Grid,
    pub theme: Theme,
    /// In seconds, for the water and the lava.
    pub time: f32,
    /// Ambient light, from 0 to 1. At 1 the whole level is visible.
    pub daylight: f32,
}

/// What a triangle adds to the texture: light, or visibility to the player. Both fade to nothing at
/// the distance `reach` from `source`.
#[derive(Clone, Copy)]
pub enum Beam {
    Light { source: Point, reach: f64, color: Color32, strength: f32 },
    Sight { source: Point, reach: f64, strength: f32 },
}

impl Beam {
    fn vertex(self, point: Point) -> Vertex {
        let corner = |source: Point, reach: f64, color: Color32, strength: f32| {
            let extra = vec4(source.x as f32, source.y as f32, reach as f32, strength);
            vertex(to_pos(point), point, color, extra)
        };
        // Light goes to the colour channels alone, and sight to alpha alone.
        match self {
            Self::Light { source, reach, color, strength } => {
                corner(source, reach, color.additive(), strength)
            }
            Self::Sight { source, reach, strength } => {
                corner(source, reach, Color32::BLACK, strength)
            }
        }
    }
}

pub(super) struct Night {
    beam: Material,
    ground: Material,
    props: Material,
    light: RenderTarget,
    cells: Texture2D,
}

impl Night {
    pub(super) fn new(grain: &Texture2D) -> Self {
        let light = render_target(SIDE, SIDE);
        light.texture.set_filter(FilterMode::Linear);
        let [beam, ground, props] =
            [shaders::BEAM, shaders::NIGHT, shaders::PROPS].map(shaders::material);
        for (material, tint) in
            [(&beam, grain), (&ground, &light.texture), (&props, &light.texture)]
        {
            material.set_texture("Grain", grain.clone());
            material.set_texture("Tint", tint.clone());
        }
        Self { beam, ground, props, light, cells: Texture2D::empty() }
    }

    fn upload_cells(&mut self, look: &NightLook<'_>) {
        let size @ (width, height) = look.now.size();
        let mut texels = vec![[0; 4]; (width * height) as usize];
        for (channel, grid) in
            [look.before, look.now, look.explored, look.water].into_iter().enumerate()
        {
            for (y, row) in (0..).zip(texels.chunks_mut(width as usize)) {
                for run in grid.runs(y) {
                    row[run.start as usize..run.end as usize]
                        .iter_mut()
                        .for_each(|it| it[channel] = u8::MAX);
                }
            }
        }
        upload(&mut self.cells, size, texels.as_flattened(), FilterMode::Linear);
    }

    /// `world` is the area that the light texture covers.
    fn set_uniforms(&self, look: &NightLook<'_>, world: Rect, cells_per_pixel: f32) {
        let colors = FloorColors::of(look.theme);
        let rgb = |color: Color32| Vec4::from(color.to_normalized_gamma_f32());
        let (width, height) = look.now.size();
        let theme = f32::from(look.theme as u8);
        for material in [&self.ground, &self.props] {
            material
                .set_uniform("Shape", vec4(width as f32, height as f32, cells_per_pixel, theme));
            material.set_uniform("State", vec4(look.fade, FULLY_SMOOTH, NO_WIPE, look.daylight));
            material.set_uniform(
                "Place",
                vec4(world.left(), world.top(), world.width(), world.height()),
            );
            material.set_uniform("MapInk", rgb(colors.map));
            material.set_uniform("Gloom", rgb(colors.gloom));
        }
        self.ground.set_uniform("Ground", rgb(colors.ground).truncate().extend(look.time));
        self.ground.set_uniform("Stone", rgb(colors.rock));
    }
}

/// Draws this part of the world on a texture.
pub(super) struct Offscreen {
    pub(super) area: Rect,
    pub(super) pass: RenderPass,
}

impl Camera for Offscreen {
    fn matrix(&self) -> Mat4 {
        Mat4::orthographic_rh_gl(
            self.area.left(),
            self.area.right(),
            self.area.top(),
            self.area.bottom(),
            -1.0,
            1.0,
        )
    }
    fn depth_enabled(&self) -> bool {
        false
    }
    fn render_pass(&self) -> Option<RenderPass> {
        Some(self.pass.clone())
    }
    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}

impl Gpu {
    /// Fills the `screen` with the cave, and draws `props` over it.
    pub fn night(
        &mut self,
        screen: Rect,
        transform: Transform,
        look: &NightLook<'_>,
        beams: &[(Beam, [Point; 3])],
        props: &Canvas,
    ) {
        let [min, max] = [screen.min, screen.max].map(|corner| to_pos(transform.to_world(corner)));
        let world = Rect::from_min_max(min, max).expand(1.0);
        set_camera(&Offscreen { area: world, pass: self.night.light.render_pass.clone() });
        super::with_gl(|gl| gl.quad_gl.scissor(None));
        clear_background([0.0; 4].into());
        gl_use_material(&self.night.beam);
        let corners = beams.iter().flat_map(|(beam, triangle)| triangle.map(|at| beam.vertex(at)));
        self.draw(None, corners);
        set_camera(&Screen(screen));

        self.night.upload_cells(look);
        self.night.set_uniforms(look, world, self.per_pixel(transform));
        gl_use_material(&self.night.ground);
        self.quad(self.night.cells.clone(), screen, transform);
        gl_use_material(&self.night.props);
        let origin = transform.to_screen(Point::ZERO);
        let corners = props.corners.iter().map(|corner| Vertex {
            position: vec3(
                origin.x + corner.at.x * transform.scale,
                origin.y + corner.at.y * transform.scale,
                0.0,
            ),
            uv: vec2(corner.lit_at.x, corner.lit_at.y),
            color: corner.color.to_array(),
            normal: lighting_of(corner.finish),
        });
        self.triangles(Some(self.night.cells.clone()), screen, corners);
    }
}

/// For `props.frag`: the least light, whether it is always seen, and its colour and opacity on the map.
fn lighting_of(finish: Finish) -> Vec4 {
    match finish {
        Finish::Scenery => vec4(0.08, 0.0, 0.0, 1.0),
        Finish::Glowing => vec4(0.8, 0.0, 0.35, 1.0),
        Finish::Fleeting => Vec4::ZERO,
        Finish::Figure => vec4(0.6, 1.0, 0.0, 0.0),
        Finish::Plain => vec4(1.0, 1.0, 0.0, 0.0),
    }
}
