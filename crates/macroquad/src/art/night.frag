// Second pass of the game's lighting: draws the cave in full colour where the thief sees it, as a quiet
// map where it is remembered, and all but black where it is unknown. It is appended to night.glsl.
// Texture's alpha marks water. THEME is the floor, from 0.
#define THEME Shape.w
#define TIME Ground.a
uniform vec4 Ground;
uniform vec4 Stone;

const vec3 WATER = vec3(0.1, 0.52, 0.78);
const vec3 LAVA = vec3(1.0, 0.34, 0.06);
const vec3 GILT = vec3(1.0, 0.8, 0.3);

vec4 grain_at(vec2 p) {
    return texture2D(Grain, p / GRAIN_CELLS) - 0.5;
}

// How far p is from the edge of its hexagon, and a number from -0.5 to 0.5 that is that hexagon's own.
vec2 hexagon(vec2 p) {
    const vec2 PERIOD = vec2(1.0, 1.732);
    vec2 a = mod(p, PERIOD) - 0.5 * PERIOD;
    vec2 b = mod(p - 0.5 * PERIOD, PERIOD) - 0.5 * PERIOD;
    vec2 local = dot(a, a) < dot(b, b) ? a : b;
    float reach = max(abs(local.x), dot(abs(local), 0.5 * PERIOD));
    return vec2(0.5 - reach, fract(dot(p - local, vec2(0.37, 0.61))) - 0.5);
}

// The floor's own ground. In alpha is how much it glows with lava.
vec4 paving(vec4 grain, vec4 mottle) {
    vec3 color = Ground.rgb * (1.0 + grain.r * 0.5 + mottle.b * 0.2);
    float lava = 0.0;
    if (THEME < 0.5) { // Rippled sand.
        color *= 1.0 + 0.05 * sin(uv.y * 6.0 + uv.x * 1.3 + mottle.a * 24.0 + grain.b * 3.0);
    } else if (THEME < 1.5) { // Turf, with bare earth between.
        float blades = grain_at(uv * vec2(2.6, 0.7)).r;
        float earth = smoothstep(0.04, 0.2, mottle.a + 0.35 * grain.b);
        color = mix(color * (1.0 + 0.9 * blades), vec3(0.42, 0.44, 0.27) * (1.0 + grain.r), earth);
    } else if (THEME < 2.5) { // Gravel.
        color *= 0.95 + 0.9 * grain_at(uv * 0.55).r + 0.3 * grain.a;
    } else if (THEME < 3.5) { // Columns of basalt.
        vec2 cell = hexagon(uv * 0.62 + grain.ba * 0.1);
        float crack = 1.0 - smoothstep(0.012, 0.045, cell.x);
        color *= (0.95 + 0.3 * cell.y + 0.3 * cell.x) * (1.0 - 0.7 * crack);
        lava = 0.42 * crack * smoothstep(-0.02, 0.2, mottle.b + 0.04 * sin(TIME + uv.x));
    } else { // Marble tiles, set in gilt.
        vec2 tiles = vec2(uv.x + uv.y, uv.x - uv.y) * 0.34;
        vec2 edge = min(fract(tiles), 1.0 - fract(tiles));
        float is_dark = mod(floor(tiles.x) + floor(tiles.y), 2.0);
        float vein = 1.0 - smoothstep(0.0, 0.03, abs(grain.a + mottle.b));
        vec3 tile = Ground.rgb * (1.0 - 0.3 * is_dark + 0.12 * vein + 0.15 * grain.r);
        tile = mix(GILT * 0.85, tile, smoothstep(0.008, 0.022, min(edge.x, edge.y)));
        color = mix(tile, color * 0.7, smoothstep(0.14, 0.17, mottle.a + 0.2 * grain.b));
    }
    return vec4(color, lava);
}

