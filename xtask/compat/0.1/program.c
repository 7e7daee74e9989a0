// A C program written against release 0.1. It prints what the calls give.

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cavelight.h"

#define OK(call) ((call) == CVL_OK ? (void)0 : fail(#call))

static char text[1 << 16];
static CvlCell cells[1 << 12];
static size_t count;

static void fail(const char *call) {
  fprintf(stderr, "%s: %s\n", call, cvl_last_error());
  exit(1);
}

static void print_grid(const CvlGrid *grid) {
  OK(cvl_grid_text(grid, text, sizeof text, &count));
  fputs(text, stdout);
}

static void print_cells(const char *name) {
  printf("%s:", name);
  for (size_t i = 0; i < count; i++) printf(" %d,%d", cells[i].x, cells[i].y);
  puts("");
}

// Each struct of options has a guard after it, which the library must not write.
static CvlGrid *cave(void) {
  struct { CvlCaveOptions options; uint64_t guard; } held = {.guard = 7};
  struct { CvlScatter scatter; uint64_t guard; } items = {.guard = 7};
  CvlCaveOptions *options = &held.options;
  CvlPin pin = {{10, 8, 3, 2}, 0};
  CvlCave *cave;
  CvlGrid *walls, *window;
  uint64_t seed;
  OK(cvl_seed_from_text("dragon", &seed));
  OK(cvl_cave_options_defaults(options, sizeof *options, CVL_PRESET_PLAYABLE));
  printf("%u %u %g %u %u %u %u %u %g %g\n", options->width, options->height, options->fill, options->steps,
         options->pockets, options->passage, options->min_chamber, options->min_island, options->loops, options->min_floor);
  options->width = 32;
  options->height = 20;
  options->rule = "B5678/S45678";
  options->pins = &pin;
  options->pin_count = 1;
  OK(cvl_cave_generate(seed, options, &cave));
  OK(cvl_cave_walls(cave, &walls));
  print_grid(walls);
  OK(cvl_cave_entrance(cave, &cells[0]));
  OK(cvl_cave_exit(cave, &cells[1]));
  count = 2;
  print_cells("ends");

  CvlCell avoid = {10, 8};
  OK(cvl_scatter_defaults(&items.scatter, sizeof items.scatter));
  items.scatter.count = 4;
  items.scatter.spot = CVL_SPOT_BY_WALL;
  items.scatter.spacing = 3;
  items.scatter.min_distance = 2;
  items.scatter.avoid = &avoid;
  items.scatter.avoid_count = 1;
  OK(cvl_cave_scatter(cave, 1, &items.scatter, cells, 4, &count));
  print_cells("items");
  cvl_cave_free(cave);

  // The passage and the rest are passed over.
  options->height = 4;
  OK(cvl_endless_cave_window(seed, options, -5, 1000, &window));
  print_grid(window);
  options->from = window;
  printf("status %d\n", cvl_cave_generate(seed, options, &cave));
  options->fill = 2;
  printf("status %d\n", cvl_cave_generate(seed, options, &cave));
  printf("guards %" PRIu64 " %" PRIu64 "\n", held.guard, items.guard);
  cvl_grid_free(window);
  return walls;
}

static void terrain(void) {
  CvlGrid *grid, *noise;
  CvlCell from = {1, 1}, to = {3, 1};
  CvlCellRect rectangles[9];
  CvlCorner corners[40];
  CvlPoint at;
  int32_t regions[20], steps[20];
  uint8_t bytes[20];
  int8_t tiles[20];
  bool met;
  OK(cvl_grid_parse("#####\n#.#.#\n#...#\n#####\n", &grid));
  OK(cvl_grid_cells(grid, bytes, 20, &count));
  OK(cvl_grid_regions(grid, regions, 20, &count));
  OK(cvl_grid_distances(grid, 1, &from, 1, steps, 20, &count));
  OK(cvl_grid_autotile(grid, 47, tiles, 20, &count));
  for (size_t i = 0; i < count; i++) printf("%d/%d/%d/%d ", bytes[i], regions[i], steps[i], tiles[i]);
  OK(cvl_grid_path(grid, 1, from, to, cells, 20, &count));
  print_cells("path");
  OK(cvl_grid_field_of_view(grid, from, 1, 0, INFINITY, cells, 20, &count));
  printf("%zu in view\n", count);
  OK(cvl_grid_outlines(grid, false, corners, 40, &count));
  printf("%zu corners, the last %g,%g %u %d\n", count, corners[11].point.x, corners[11].point.y, corners[11].outline, corners[11].is_hole);
  OK(cvl_grid_rectangles(grid, rectangles, 9, &count));
  OK(cvl_grid_bounds(grid, &rectangles[1]));
  printf("%zu rectangles, %ux%u in %ux%u\n", count, rectangles[0].width, rectangles[0].height, rectangles[1].width, rectangles[1].height);
  OK(cvl_grid_slide(grid, ((CvlPoint){1.5, 2.5}), 0.5, ((CvlPoint){9, 1}), &met, &at));
  printf("slid to %.4f,%.4f %d\n", at.x, at.y, met);
  printf("status %d %d\n", cvl_grid_cells(grid, bytes, 3, &count), cvl_grid_set(NULL, from, true));
  OK(cvl_grid_random(9, 2, 0.5, 3, &noise));
  OK(cvl_grid_set(noise, from, true));
  OK(cvl_grid_get(noise, from, &met));
  print_grid(noise);
  cvl_grid_free(noise);
  cvl_grid_free(grid);
}

