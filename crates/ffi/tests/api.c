// Tests the C calls that hashes.c does not, and the rules that all calls share: null pointers, buffers
// and option structs. OK asserts success, and FAILS a status and a part of the error message.

#include <math.h>

#include "check.h"

static void terrain(void) {
  CvlGrid *grid, *copy;
  size_t count;
  int32_t values[20];
  OK(cvl_grid_parse("#####\n#.#.#\n#...#\n#####\n", &grid));
  OK(cvl_grid_regions(grid, values, 20, &count));
  CHECK(count == 20 && values[0] == -1 && values[8] == 0);
  CvlCell left = {1, 1}, right = {3, 1}, cells[20];
  OK(cvl_grid_distances(grid, 1, &left, 1, values, 20, &count));
  CHECK(values[8] == 4 && values[7] == -1);
  OK(cvl_grid_path(grid, 1, left, right, cells, 20, &count));
  CHECK(count == 5 && cells[2].x == 2 && cells[2].y == 2);
  OK(cvl_grid_path(grid, 2, left, right, cells, 20, &count));
  CHECK(count == 0);
  CvlCorner corners[40];
  OK(cvl_grid_outlines(grid, false, corners, 40, &count));
  CHECK(count == 12 && !corners[3].is_hole && corners[4].is_hole && corners[11].outline == 1);
  CvlCellRect rectangles[9];
  OK(cvl_grid_rectangles(grid, rectangles, 9, &count));
  CHECK(count == 5 && rectangles[0].width == 5);
  int8_t tiles[20];
  OK(cvl_grid_autotile(grid, 16, tiles, 20, &count));
  CHECK(tiles[7] == 1 && tiles[6] == -1);
  FAILS(cvl_grid_autotile(grid, 48, tiles, 20, &count), CVL_INVALID, "tiles is 48");
  CvlPoint at;
  bool met = false;
  OK(cvl_grid_slide(grid, ((CvlPoint){1.5, 2.5}), 0.5, ((CvlPoint){9, 1}), &met, &at));
  CHECK(met);
  CHECK(fabs(at.x - 3.5) < 1e-6 && fabs(at.y - 2.5) < 1e-6);
  OK(cvl_grid_field_of_view(grid, left, 1, 0, INFINITY, cells, 20, &count));
  CHECK(count == 5);
  OK(cvl_grid_field_of_view(grid, left, 1, 0, 0.1, cells, 20, &count));
  CHECK(count == 2);

  char text[9];
  OK(cvl_grid_new(3, 1, (const uint8_t *)"\7\0\0", &copy));
  OK(cvl_grid_set(copy, ((CvlCell){2, 0}), true));
  FAILS(cvl_grid_set(copy, ((CvlCell){3, 0}), true), CVL_INVALID, "3,0 is off the grid");
  OK(cvl_grid_text(copy, text, sizeof text, &count));
  OK(cvl_grid_bounds(copy, rectangles));
  CHECK(count == 5 && strcmp(text, "#.#\n") == 0 && rectangles[0].width == 3);
  cvl_grid_free(copy);
  cvl_grid_free(grid);
}

static void caves(void) {
  CvlCaveOptions options;
  CvlCave *cave;
  CvlGrid *start, *walls;
  CvlPin pin = {{1, 1, 1, 1}, 1};
  char text[30];
  size_t count;
  OK(cvl_grid_parse(".......\n...#...\n.......", &start));
  OK(cvl_cave_options_defaults(&options, sizeof options, CVL_PRESET_CLASSIC));
  options.from = start;
  options.steps = 0;
  options.pockets = CVL_POCKETS_TUNNEL;
  options.pins = &pin;
  options.pin_count = 1;
  OK(cvl_cave_generate(0, &options, &cave));
  OK(cvl_cave_walls(cave, &walls));
  cvl_cave_free(cave);
  OK(cvl_grid_text(walls, text, sizeof text, &count));
  CHECK(strcmp(text, "#######\n##....#\n#######\n") == 0);

  options.steps = 1;
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_FAILED, "no floor");
  CHECK(cave == NULL);
  options.loops = NAN;
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_INVALID, "loops is NaN");
  options.pockets = 9;
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_INVALID, "pockets is 9");
  options.rule = "\xff";
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_INVALID, "rule is not UTF-8");
  options.pins = NULL;
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_NULL, "pins is null");
  options.size = 0;
  FAILS(cvl_cave_generate(0, &options, &cave), CVL_INVALID, "_defaults()");
  FAILS(cvl_cave_options_defaults(&options, sizeof options + 8, 0), CVL_INVALID, "no older");
  cvl_grid_free(walls);
  cvl_grid_free(start);
}

