// Second pass of the game's lighting: draws the cave, lit where the player sees it and dim where it
// has been explored. It is appended to ground.glsl, which defines ground(), rock() and blurred().
// Texture's blue channel marks explored cells. Tint is the light texture from beam.frag (RGB is light
// at half strength, alpha is visibility), and Place is the area it covers, in cells.
#define DAYLIGHT State.w

vec3 seen(vec2 p) {
    vec4 beams = texture2D(Tint, (p - Place.xy) / Place.zw);
    return 2.0 * beams.rgb * beams.a;
}

void main() {
    // Light stops at the rock's edge, so rock samples it from a wider radius to make its rim show.
    vec4 here = blurred(Texture, uv);
    float stone = smoothstep(0.25, 0.5, rock(here));
    float spread = mix(0.1, 0.75, stone);
    vec3 light = seen(uv + spread * vec2(1.0, 0.3)) + seen(uv + spread * vec2(-0.3, 1.0))
               + seen(uv - spread * vec2(1.0, 0.3)) + seen(uv - spread * vec2(-0.3, 1.0));
    light *= mix(0.33, 0.8, stone);
    light /= 1.0 + 0.3 * max(light.r, light.b); // Lights that overlap keep their colour.

    vec2 beyond = max(-uv, uv - SIZE);
    float within = 1.0 - smoothstep(0.0, 1.5, max(beyond.x, beyond.y));
    float known = max(smoothstep(0.35, 0.95, here.b), min(20.0 * DAYLIGHT, 1.0)) * within;
    vec3 color = NIGHT;
    if (known + DAYLIGHT + light.r + light.g > 0.0) {
        vec3 plain = ground(uv, 0.3, vec4(0.0), vec4(0.0));
        vec3 memory = MEMORY * mix(0.45 + 0.8 * plain.g, 0.2 + 6.0 * plain.r * plain.r, stone);
        color = mix(mix(NIGHT, memory, known) + plain * light, plain * 0.9, DAYLIGHT * within);
    }
    gl_FragColor = vec4(color, 1.0);
}