vec3 flooded(vec3 bed, float depth) {
    vec2 drift = vec2(0.25, 0.17) * TIME;
    float waves = grain_at(uv * 0.9 + drift).b + grain_at(uv * 1.1 - drift).a;
    float caustic = 1.0 - smoothstep(0.0, 0.05, abs(waves));
    vec3 water = mix(bed, WATER, 0.55 + 0.4 * smoothstep(0.5, 1.0, depth)) + 0.2 * caustic;
    float foam = 1.0 - smoothstep(0.0, 0.035, abs(depth - 0.5 - 0.03 * sin(1.5 * TIME)));
    bed *= 1.0 - 0.25 * smoothstep(0.2, 0.45, depth);
    return mix(bed, water + 0.4 * foam, smoothstep(0.45, 0.49, depth));
}

vec3 stone(vec2 p, vec4 grain, vec4 mottle) {
    float strata = THEME > 1.5 && THEME < 2.5 ? 0.2 * sin(uv.y * 7.0 + mottle.b * 20.0) : 0.0;
    vec3 top = Stone.rgb * (1.0 + grain.g * 1.3 + mottle.a * 0.3 + strata);
    vec3 face = Stone.rgb * (0.55 + 0.6 * (texture2D(Grain, uv * vec2(0.11, 0.012)).b - 0.5));
    vec3 rim = mix(Stone.rgb, Ground.rgb, 0.45) * (1.3 + grain.g);
    return mix(rim, mix(face, top, cover(p + vec2(0.0, 0.5), 0.03)), cover(p - vec2(0.04, 0.18), 0.06));
}

void main() {
    vec4 grain = grain_at(uv);
    vec4 mottle = grain_at(uv / 5.3);
    vec2 p = uv + grain.ba * 0.3;
    vec4 here = blurred(Texture, p);
    float soft = CELLS_PER_PIXEL * 0.6;
    float is_rock = smoothstep(CUT - soft, CUT + soft, rock(here));
    vec2 beyond = max(-uv, uv - SIZE);
    float within = 1.0 - smoothstep(0.0, 1.5, max(beyond.x, beyond.y));
    float is_known = known(here) * within;

    vec3 unknown = MapInk.rgb * (0.095 + 0.2 * grain.g + 0.07 * mottle.a);
    unknown += MapInk.rgb * 0.22 * smoothstep(0.2, 0.3, grain.g) * smoothstep(0.0, 0.2, mottle.b); // Ore.
    vec2 to_line = min(fract(uv / 2.0), 1.0 - fract(uv / 2.0)) * 2.0;
    float grid = 1.0 - smoothstep(0.0, 1.5 * CELLS_PER_PIXEL, min(to_line.x, to_line.y));
    float shore = 1.0 - smoothstep(0.025, 0.025 + soft, abs(rock(here) - CUT));
    float hatch = step(0.8, fract((uv.x + uv.y) * 2.5)) * step(0.5, here.a);
    vec3 map = mix(MapInk.rgb * (0.235 + 0.05 * grid + 0.1 * hatch), unknown, is_rock);
    vec3 color = mix(unknown, mix(map, 0.7 * MapInk.rgb, shore), is_known);

    float near_rock = smoothstep(0.25, 0.5, rock(here));
    vec4 seen = beams_around(uv, mix(0.09, 0.8, near_rock));
    seen = min(seen * mix(1.0, 2.4, near_rock), vec4(2.0, 2.0, 2.0, 1.0));
    float view = in_view(seen, is_known) * within;
    view *= max(1.0 - smoothstep(0.82, 1.0, rock(here)), min(4.0 * DAYLIGHT, 1.0));
    if (view > 0.0) {
        vec4 ground = paving(grain, mottle);
        if (here.a > 0.0) ground.rgb = flooded(ground.rgb, here.a);
        ground.rgb *= 1.0 - 0.5 * cover(p - vec2(0.12, 0.45), 0.36);
        vec3 plain = is_rock > 0.0 ? mix(ground.rgb, stone(p, grain, mottle), is_rock) : ground.rgb;
        vec3 lit = plain * brightness(seen, is_known) + LAVA * ground.a * (1.0 - near_rock);
        color = mix(color, max(lit, unknown), view);
    }
    gl_FragColor = vec4(color, 1.0);
}