static void sight(const CvlGrid *walls) {
  struct { CvlEye eye; uint64_t guard; } held = {.guard = 7};
  CvlPoint triangle[] = {{7, 7}, {9, 7}, {8, 9}}, west = {1, 5}, east = {9, 5}, polygon[99];
  CvlRing ring = {triangle, 3, 0};
  CvlSegment wall = {{5, 0}, {5, 6}}, door = {{3, 4}, {3, 9}};
  CvlScene *scene;
  CvlView *view;
  CvlGrid *lit;
  CvlHit hit;
  uint32_t id;
  double area;
  bool sees, contains;
  OK(cvl_scene_new(((CvlPoint){0, 0}), ((CvlPoint){10, 10}), &wall, 1, &ring, 1, &scene));
  OK(cvl_scene_add_wall(scene, wall, &id));
  OK(cvl_scene_move_wall(scene, id, door));
  OK(cvl_scene_ray_cast(scene, west, east, &hit));
  printf("hit %d %d at %g,%g facing %g after %g\n", hit.is_hit, hit.wall == id, hit.point.x, hit.point.y, hit.normal.x, hit.distance);
  OK(cvl_scene_set_open(scene, id, true));
  OK(cvl_scene_remove_wall(scene, 0));
  OK(cvl_scene_line_of_sight(scene, west, east, &sees));
  OK(cvl_view_new(&view));
  OK(cvl_eye_defaults(&held.eye, sizeof held.eye));
  printf("eye %g %g %g\n", held.eye.range, held.eye.facing, held.eye.tolerance);
  held.eye.position = west;
  OK(cvl_scene_view(scene, &held.eye, view));
  OK(cvl_view_polygon(view, polygon, 99, &count));
  OK(cvl_view_area(view, &area));
  OK(cvl_view_contains(view, east, &contains));
  printf("%d %d, %zu corners, area %.9f\n", sees, contains, count, area);
  cvl_scene_free(scene);

  OK(cvl_scene_from_grid(walls, &scene));
  OK(cvl_scene_set_cell(scene, ((CvlCell){12, 8}), true));
  held.eye.position = (CvlPoint){10.5, 8.5};
  held.eye.range = 6;
  held.eye.facing = 0.5;
  held.eye.fov = 2;
  held.eye.tolerance = 0.01;
  OK(cvl_scene_view(scene, &held.eye, view));
  OK(cvl_grid_new(18, 14, NULL, &lit));
  OK(cvl_view_mark_cells(view, lit));
  print_grid(lit);
  printf("guard %" PRIu64 "\n", held.guard);
  cvl_grid_free(lit);
  cvl_view_free(view);
  cvl_scene_free(scene);
}

static void print_state(const CvlUniverse *universe) {
  CvlUniverseState state;
  OK(cvl_universe_state(universe, &state));
  printf("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64 " %" PRId64 " %" PRIu64 " %" PRIu64 "\n", state.generation,
         state.population, state.population_high, state.x, state.y, state.width, state.height);
}

static void life(const CvlGrid *walls) {
  struct { CvlUniverseOptions options; uint64_t guard; } held = {.guard = 7};
  CvlUniverse *universe;
  CvlGrid *window;
  uint64_t ran;
  bool alive;
  OK(cvl_universe_options_defaults(&held.options, sizeof held.options));
  printf("options %u %zu, guard %" PRIu64 "\n", held.options.engine, held.options.memory, held.guard);
  held.options.engine = CVL_ENGINE_HASH;
  held.options.rule = "HighLife";
  OK(cvl_universe_from_grid(walls, &held.options, &universe));
  OK(cvl_universe_advance(universe, 50));
  print_state(universe);
  cvl_universe_free(universe);

  OK(cvl_universe_parse("b2o$2o$bo!", 10, NULL, &universe));
  for (uint64_t left = 1103; left > 0; left -= ran) OK(cvl_universe_advance_within(universe, left, 100000, &ran));
  print_state(universe);
  printf("status %d\n", cvl_universe_advance(universe, UINT64_MAX));
  cvl_universe_free(universe);

  OK(cvl_universe_named("glider", NULL, &universe));
  OK(cvl_universe_set(universe, 4, 0, true));
  OK(cvl_universe_get(universe, 4, 0, &alive));
  OK(cvl_grid_new(8, 4, NULL, &window));
  OK(cvl_universe_window(universe, -2, -1, 0, window));
  print_grid(window);
  OK(cvl_universe_text(universe, CVL_FORMAT_RLE, text, sizeof text, &count));
  printf("%d %s", alive, text);
  cvl_grid_free(window);
  cvl_universe_free(universe);
}

int main(void) {
  CvlGrid *walls = cave();
  terrain();
  sight(walls);
  life(walls);
  cvl_grid_free(walls);
  return *cvl_version() == 0;
}
