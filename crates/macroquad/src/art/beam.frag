// First pass of the game's lighting: adds one light's radial falloff to the light texture. RGB holds
// light, at half strength so that it can exceed white. Alpha holds how well the player sees the point.
// uv, SOURCE and REACH (the radius) are in cells. shaders.rs declares the inputs.
#define SOURCE extra.xy
#define REACH extra.z
#define STRENGTH extra.w

void main() {
    float remaining = max(1.0 - distance(uv, SOURCE) / REACH, 0.0);
    float falloff = sqrt(remaining) * (0.35 + 0.65 * remaining) * smoothstep(0.0, 0.15, remaining);
    gl_FragColor = STRENGTH * vec4(0.5 * tint.rgb * falloff, tint.a * smoothstep(0.0, 0.2, remaining));
}
