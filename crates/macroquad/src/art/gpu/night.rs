//! The game's cave. Light and sight are added up in a small texture, by which the rock is then lit.

use cavelight_core::{Grid, Point};
use egui::{Color32, Rect, pos2};
use macroquad::camera::{Camera, set_camera};
use macroquad::material::{Material, gl_use_material};
use macroquad::math::{Mat4, vec4};
use macroquad::texture::{FilterMode, RenderPass, RenderTarget, Texture2D, render_target};
use macroquad::window::clear_background;

use super::{Gpu, Screen, upload, vertex};
use crate::art::shaders;
use crate::ui::Lens;

/// The light texture's side, in pixels.
const SIDE: u32 = 512;

pub struct NightLook<'a> {
    pub before: &'a Grid,
    pub now: &'a Grid,
    /// From 0, showing `before`, to 1.
    pub fade: f32,
    /// What shows dimly with no light.
    pub explored: &'a Grid,
    /// From 0 to 1, at which everything shows.
    pub daylight: f32,
}

/// What a triangle adds. Both fade out toward their reach.
#[derive(Clone, Copy)]
pub enum Beam {
    Light { source: Point, reach: f64, color: Color32, strength: f32 },
    Sight { source: Point, reach: f64, strength: f32 },
}

pub(super) struct Night {
    beam: Material,
    ground: Material,
    light: RenderTarget,
    cells: Texture2D,
}

impl Night {
    pub(super) fn new(grain: &Texture2D) -> Self {
        let light = render_target(SIDE, SIDE);
        light.texture.set_filter(FilterMode::Linear);
        let [beam, ground] = [shaders::BEAM, shaders::NIGHT].map(shaders::material);
        for (material, tint) in [(&beam, grain), (&ground, &light.texture)] {
            material.set_texture("Grain", grain.clone());
            material.set_texture("Tint", tint.clone());
        }
        Self { beam, ground, light, cells: Texture2D::empty() }
    }
}

/// Draws this part of the world on a texture.
struct Offscreen(Rect, RenderPass);

impl Camera for Offscreen {
    fn matrix(&self) -> Mat4 {
        Mat4::orthographic_rh_gl(
            self.0.left(),
            self.0.right(),
            self.0.top(),
            self.0.bottom(),
            -1.0,
            1.0,
        )
    }
    fn depth_enabled(&self) -> bool {
        false
    }
    fn render_pass(&self) -> Option<RenderPass> {
        Some(self.1.clone())
    }
    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}

impl Gpu {
    /// Fills the `screen`.
    pub fn night(
        &mut self,
        screen: Rect,
        lens: Lens,
        look: &NightLook<'_>,
        beams: impl Iterator<Item = (Beam, [Point; 3])>,
    ) {
        let flat = |point: Point| pos2(point.x as f32, point.y as f32);
        let world =
            Rect::from_min_max(flat(lens.to_world(screen.min)), flat(lens.to_world(screen.max)))
                .expand(1.0);
        set_camera(&Offscreen(world, self.night.light.render_pass.clone()));
        super::with_gl(|gl| gl.quad_gl.scissor(None));
        clear_background([0.0; 4].into());
        gl_use_material(&self.night.beam);
        let corners = beams.flat_map(|(beam, triangle)| {
            let (source, reach, color, strength) = match beam {
                Beam::Light { source, reach, color, strength } => {
                    (source, reach, color.additive(), strength)
                }
                Beam::Sight { source, reach, strength } => {
                    (source, reach, Color32::BLACK, strength)
                }
            };
            let extra = vec4(source.x as f32, source.y as f32, reach as f32, strength);
            triangle.map(|point| vertex(flat(point), point, color, extra))
        });
        self.draw(None, corners);
        set_camera(&Screen(screen));

        let size @ (width, height) = look.now.size();
        let texel = |cell| {
            [look.before, look.now, look.explored, look.now]
                .map(|grid| 255 * u8::from(grid.get(cell) == Some(true)))
        };
        upload(
            &mut self.night.cells,
            size,
            &look.now.cells().flat_map(texel).collect::<Vec<_>>(),
            FilterMode::Linear,
        );
        let ground = &self.night.ground;
        ground.set_uniform("Shape", vec4(width as f32, height as f32, self.per_pixel(lens), 0.0));
        ground.set_uniform("State", vec4(look.fade, 1.0, -1e6, look.daylight));
        ground.set_uniform("Place", vec4(world.left(), world.top(), world.width(), world.height()));
        gl_use_material(ground);
        self.quad(self.night.cells.clone(), screen, lens);
    }
}
