//! Builds macroquad's materials from the GLSL 100 shaders. Each fragment shader is prefixed with
//! shared declarations and with the palette's colours as constants.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams};
use macroquad::miniquad::{ShaderSource, UniformDesc, UniformType};

use super::palette;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 tint;
varying vec4 extra;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
    tint = color0 / 255.0;
    extra = normal;
}";

/// `Place`, `Shape` and `State` are general-purpose uniforms, whose components each shader names.
const PRELUDE: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
uniform sampler2D Grain;
uniform sampler2D Tint;
uniform vec4 Place;
uniform vec4 Shape;
uniform vec4 State;
varying vec2 uv;
varying vec4 tint;
varying vec4 extra;
vec3 ramp(vec3 near, vec3 middle, vec3 far, float stop, float t) {
    return mix(mix(near, middle, min(t / stop, 1.0)), far, clamp((t - stop) / (1.0 - stop), 0.0, 1.0));
}
";

pub const INTERFACE: &str = "void main() { gl_FragColor = tint * texture2D(Texture, uv); }";
pub const CAVE: &str = concat!(include_str!("ground.glsl"), include_str!("cave.frag"));
pub const NIGHT: &str =
    concat!(include_str!("ground.glsl"), include_str!("night.glsl"), include_str!("night.frag"));
pub const PROPS: &str =
    concat!(include_str!("ground.glsl"), include_str!("night.glsl"), include_str!("props.frag"));
pub const BEAM: &str = include_str!("beam.frag");
pub const LAMP: &str = include_str!("lamp.frag");
pub const MAP: &str = include_str!("map.frag");
pub const FOG: &str = include_str!("fog.frag");
pub const LIGHT: &str = include_str!("light.frag");
pub const LIFE: &str = include_str!("life.frag");

macro_rules! named {
    ($($name:ident)*) => { [$((stringify!($name), palette::$name)),*] };
}

/// Builds the material for a fragment shader. Blending is premultiplied alpha, so an alpha of 0 adds
/// light. `LIGHT` uses screen blending instead, so that overlapping lamps approach white without
/// clipping. `BEAM` and `LAMP` are purely additive.
pub fn material(body: &str) -> Material {
    let colors = named!(
        ROCK ROCK_FACE ROCK_RIM SAND_CENTER SAND_MIDDLE SAND_EDGE POCKET DUG CRYSTAL CRYSTAL_DEEP CURSOR
        NIGHT MEMORY LIGHT_NEAR LIGHT_MIDDLE LIGHT_FAR BOARD BOARD_LINE EMBER WILL_LIVE WILL_DIE
    )
    .map(|(name, color)| {
        let [red, green, blue] = color.to_unit();
        format!("const vec3 {name} = vec3({red:?}, {green:?}, {blue:?});\n")
    });
    let grain = format!("const float GRAIN_CELLS = {}.0;\n", cavelight_art::Grain::CELLS);
    let fragment = [PRELUDE, &colors.concat(), &grain, body].concat();
    let backdrop_factor = match body {
        BEAM | LAMP => BlendFactor::One,
        LIGHT => BlendFactor::OneMinusValue(BlendValue::SourceColor),
        _ => BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
    };
    let blend = BlendState::new(Equation::Add, BlendFactor::One, backdrop_factor);
    let own_uniforms: &[&str] = match body {
        NIGHT => &["MapInk", "Gloom", "Ground", "Stone"],
        PROPS => &["MapInk", "Gloom"],
        _ => &[],
    };
    let uniforms = ["Place", "Shape", "State"].iter().chain(own_uniforms);
    let params = MaterialParams {
        pipeline_params: PipelineParams { color_blend: Some(blend), ..PipelineParams::default() },
        uniforms: uniforms.map(|name| UniformDesc::new(name, UniformType::Float4)).collect(),
        textures: vec!["Grain".into(), "Tint".into()],
    };
    load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: &fragment }, params)
        .unwrap_or_else(|error| panic!("the graphics driver refused a shader: {error}"))
}
