// Times CGAL's exact triangular expansion, for `cargo xtask bench sight`.
//
// Reads:  N, then N walls as x1 y1 x2 y2; M, then M eyes as x y. The walls must enclose the eyes.
// Prints: seconds to build, seconds a view, then each eye's area (nan if it is not inside a face).
// Finding each eye's face, and the areas, are left out of the time.

#include <CGAL/Arr_batched_point_location.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <map>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
using Face = Arrangement::Face_const_handle;

static double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

static double area(Arrangement::Face_handle face) {
  Kernel::FT twice = 0;
  auto edge = face->outer_ccb();
  do {
    const Point &a = edge->source()->point(), &b = edge->target()->point();
    twice += a.x() * b.y() - a.y() * b.x();
    CGAL::exact(twice);
  } while (++edge != face->outer_ccb());
  return CGAL::to_double(twice) / 2;
}

static std::vector<Point> read_points(std::istream& in, size_t each) {
  size_t count = 0;
  in >> count;
  std::vector<Point> points;
  for (double x = 0, y = 0; points.size() < count * each && in >> x >> y;) points.emplace_back(x, y);
  return points;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream in(argv[1]);
  const std::vector<Point> ends = read_points(in, 2), eyes = read_points(in, 1);

  double start = now();
  std::vector<Kernel::Segment_2> walls;
  for (size_t i = 0; i + 1 < ends.size(); i += 2) {
    if (ends[i] != ends[i + 1]) walls.emplace_back(ends[i], ends[i + 1]);
  }
  Arrangement scene;
  CGAL::insert(scene, walls.begin(), walls.end());
  CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_true> sight(scene);
  std::printf("%.9g\n", now() - start);

  std::map<Point, CGAL::Arr_point_location_result<Arrangement>::Type> places;
  CGAL::locate(scene, eyes.begin(), eyes.end(), std::inserter(places, places.end()));
  std::vector<std::pair<Point, Face>> inside;
  std::vector<double> areas;
  for (const Point& eye : eyes) {
    const Face* face = boost::get<Face>(&places.at(eye));
    Arrangement view;
    const bool sees = face && !(*face)->is_unbounded();
    areas.push_back(sees ? area(sight.compute_visibility(eye, *face, view)) : NAN);
    if (sees) inside.emplace_back(eye, *face);
  }

  double best = INFINITY;
  for (int round = 0; round < 12; round++) {
    start = now();
    for (const auto& [eye, face] : inside) {
      Arrangement view;
      sight.compute_visibility(eye, face, view);
    }
    best = std::min(best, now() - start);
  }
  std::printf("%.9g\n", best / inside.size());
  for (double each : areas) std::printf("%.17g\n", each);
}
