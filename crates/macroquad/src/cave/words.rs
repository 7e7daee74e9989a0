use crate::words::{Help, Phrase, SPEED};

pub const SEED: Phrase = Phrase("Seed", "시드");
pub const FILL: Phrase = Phrase("Starting walls", "처음 벽 비율");
pub const STEPS: Phrase = Phrase("Smoothing steps", "규칙 되풀이");
pub const SMOOTH: Phrase = Phrase("Smooth edge", "부드러운 경계");
pub const RAW: Phrase = Phrase("Raw cells", "칸 그대로");
pub const COMPARE: Phrase = Phrase("Before and after", "전후 비교");
pub const REPLAY: Phrase = Phrase("Replay", "다시 보기");
pub const BEFORE: Phrase = Phrase("Before", "전");
pub const AFTER: Phrase = Phrase("After", "후");

pub const NOISE: Phrase = Phrase("Random walls, {0}%", "무작위 벽 {0}%");
pub const SMOOTHED: Phrase = Phrase("Smoothing {0} of {1}", "규칙 {0}번 적용");
pub const POCKETS: Phrase = Phrase("Filling cut-off pockets", "끊긴 작은 굴 메우기");
pub const DONE: Phrase = Phrase("The finished cave", "동굴 완성");
pub const DETAIL: Phrase = Phrase("Stage {0} of {1} · {2}% floor", "{1}단계 중 {0}단계 · 길 {2}%");
pub const NO_FLOOR: Phrase = Phrase("No floor is left", "길이 남지 않았습니다");
pub const NO_FLOOR_ADVICE: Phrase =
    Phrase("Try fewer walls or another seed", "벽 비율을 낮추거나 시드를 바꾸세요");

pub const COUNT: Phrase = Phrase("{0} of 8 walls", "이웃 벽 {0}개");
pub const WALL: Phrase = Phrase("wall", "벽");
pub const FLOOR: Phrase = Phrase("floor", "길");
pub const UNCHANGED: Phrase = Phrase("unchanged", "그대로");

pub const HELP: Help = Help {
    look_for: Phrase(
        "Every cell looks at its 8 neighbours at once: 5 or more walls make it wall, 3 or fewer make it floor, and 4 leave it as it is. Specks clump into chambers, cut-off pockets fill, and one cave remains. Point at a cell to see its verdict.",
        "모든 칸이 한꺼번에 이웃 8칸을 살핍니다. 벽이 5개 이상이면 벽, 3개 이하면 길이 되고, 4개면 그대로입니다. 점들이 뭉쳐 방이 되고 끊긴 굴이 메워지면 동굴 하나만 남습니다. 칸을 가리키면 판정을 볼 수 있습니다.",
    ),
    controls: &[
        (
            SEED,
            Phrase(
                "Any number or word. The same seed gives the same cave.",
                "아무 숫자나 낱말을 넣으세요. 시드가 같으면 동굴도 같습니다.",
            ),
        ),
        (
            FILL,
            Phrase(
                "0.38 is wide open, and 0.56 is narrow.",
                "0.38이면 탁 트이고 0.56이면 좁아집니다.",
            ),
        ),
        (
            STEPS,
            Phrase("1 is rough, and 8 is very smooth.", "1번이면 거칠고 8번이면 아주 매끈합니다."),
        ),
        (
            SPEED,
            Phrase(
                "How fast the stages play. The arrows go one stage at a time.",
                "단계가 넘어가는 빠르기입니다. 화살표로 한 단계씩 넘길 수 있습니다.",
            ),
        ),
        (
            RAW,
            Phrase(
                "Shows the grid under the smooth edge.",
                "부드러운 경계 아래의 칸을 보여 줍니다.",
            ),
        ),
        (
            COMPARE,
            Phrase(
                "Drag the line between the noise and the result.",
                "선을 끌어 처음 모습과 결과를 견주어 보세요.",
            ),
        ),
    ],
};
