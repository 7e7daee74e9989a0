// A lit cave in the terminal. Takes a seed, or uses 42.

#include <stdio.h>
#include <stdlib.h>

#include "cavelight.h"

static void check(CvlStatus status) {
  if (status != CVL_OK) {
    fprintf(stderr, "error: %s\n", cvl_last_error());
    exit(1);
  }
}

int main(int argc, char **argv) {
  uint64_t seed;
  CvlCaveOptions options;
  check(cvl_seed_from_text(argc > 1 ? argv[1] : "42", &seed));
  check(cvl_cave_options_defaults(&options, sizeof options, CVL_PRESET_PLAYABLE));
  options.height = 24;

  CvlCave *cave;
  CvlGrid *walls;
  CvlCell entrance;
  check(cvl_cave_generate(seed, &options, &cave));
  check(cvl_cave_walls(cave, &walls));
  check(cvl_cave_entrance(cave, &entrance));

  CvlScene *scene;
  CvlView *view;
  CvlEye eye;
  check(cvl_scene_from_grid(walls, &scene));
  check(cvl_view_new(&view));
  check(cvl_eye_defaults(&eye, sizeof eye));
  eye.position = (CvlPoint){entrance.x + 0.5, entrance.y + 0.5};
  eye.range = 20;
  check(cvl_scene_view(scene, &eye, view));

  for (int32_t y = 0; y < (int32_t)options.height; y++) {
    for (int32_t x = 0; x < (int32_t)options.width; x++) {
      bool is_wall, is_lit;
      check(cvl_grid_get(walls, (CvlCell){x, y}, &is_wall));
      check(cvl_view_contains(view, (CvlPoint){x + 0.5, y + 0.5}, &is_lit));
      putchar(x == entrance.x && y == entrance.y ? '@' : is_wall ? '#' : is_lit ? '*' : ' ');
    }
    putchar('\n');
  }

  // A buffer: ask for the count, then for the items.
  size_t count;
  check(cvl_view_polygon(view, NULL, 0, &count));
  CvlPoint *polygon = malloc(count * sizeof *polygon);
  check(cvl_view_polygon(view, polygon, count, &count));
  printf("The light is a polygon of %zu corners.\n", count);

  free(polygon);
  cvl_view_free(view);
  cvl_scene_free(scene);
  cvl_grid_free(walls);
  cvl_cave_free(cave);
  return 0;
}
