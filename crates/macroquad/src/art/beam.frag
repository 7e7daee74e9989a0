// Light in red, green and blue, at half strength so that it can be brighter than white; sight in alpha.
#define SOURCE extra.xy
#define REACH extra.z
#define STRENGTH extra.w

void main() {
    float left = max(1.0 - distance(uv, SOURCE) / REACH, 0.0);
    float falloff = sqrt(left) * (0.35 + 0.65 * left) * smoothstep(0.0, 0.15, left);
    gl_FragColor = STRENGTH * vec4(0.5 * tint.rgb * falloff, tint.a * smoothstep(0.0, 0.2, left));
}
