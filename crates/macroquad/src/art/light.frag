// Draws the Sight scene's lit floor tiles, blended over a dark background. Each triangle belongs to
// one light at SOURCE with radius REACH: a coloured lamp, or else the guard's warm light. uv is in
// world units. shaders.rs declares the inputs and the colours.
#define TILE Shape.x
#define UNITS_PER_PIXEL Shape.y
#define SOURCE extra.xy
#define REACH extra.z
#define IS_LAMP extra.w

void main() {
    float outward = distance(uv, SOURCE) / REACH;
    float remaining = max(1.0 - outward, 0.0);
    vec3 warm = ramp(LIGHT_NEAR, LIGHT_MIDDLE, LIGHT_FAR, 0.35, outward);
    vec3 light = mix(warm, tint.rgb * remaining * (0.35 + 0.65 * remaining), IS_LAMP);

    vec2 tiles = uv / TILE;
    vec2 to_line = min(fract(tiles), 1.0 - fract(tiles)) * TILE / UNITS_PER_PIXEL;
    float line = 1.0 - smoothstep(0.3, 1.3, min(to_line.x, to_line.y));
    float tone = texture2D(Grain, (floor(tiles) * 7.0 + 0.5) / GRAIN_CELLS).b - 0.5;
    float grit = texture2D(Grain, tiles * 3.0 / GRAIN_CELLS).r - 0.5;
    gl_FragColor = vec4(light * (0.97 + tone * 0.07 + grit * 0.16) * (1.0 - 0.17 * line), 0.0);
}