static void sight(void) {
  CvlPoint origin = {0, 0}, corner = {10, 10}, west = {1, 5}, east = {9, 5};
  CvlPoint outer[] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}}, inner[] = {{1, 1}, {2, 1}, {2, 2}, {1, 2}};
  CvlRing rings[] = {{outer, 4, 0}, {inner, 4, 1}};
  CvlSegment door = {{5, 0}, {5, 10}}, moved = {{7, 0}, {7, 10}};
  CvlScene *scene;
  CvlView *view;
  CvlEye eye;
  CvlHit hit;
  bool sees;
  double area;
  OK(cvl_scene_new(origin, corner, &door, 1, rings, 2, &scene));
  OK(cvl_scene_move_wall(scene, 0, moved));
  OK(cvl_scene_ray_cast(scene, west, east, &hit));
  CHECK(hit.is_hit && hit.wall == 0 && hit.distance == 6 && hit.normal.x == -1);
  OK(cvl_scene_set_open(scene, 0, true));
  OK(cvl_scene_line_of_sight(scene, west, east, &sees));
  CHECK(sees);
  OK(cvl_scene_remove_wall(scene, 0));
  CHECK(cvl_scene_remove_wall(scene, 0) == CVL_INVALID && cvl_scene_set_open(scene, UINT32_MAX, true) == CVL_INVALID);
  CHECK(cvl_scene_set_cell(scene, ((CvlCell){1, 1}), true) == CVL_INVALID);

  CvlGrid *seen;
  OK(cvl_view_new(&view));
  OK(cvl_eye_defaults(&eye, sizeof eye));
  eye.position = (CvlPoint){1.5, 1.5};
  OK(cvl_scene_view(scene, &eye, view));
  cvl_scene_free(scene);
  OK(cvl_view_area(view, &area));
  OK(cvl_grid_new(10, 10, NULL, &seen));
  OK(cvl_view_mark_cells(view, seen));
  OK(cvl_grid_get(seen, ((CvlCell){1, 1}), &sees));
  CHECK(area == 1 && sees);

  CvlPoint three[3] = {{-1, -1}};
  size_t count = 0;
  FAILS(cvl_view_polygon(view, three, 3, &count), CVL_BUFFER_TOO_SMALL, "must be 4");
  CHECK(count == 4 && three[0].x == -1);
  FAILS(cvl_view_polygon(view, NULL, 3, &count), CVL_NULL, "out is null");
  FAILS(cvl_view_polygon(view, three, 3, NULL), CVL_NULL, "count is null");
  cvl_grid_free(seen);
  cvl_view_free(view);
}

static void life(void) {
  CvlUniverse *run;
  CvlUniverseState state;
  CvlGrid *window;
  bool alive;
  uint64_t ran;
  OK(cvl_universe_parse("b2o$2o$bo!", 10, NULL, &run));
  for (uint64_t left = 1103; left > 0; left -= ran) OK(cvl_universe_advance_within(run, left, 100000, &ran));
  OK(cvl_universe_state(run, &state));
  CHECK(state.generation == 1103 && state.population == 116 && state.x == -240 && state.height == 525);
  OK(cvl_universe_set(run, 4000, 0, true));
  OK(cvl_universe_get(run, 4000, 0, &alive));
  CHECK(alive);
  OK(cvl_grid_new(1, 1, NULL, &window));
  OK(cvl_universe_window(run, 1000, 0, 2, window));
  OK(cvl_grid_get(window, ((CvlCell){0, 0}), &alive));
  CHECK(alive);
  FAILS(cvl_universe_advance(run, UINT64_MAX), CVL_FAILED, "generation would pass");
  cvl_universe_free(run);
  cvl_grid_free(window);
  FAILS(cvl_universe_parse("bo$2b?!", 7, NULL, &run), CVL_INVALID, "");
  FAILS(cvl_universe_named("dragon", NULL, &run), CVL_INVALID, "dragon");
}

static void nulls(void) {
  CvlCell cell = {0, 0};
  CvlGrid *grid;
  CvlCave *cave;
  size_t count;
  FAILS(cvl_grid_new(1, 1, NULL, NULL), CVL_NULL, "out is null");
  FAILS(cvl_grid_parse(NULL, &grid), CVL_NULL, "text is null");
  FAILS(cvl_grid_set(NULL, cell, true), CVL_NULL, "grid is null");
  FAILS(cvl_grid_cells(NULL, NULL, 0, &count), CVL_NULL, "grid is null");
  FAILS(cvl_cave_generate(0, NULL, &cave), CVL_NULL, "options is null");
  FAILS(cvl_cave_exit(NULL, &cell), CVL_NULL, "cave is null");
  FAILS(cvl_eye_defaults(NULL, sizeof(CvlEye)), CVL_NULL, "out is null");
  FAILS(cvl_universe_advance(NULL, 1), CVL_NULL, "universe is null");
  cvl_cave_free(NULL);
}

static void limits(void) {
  CvlGrid *grid;
  CvlScene *scene;
  size_t count;
  FAILS(cvl_grid_new(65537, 1, NULL, &grid), CVL_INVALID, "65536");
  OK(cvl_grid_new(16384, 16384, NULL, &grid));
  FAILS(cvl_grid_text(grid, NULL, 0, &count), CVL_FAILED, "256 MiB");
  cvl_grid_free(grid);
  OK(cvl_grid_random(2048, 2048, 0.5, 1, &grid));
  FAILS(cvl_scene_from_grid(grid, &scene), CVL_INVALID, "2000000 walls");
  cvl_grid_free(grid);
}

int main(void) {
  CHECK(strcmp(cvl_last_error(), "") == 0 && strchr(cvl_version(), '.'));
  terrain();
  caves();
  sight();
  life();
  nulls();
  limits();
  return 0;
}
