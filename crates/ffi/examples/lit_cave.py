"""A lit cave in the terminal, through ctypes.

Usage: lit_cave.py LIBRARY [SEED], where LIBRARY is the path of libcavelight.so.
"""

import ctypes
import sys
from ctypes import byref, c_bool, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

PRESET_PLAYABLE = 1


class Cell(ctypes.Structure):
    _fields_ = (("x", c_int32), ("y", c_int32))


class Point(ctypes.Structure):
    _fields_ = (("x", c_double), ("y", c_double))


class CaveOptions(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("width", c_uint32),
        ("height", c_uint32),
        ("fill", c_double),
        ("steps", c_uint32),
        ("pockets", c_uint32),
        ("passage", c_uint32),
        ("min_chamber", c_uint32),
        ("min_island", c_uint32),
        ("pin_count", c_uint32),
        ("pins", c_void_p),
        ("rule", c_char_p),
        ("from_", c_void_p),
        ("loops", c_double),
        ("min_floor", c_double),
    )


class Eye(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("position", Point),
        ("range", c_double),
        ("facing", c_double),
        ("fov", c_double),
        ("tolerance", c_double),
    )


def main() -> None:
    library = ctypes.CDLL(sys.argv[1])
    library.cvl_last_error.restype = c_char_p

    def call(name: str, *arguments: object) -> None:
        if library[f"cvl_{name}"](*arguments) != 0:
            raise RuntimeError(library.cvl_last_error().decode())

    seed, options, entrance, eye = c_uint64(), CaveOptions(), Cell(), Eye()
    cave, walls, scene, view = c_void_p(), c_void_p(), c_void_p(), c_void_p()
    call("seed_from_text", (sys.argv[2:] or ["42"])[0].encode(), byref(seed))
    call("cave_options_defaults", byref(options), c_size_t(ctypes.sizeof(options)), PRESET_PLAYABLE)
    options.height = 24
    call("cave_generate", seed, byref(options), byref(cave))
    call("cave_walls", cave, byref(walls))
    call("cave_entrance", cave, byref(entrance))

    call("scene_from_grid", walls, byref(scene))
    call("view_new", byref(view))
    call("eye_defaults", byref(eye), c_size_t(ctypes.sizeof(eye)))
    eye.position, eye.range = Point(entrance.x + 0.5, entrance.y + 0.5), 20
    call("scene_view", scene, byref(eye), view)

    def symbol(x: int, y: int) -> str:
        is_wall, is_lit = c_bool(), c_bool()
        call("grid_get", walls, Cell(x, y), byref(is_wall))
        call("view_contains", view, Point(x + 0.5, y + 0.5), byref(is_lit))
        if (x, y) == (entrance.x, entrance.y):
            return "@"
        return "#" if is_wall else "*" if is_lit else " "

    for y in range(options.height):
        print("".join(symbol(x, y) for x in range(options.width)))

    for name, handle in (("view", view), ("scene", scene), ("grid", walls), ("cave", cave)):
        library[f"cvl_{name}_free"](handle)


if __name__ == "__main__":
    main()
