"""Loads a Tiled map with pytiled_parser, the reader of the Arcade engine.

Usage: pytiled_load.py MAP. Prints a line for each row of tile ids, and then one for each marker.
"""

import sys
from pathlib import Path

from pytiled_parser.layer import ObjectLayer, TileLayer
from pytiled_parser.parser import parse_map

terrain, _collision, markers = parse_map(Path(sys.argv[1])).layers
assert isinstance(terrain, TileLayer) and isinstance(markers, ObjectLayer)
for row in terrain.data or []:
    print(*row)
for marker in markers.tiled_objects:
    print(marker.name, f"{marker.coordinates.x:g}", f"{marker.coordinates.y:g}")
