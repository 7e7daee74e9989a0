// Draws the Cave scene's cave. It is appended to ground.glsl, which defines ground() and the macros
// not defined here. uv is in cells. Texture's blue channel marks cells to highlight: just dug, or else
// about to be filled. Tint is an optional colour overlay. Neither shows left of x = WIPE, the
// before-and-after divider.
#define CORNER Place.xy
#define MIDDLE Place.zw
#define IS_DUG mod(Shape.w, 2.0)
#define HAS_TINT (Shape.w > 1.5)
#define PULSE State.w

void main() {
    float outward = length(uv - MIDDLE) / length(0.5 * SIZE);
    vec4 paint = vec4(0.0);
    if (HAS_TINT) {
        paint = mix(texture2D(Tint, (floor(uv) + 0.5) / SIZE), blurred(Tint, uv), SMOOTH);
        paint = vec4(paint.rgb / max(paint.a, 0.01), 0.85 * smoothstep(0.02, 0.2, paint.a) * step(WIPE, uv.x));
    }
    float marked = mix(cells(floor(uv) + 0.5).b, smoothstep(0.02, 0.2, blurred(Texture, uv).b), SMOOTH);
    vec4 mark = vec4(mix(POCKET, DUG, IS_DUG), marked * PULSE * step(WIPE, uv.x));
    vec3 color = ground(uv + CORNER, outward, paint, mark);
    vec2 to_line = min(fract(uv), 1.0 - fract(uv)) / CELLS_PER_PIXEL;
    color *= 1.0 - 0.2 * (1.0 - SMOOTH) * (1.0 - smoothstep(0.0, 1.0, min(to_line.x, to_line.y)));
    gl_FragColor = vec4(color * (1.0 - 0.38 * smoothstep(0.5, 1.05, outward)), 1.0);
}
