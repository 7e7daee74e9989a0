// What the game's ground and its figures share: the light, and what the thief knows. It is appended to
// ground.glsl. Texture's blue channel marks explored cells. Tint is the light texture from beam.frag
// (RGB is light at half strength, alpha is the thief's line of sight), and Place is the area that it
// covers, in cells. MapInk is the colour of the remembered map, and Gloom the light of a dark place.
#define DAYLIGHT State.w
uniform vec4 MapInk;
uniform vec4 Gloom;

// The light that the thief sees at p, and in alpha whether it is in sight.
vec4 beams(vec2 p) {
    vec4 texel = texture2D(Tint, (p - Place.xy) / Place.zw);
    return vec4(2.0 * texel.rgb * texel.a, texel.a);
}

// The same, from four points round p. Light stops at an edge, so a thing that stops it looks wider.
vec4 beams_around(vec2 p, float spread) {
    vec2 a = spread * vec2(1.0, 0.3);
    vec2 b = spread * vec2(-0.3, 1.0);
    return 0.25 * (beams(p + a) + beams(p + b) + beams(p - a) + beams(p - b));
}

float known(vec4 blurred_cells) {
    return max(smoothstep(0.35, 0.9, blurred_cells.b), min(8.0 * DAYLIGHT, 1.0));
}

// All the light at a place. Lights that overlap keep their colour.
vec3 brightness(vec4 seen, float is_known) {
    vec3 light = 1.3 * seen.rgb + 0.36 * Gloom.rgb * seen.a * is_known;
    light /= 1.0 + 0.28 * max(light.r, max(light.g, light.b));
    return mix(light, max(light, mix(vec3(0.85), Gloom.rgb, 0.4)), DAYLIGHT);
}

// How far a place is seen in colour, rather than remembered or unknown.
float in_view(vec4 seen, float is_known) {
    float lit = smoothstep(0.0, 0.16, max(seen.r, max(seen.g, seen.b)));
    return max(max(lit, seen.a * is_known), min(4.0 * DAYLIGHT, 1.0));
}
