//! The user interface text of the Sight scene (the visibility demo). Each `Phrase` is English, then
//! Korean, and `{0}`, `{1}` and so on are placeholders.

use crate::words::{Help, Phrase};

pub const RAYS: Phrase = Phrase("Show rays", "광선 보기");
pub const FOV: Phrase = Phrase("Field of view", "시야각");
pub const RANGE: Phrase = Phrase("Range", "시야 거리");
pub const NO_LIMIT: Phrase = Phrase("No limit", "제한 없음");
pub const SHADOWS: Phrase = Phrase("Shadows", "그림자");
pub const SOFT: Phrase = Phrase("Soft lamp shadows", "부드러운 등불 그림자");
pub const RESET: Phrase = Phrase("Reset map", "지도 되돌리기");
pub const YARD: Phrase = Phrase("Courtyard", "안뜰");
pub const CAVE: Phrase = Phrase("Cave of lamps", "등불 동굴");
pub const RAY_METHOD: Phrase = Phrase("Ray method", "광선 방식");
pub const EXACT: Phrase = Phrase("Exact", "정확한 방식");
pub const COST: Phrase = Phrase("{0} · {1} corners", "{0} · 꼭짓점 {1}개");
pub const MOVE: Phrase = Phrase("Move", "이동");
pub const WALL: Phrase = Phrase("Wall", "벽");
pub const DOOR: Phrase = Phrase("Door", "문");
pub const LAMP: Phrase = Phrase("Lamp", "등불");
pub const ERASE: Phrase = Phrase("Erase", "지우개");

pub const RAY_COUNT: Phrase =
    Phrase("{0} rays make the lit polygon", "광선 {0}개로 만든 시야 다각형");
pub const CORNER_COUNT: Phrase =
    Phrase("{0} exact corners make the view", "꼭짓점 {0}개로 만든 정확한 시야");
pub const NO_SHADOWS: Phrase =
    Phrase("No shadows: light passes walls", "그림자 없음: 빛이 벽을 지나갑니다");
pub const DETAIL: Phrase =
    Phrase("{0} of {1} gems in sight · {2}% lit", "보석 {1}개 중 {0}개 보임 · 밝은 곳 {2}%");
pub const CAVE_DETAIL: Phrase = Phrase(
    "{0} lamps · {1} walls · {2} views a frame",
    "등불 {0}개 · 벽 {1}개 · 프레임마다 시야 {2}개",
);
pub const HOW_TO_WALL: Phrase =
    Phrase("Drag on the map to draw a wall", "지도에서 끌어 벽을 그리세요");
pub const HOW_TO_DOOR: Phrase = Phrase(
    "Drag to draw a door. With Move, tap it to open",
    "끌어서 문을 그리세요. '이동'으로 누르면 열립니다",
);
pub const HOW_TO_LAMP: Phrase =
    Phrase("Tap the map to put down a lamp", "지도를 눌러 등불을 놓으세요");
pub const HOW_TO_ERASE: Phrase = Phrase(
    "Rub out walls, doors, lamps, blocks and rock",
    "벽, 문, 등불, 블록, 바위를 문질러 지우세요",
);

pub const ABOUT_EXACT: Phrase = Phrase(
    "The floor is cut into triangles once. Sight then spreads from triangle to triangle and stops at walls, so it visits only what is seen. A lamp's soft shadow is several such views, added up. Draw two walls that cross, and compare the ray method.",
    "바닥을 한 번만 삼각형으로 나눠 둡니다. 시야는 삼각형을 따라 퍼지다가 벽에서 멈추므로 보이는 곳만 계산합니다. 등불의 부드러운 그림자는 이런 시야 여러 개를 더한 것입니다. 벽 두 개를 엇갈리게 그려 광선 방식과 견주어 보세요.",
);
pub const ABOUT_NO_SHADOWS: Phrase = Phrase(
    "With no sight test, light only fades with distance, and every gem in the cone glints. Turn shadows on to see what the walls hide.",
    "시야 계산이 없으면 빛은 거리에 따라 흐려질 뿐이고, 시야각 안의 보석이 모두 반짝입니다. 그림자를 켜면 벽이 가리는 곳이 보입니다.",
);

pub const HELP: Help = Help {
    look_for: Phrase(
        "Three rays go to the end of each wall: one at it, and one just past on either side. Their nearest hits, joined in order of angle, are all that the guard sees. Behind a wall it is dark, and only gems in sight glint. Drag the guard or a block.",
        "벽의 끝점마다 광선을 세 개 쏩니다. 하나는 끝점으로, 둘은 그 양옆으로 갑니다. 가장 가까이 닿은 점을 각도 순으로 이으면 경비병이 보는 곳이 됩니다. 벽 뒤는 어둡고, 보이는 보석만 반짝입니다. 경비병이나 블록을 끌어 보세요.",
    ),
    controls: &[
        (
            CAVE,
            Phrase(
                "A large cave, lit by 100 moving lamps.",
                "움직이는 등불 100개가 밝히는 큰 동굴입니다.",
            ),
        ),
        (
            MOVE,
            Phrase(
                "Drags the guard, a block or a lamp, and opens or shuts a door. The other tools draw and erase.",
                "경비병, 블록, 등불을 끌고 문을 여닫습니다. 다른 도구로는 그리고 지웁니다.",
            ),
        ),
        (
            RESET,
            Phrase(
                "Undoes all that was moved, drawn and erased.",
                "옮기고 그리고 지운 것을 모두 되돌립니다.",
            ),
        ),
        (
            FOV,
            Phrase(
                "Under 360°, the light is a cone that turns with the guard.",
                "360°보다 좁으면 빛이 부채꼴이 되어 경비병을 따라 돕니다.",
            ),
        ),
        (RANGE, Phrase("How far the guard sees.", "경비병이 볼 수 있는 거리입니다.")),
        (
            EXACT,
            Phrase(
                "Finds the same view through triangles. Under each method is its time on this device.",
                "삼각형을 따라 같은 시야를 구합니다. 각 방식 아래에 이 기기에서 걸린 시간이 나옵니다.",
            ),
        ),
        (
            RAYS,
            Phrase(
                "Draws each ray, and the point that it hits.",
                "광선과 광선이 닿은 점을 그립니다.",
            ),
        ),
        (
            SHADOWS,
            Phrase(
                "Turn them off to see the same light with no sight test.",
                "끄면 시야 계산이 없는 빛과 견주어 볼 수 있습니다.",
            ),
        ),
        (
            SOFT,
            Phrase(
                "Gives each lamp a flame with a size, in place of a point.",
                "등불을 점이 아니라 크기가 있는 불꽃으로 다룹니다.",
            ),
        ),
    ],
};
