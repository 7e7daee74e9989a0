// Shared shader code that paints the Cave scene's rock and sand, and smooths the game's. uv is in cells.
// Texture has one texel per cell, 1 for rock: red is the previous stage of generation, green the
// current one, and alpha the grid shown left of x = WIPE (a before-and-after divider). Grain is tiling
// noise. raster/shade.rs in cavelight-art does the same painting for exported pictures.
#define SIZE Shape.xy
#define CELLS_PER_PIXEL Shape.z
#define FADE State.x
#define SMOOTH State.y
#define WIPE State.z

// The blurred value above which a point is rock.
const float CUT = 0.48;

vec4 cells(vec2 p) {
    return texture2D(Texture, p / SIZE);
}

// The cells blurred by a quadratic B-spline, whose deviation is half a cell, in four linear taps.
vec4 blurred(sampler2D map, vec2 p) {
    vec2 middle = floor(p) + 0.5;
    vec2 f = fract(p);
    vec2 low = middle - 0.5 * (1.0 - f);
    vec2 high = middle + 0.5 * f;
    vec4 taps = vec4(low, high) / SIZE.xyxy;
    return mix(mix(texture2D(map, taps.xy), texture2D(map, taps.zy), f.x),
               mix(texture2D(map, taps.xw), texture2D(map, taps.zw), f.x), f.y);
}

// Cross-fading before the threshold is applied makes one stage morph into the next.
float rock(vec4 texel) {
    return uv.x < WIPE ? texel.a : mix(texel.r, texel.g, FADE);
}

// How much of the pixel at p is rock, with an edge this soft.
float cover(vec2 p, float soft) {
    soft += CELLS_PER_PIXEL * 0.55;
    float flowing = smoothstep(CUT - soft, CUT + soft, rock(blurred(Texture, p)));
    return mix(rock(cells(floor(p) + 0.5)), flowing, SMOOTH);
}

// The ground's colour. `world` is the position at which the noise is sampled. The sand darkens as
// `outward` goes to 1. `under` and `over` are colours blended onto it before and after its shadows.
vec3 ground(vec2 world, float outward, vec4 under, vec4 over) {
    vec4 grain = texture2D(Grain, world / GRAIN_CELLS) - 0.5;
    vec4 mottle = texture2D(Grain, world / (GRAIN_CELLS * 5.3)) - 0.5;
    vec2 p = uv + grain.ba * 0.3 * SMOOTH;
    float near_rock = 0.25 * rock(cells(p + vec2(1.2, 0.5)) + cells(p + vec2(-0.5, 1.2))
                                + cells(p - vec2(1.2, 0.5)) + cells(p - vec2(-0.5, 1.2)));

    vec3 sand = ramp(SAND_CENTER, SAND_MIDDLE, SAND_EDGE, 0.6, outward * 0.92);
    float ripple = sin(world.y * 5.0 + world.x * 1.1 + mottle.a * 22.0 + grain.b * 2.5);
    sand *= 1.04 + grain.r * 0.5 + mottle.b * 0.11 + ripple * 0.02 * SMOOTH;
    sand = mix(sand, under.rgb * (1.0 + grain.r * 0.4), under.a);
    float shadow = cover(p - vec2(0.14, 0.5), 0.36);
    sand *= mix(vec3(1.0), vec3(0.47, 0.40, 0.52), clamp(shadow * 0.72 + near_rock * 0.42, 0.0, 1.0));
    sand = mix(sand, over.rgb * (1.0 + grain.r * 0.4), over.a);

    vec3 top = ROCK * (1.0 + grain.g * 1.25 + mottle.a * 0.2) * mix(1.5, 0.92, near_rock);
    vec3 face = ROCK_FACE * (1.15 + 0.9 * (texture2D(Grain, world * vec2(0.11, 0.012)).b - 0.5));
    vec3 stone = mix(face, top, cover(p + vec2(0.0, 0.36), 0.03));
    stone = mix(ROCK_RIM * (1.0 + grain.g * 0.6), stone, cover(p - vec2(0.04, 0.2), 0.06));

    return mix(sand, stone, cover(p, 0.0));
}
