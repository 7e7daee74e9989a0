use crate::words::{Help, Phrase};

pub const RAYS: Phrase = Phrase("Show rays", "광선 보기");
pub const FIELD: Phrase = Phrase("Field of view", "시야각");
pub const SHADOWS: Phrase = Phrase("Shadows", "그림자");
pub const RESET: Phrase = Phrase("Reset blocks", "블록 되돌리기");

pub const RAY_COUNT: Phrase =
    Phrase("{0} rays make the lit polygon", "광선 {0}개로 만든 보이는 다각형");
pub const NO_SHADOWS: Phrase =
    Phrase("No shadows: light passes walls", "그림자 없음: 빛이 벽을 지나갑니다");
pub const DETAIL: Phrase =
    Phrase("{0} of {1} gems in sight · {2}% lit", "보석 {1}개 중 {0}개 보임 · 밝은 곳 {2}%");

pub const HELP: Help = Help {
    look_for: Phrase(
        "Three rays go to the end of each wall: one at it, and one just past on either side. Their nearest hits, joined in order of angle, are all that the guard sees. Behind a wall it is dark, and only gems in sight glint. Drag the guard or a block.",
        "벽의 끝점마다 광선을 세 개 쏩니다. 하나는 끝점으로, 둘은 그 양옆으로 갑니다. 가장 가까이 닿은 점을 각도 순으로 이으면 경비병이 보는 곳이 됩니다. 벽 뒤는 어둡고, 보이는 보석만 반짝입니다. 경비병이나 블록을 끌어 보세요.",
    ),
    controls: &[
        (
            RAYS,
            Phrase(
                "Draws each ray, and the point that it hits.",
                "광선과 광선이 닿은 점을 그립니다.",
            ),
        ),
        (
            FIELD,
            Phrase(
                "Under 360°, the light is a cone that turns with the guard.",
                "360°보다 좁으면 빛이 부채꼴이 되어 경비병을 따라 돕니다.",
            ),
        ),
        (
            SHADOWS,
            Phrase(
                "Turn them off to see the same light with no sight test.",
                "끄면 시야 계산이 없는 빛과 견주어 볼 수 있습니다.",
            ),
        ),
    ],
};
