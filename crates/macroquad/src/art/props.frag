// Draws the game's figures and scenery in the cave's light. It is appended to night.glsl. uv is the
// place whose light a vertex takes. gpu/night.rs gives each `Finish` its four values.
#define LEAST_LIGHT extra.x
#define IS_ALWAYS_SEEN extra.y
#define COLOR_ON_MAP extra.z
#define OPACITY_ON_MAP extra.w

void main() {
    float is_known = known(blurred(Texture, uv));
    vec4 seen = beams_around(uv, 0.5);
    seen.a = min(2.0 * seen.a, 1.0);
    vec3 light = brightness(seen, is_known);
    light = mix(light, vec3(1.0), LEAST_LIGHT);
    float grey = dot(tint.rgb, vec3(0.3, 0.5, 0.2));
    vec3 quiet = mix(MapInk.rgb * (0.23 * tint.a + 0.36 * grey), 0.75 * tint.rgb, COLOR_ON_MAP);
    vec4 on_map = vec4(quiet, tint.a) * OPACITY_ON_MAP * is_known;
    gl_FragColor = mix(on_map, vec4(tint.rgb * light, tint.a), max(in_view(seen, is_known), IS_ALWAYS_SEEN));
}
