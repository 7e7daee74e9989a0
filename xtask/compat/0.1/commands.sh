# A script written against release 0.1's command line. It runs in an empty folder.
set -e
status() { "$@" 2>/dev/null >/dev/null && echo "status 0" || echo "status $?"; }

cavelight cave --seed dragon --size 32x16 --fill 0.45 --steps 3 --rule anneal --pockets keep
printf '#.\n..\n' > room.txt
cavelight cave --seed -7 --preset playable --size 32x20 --passage 3 --min-chamber 9 --min-island 4 --loops 1 \
  --min-floor 0.2 --pin floor:10,8,3x2 --room 20,5:room.txt --scatter gem:3,spot=by-wall,spacing=4,min-distance=2,max-distance=70 \
  -o level.json
cavelight cave --recipe level.json -o cave.txt
cavelight cave --from cave.txt --steps 0 --seed 1
cavelight cave --seed 7 --endless --origin -64,-64 --size 20x4 --pockets keep --passage 1
echo '{"seed": "1", "width": 20, "height": 4, "origin": ["-5", "9"]}' | cavelight cave --recipe -
for format in png svg tmj tmx gif; do status cavelight cave --seed 1 --size 20x20 --scale 4 --markers -o "cave.$format"; done
status cavelight cave --fill 47
status cavelight cave --endless --passage 2
status cavelight cave --seed 1 --fill 0.9

cavelight life gosper-glider-gun --generations 2^20 --engine hash --memory 64 -o gun.mc
cavelight life gun.mc -g 1e3 --format json
cavelight life xq4_153 --identify=10 --format json
cavelight life glider --rule B3/S23:T8,8 -g 12 --format rle
cavelight life blinker --format text
status cavelight life pulsar -g 2 --step 1 --fps 5 --pixels 64 -o pulsar.gif
status cavelight life no-such-pattern

echo '{"bounds": [0, 0, 10, 10], "walls": [[5, 0, 5, 6]], "eyes": [[1, 8]]}' > scene.json
cavelight sight scene.json
cavelight sight cave.txt --eye 10.5,8.5 --range 6 --fov 90 --facing -45 --tolerance 0.01 --format areas | cut -c1-9
status cavelight sight scene.json --method rays --pixels 64 -o light.png
status cavelight completions bash
