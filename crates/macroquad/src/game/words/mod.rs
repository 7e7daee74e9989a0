//! The game's user interface text. Each `Phrase` is English, then Korean, and `{0}`, `{1}` and so on
//! are placeholders. What is said in play is in `in_play`.

mod in_play;

use cavelight_game::{RecordError, Theme, Tool};
pub use in_play::*;

use crate::words::Phrase;

pub const TITLE: Phrase = Phrase("Dragon's Cave", "용의 동굴");
pub const TAGLINE: Phrase = Phrase(
    "Five floors down, a dragon sleeps on its crown.",
    "다섯 층 아래, 용이 왕관을 품고 잠들어 있습니다.",
);
pub const START: Phrase = Phrase("Go down", "내려가기");
pub const CONTINUE: Phrase = Phrase("Continue", "이어하기");
pub const LOADING: Phrase = Phrase("Loading the run: {0}%", "게임을 불러오는 중: {0}%");
pub const SEE_ENDING: Phrase = Phrase("See how the run ended", "지난 게임의 끝 보기");
pub const OPEN_SHARED: Phrase = Phrase("Open the shared run", "공유받은 게임 열기");
pub const RANDOM_CAVE: Phrase = Phrase("Random cave", "무작위 동굴");
pub const DAILY: Phrase = Phrase("Today's cave", "오늘의 동굴");
pub const PASTE_RUN: Phrase = Phrase("Paste a run", "기록 붙여넣기");
pub const HOW_IT_WORKS: Phrase = Phrase("See how it works", "원리 보기");
pub const MUTE: Phrase = Phrase("Mute", "소리 끄기");
pub const UNMUTE: Phrase = Phrase("Unmute", "소리 켜기");
pub const REDUCE_MOTION: Phrase = Phrase("Reduce motion", "움직임 줄이기");
pub const FULL_MOTION: Phrase = Phrase("Restore motion", "움직임 원래대로");
pub const BEST: Phrase = Phrase("Your best: {0}", "최고 점수 {0}");
pub const SEED: Phrase = Phrase("Seed {0}", "시드 {0}");
pub const BACK: Phrase = Phrase("Back", "돌아가기");

pub const PAUSED: Phrase = Phrase("Paused", "일시 정지");
pub const RESUME: Phrase = Phrase("Resume", "계속하기");
pub const MAP_AND_MENU: Phrase =
    Phrase("Pause, for the map and menu", "일시 정지하고 지도와 메뉴 보기");
pub const UNSCORED: Phrase = Phrase(
    "Rewound or taken over, so not among your best",
    "되감거나 넘겨받은 게임은 기록에 남지 않습니다",
);
pub const MAP: Phrase = Phrase("Map", "지도");
pub const YOU: Phrase = Phrase("You", "나");
pub const GIVE_UP: Phrase = Phrase("Give up", "그만두기");
pub const REALLY: Phrase = Phrase("Really give up?", "정말 그만둘까요?");

pub const CONTROLS: Phrase = Phrase("Controls", "조작법");
const ITS_BUTTON: Phrase = Phrase("Its button", "화면의 버튼");
/// A deed, and how it is done with keys, by touch and with a gamepad.
pub const CONTROL_ROWS: [(Phrase, [Phrase; 3]); 7] = [
    (
        Phrase("Walk", "걷기"),
        [
            Phrase("W A S D, or the arrows", "W A S D, 화살표 키"),
            Phrase("Drag anywhere", "아무 데나 끌기"),
            Phrase("Left stick, or the D-pad", "왼쪽 스틱, 방향 버튼"),
        ],
    ),
    (
        Phrase("Open, shutter lantern", "등불 열고 닫기"),
        [Phrase("Space", "Space"), ITS_BUTTON, Phrase("A", "A")],
    ),
    (
        Phrase("Throw a spore", "포자 던지기"),
        [Phrase("E, or click a spot", "E, 또는 던질 곳 클릭"), ITS_BUTTON, Phrase("X", "X")],
    ),
    (
        Phrase("Put out a brazier, dig", "화로 끄기, 파기"),
        [Phrase("F", "F"), ITS_BUTTON, Phrase("B", "B")],
    ),
    (Phrase("See the map", "지도 보기"), [Phrase("Tab", "Tab"), ITS_BUTTON, Phrase("Y", "Y")]),
    (PAUSE, [Phrase("Esc", "Esc"), ITS_BUTTON, Phrase("Start", "Start")]),
    (Phrase("See this page", "이 화면 보기"), [Phrase("H", "H"), IN_THE_PAUSE, IN_THE_PAUSE]),
];
const PAUSE: Phrase = Phrase("Pause", "일시 정지");
const IN_THE_PAUSE: Phrase = Phrase("In the pause menu", "일시 정지 메뉴에서");
pub const STEALTH_RULES: Phrase = Phrase(
    "Lantern open, you run and are seen from afar. In the dark you creep. Keep still there to let guards pass.",
    "등불을 열면 달리지만 멀리서도 보입니다. 어둠 속에서는 느리게 걷고, 가만히 있으면 바로 앞에서만 들킵니다.",
);

pub const FLOOR_DONE: Phrase = Phrase("Floor {0} is behind you", "{0}층을 지났습니다");
pub const CHOOSE_TOOL: Phrase =
    Phrase("Take one tool for the rest of the way", "남은 길에 쓸 도구를 하나 고르세요");
/// The lines of a `Tally`, in its order.
pub const TALLY: [Phrase; 6] = [
    Phrase("Gems", "보석"),
    Phrase("Greed: extra gems and gold", "욕심: 여분의 보석과 황금"),
    Phrase("Floors, and speed", "지나온 층과 속도"),
    Phrase("Floors with no chase", "들키지 않은 층"),
    Phrase("The crown", "왕관"),
    Phrase("Lives left", "남은 목숨"),
];
pub const SCORE: Phrase = Phrase("Score", "점수");
pub const WON: Phrase = Phrase("Out with the crown!", "왕관을 들고 탈출!");
pub const LOST: Phrase = Phrase("Lost in the cave", "동굴에 갇혔습니다");
pub const RESULT: Phrase = Phrase("Floor {0} · {1}", "{0}층 · {1}");
pub const RANK: Phrase = Phrase(" · your #{0} run", " · 내 기록 {0}위");
pub const NEW_CAVE: Phrase = Phrase("Play a new cave", "새 동굴에서 하기");
pub const SAME_CAVE: Phrase = Phrase("Try this cave again", "같은 동굴 다시 하기");
pub const TO_TITLE: Phrase = Phrase("Back to the title", "처음 화면으로");
pub const COPY_LINK: Phrase = Phrase("Copy cave link", "동굴 링크 복사");
pub const LINK_TO_RUN: Phrase = Phrase("Copy run link", "기록 링크 복사");
pub const COPY_RUN: Phrase = Phrase("Copy run text", "텍스트로 복사");
pub const LINK_COPIED: Phrase =
    Phrase("Copied. It opens this same cave.", "복사했습니다. 열면 같은 동굴이 나옵니다.");
pub const RUN_COPIED: Phrase = Phrase(
    "Copied. Whoever pastes it into the game can watch it.",
    "복사했습니다. 게임에 붙여넣으면 다시 볼 수 있습니다.",
);

pub const BEST_RUNS: Phrase = Phrase("Best runs", "최고 기록");
pub const NO_BEST_RUNS: Phrase =
    Phrase("None yet. Take a gem to score.", "아직 없습니다. 보석을 모으면 점수가 오릅니다.");
pub const SCORE_HEADINGS: [Phrase; 5] = [
    SCORE,
    Phrase("Result", "결과"),
    Phrase("Time", "시간"),
    Phrase("Date", "날짜"),
    Phrase("Seed", "시드"),
];
pub const ESCAPED: Phrase = Phrase("Won", "승리");
pub const ON_FLOOR: Phrase = Phrase("Floor {0}", "{0}층");
pub const OLD_SCORES: Phrase = Phrase("Under the old rules (0.1)", "예전 규칙(0.1)의 기록");

pub const REPLAY: Phrase = Phrase(
    "Replay of someone else's run\nSeed {0} · played on {1}",
    "다른 사람의 게임 다시 보기\n시드 {0} · {1}의 기록",
);
pub const UNDATED_REPLAY: Phrase =
    Phrase("Replay of someone else's run\nSeed {0}", "다른 사람의 게임 다시 보기\n시드 {0}");
pub const SPEEDS: [Phrase; 4] = [
    Phrase("Speed 1×", "1배속"),
    Phrase("Speed 2×", "2배속"),
    Phrase("Speed 4×", "4배속"),
    Phrase("Speed 8×", "8배속"),
];
pub const NEXT_FLOOR: Phrase = Phrase("Skip this floor", "이번 층 건너뛰기");
pub const SKIP_TO_END: Phrase = Phrase("Skip to the end", "끝으로 가기");
pub const PLAY_FROM_HERE: Phrase = Phrase("Play on from here", "여기부터 직접 하기");
pub const CLOSE_REPLAY: Phrase = Phrase("Close the replay", "다시 보기 닫기");
pub const WATCH_AGAIN: Phrase = Phrase("Watch again", "다시 보기");
pub const PLAY_THIS_CAVE: Phrase = Phrase("Play this cave yourself", "이 동굴 직접 하기");
pub const STILL_PLAYING: Phrase = Phrase(
    "Finish this run, or give it up, before you open another.",
    "지금 하던 게임을 끝내거나 그만둔 뒤에 여세요.",
);

pub const OLD_RUN: Phrase = Phrase("A run from release 0.1", "0.1 버전의 게임 기록");
pub const OLD_WON: Phrase =
    Phrase("Won with {0} points in {1}\nSeed {3}", "{0}점으로 승리 · {1}\n시드 {3}");
pub const OLD_LOST: Phrase = Phrase(
    "Lost on floor {2} with {0} points in {1}\nSeed {3}",
    "{2}층에서 {0}점으로 패배 · {1}\n시드 {3}",
);
pub const OLD_UNFINISHED: Phrase = Phrase(
    "It has no ending: it is unfinished, or cut short.\nIt stops on floor {2} with {0} points.",
    "끝나지 않았거나 일부가 잘린 기록입니다.\n{2}층에서 {0}점으로 멈춥니다.",
);
pub const OLD_RUN_NOTE: Phrase = Phrase(
    "It was played under the old rules, so it cannot be watched.",
    "예전 규칙으로 한 게임이어서 다시 볼 수는 없습니다.",
);

pub const SAVE_DAMAGED: Phrase = Phrase(
    "Your saved scores could not be read, and have been set aside as {0}.",
    "저장된 기록을 읽을 수 없어 따로 보관했습니다: {0}",
);
pub const SAVE_KEPT: Phrase = Phrase(
    "Your saved scores are from a later version, or could not be read. They are left as they are, and nothing new is saved.",
    "저장된 기록이 더 새로운 버전의 것이거나 읽을 수 없습니다. 그대로 두며, 새 기록은 저장하지 않습니다.",
);

pub fn unreadable(error: RecordError) -> Phrase {
    match error {
        RecordError::NotARun => {
            Phrase("There is no recorded run in that.", "게임 기록이 들어 있지 않습니다.")
        }
        RecordError::Newer => Phrase(
            "That run is from a later version of the game.",
            "더 새로운 버전의 게임 기록입니다.",
        ),
        RecordError::CutShort => Phrase(
            "That run is cut short. Ask for all of it, or for it as a file.",
            "게임 기록의 뒷부분이 잘렸습니다. 전체를 다시 받거나 파일로 받으세요.",
        ),
        RecordError::Damaged => Phrase(
            "That run has been changed, or has lost a part, since it was recorded.",
            "게임 기록의 일부가 바뀌었거나 빠졌습니다.",
        ),
        RecordError::TooLong => {
            Phrase("That run is over an hour long.", "게임 기록이 한 시간을 넘습니다.")
        }
    }
}

pub fn floor_name(theme: Theme) -> Phrase {
    match theme {
        Theme::Grotto => Phrase("The Grotto", "물의 동굴"),
        Theme::Garden => Phrase("The Garden", "이끼 정원"),
        Theme::Mine => Phrase("The Mine", "광산"),
        Theme::Forge => Phrase("The Forge", "대장간"),
        Theme::Hoard => Phrase("The Hoard", "용의 보물 창고"),
    }
}

/// A tool's name, and what it does.
pub fn tool(tool: Tool) -> [Phrase; 2] {
    match tool {
        Tool::Boots => [
            Phrase("Felt boots", "펠트 장화"),
            Phrase(
                "Your steps make no noise, even on bones or in water.",
                "뼈나 물을 밟아도 발소리가 나지 않습니다.",
            ),
        ],
        Tool::Cloak => [
            Phrase("Grey cloak", "잿빛 망토"),
            Phrase(
                "Guards take 50% longer to be sure of you.",
                "경비병이 알아채는 데 1.5배 오래 걸립니다.",
            ),
        ],
        Tool::Owl => [
            Phrase("Owl's eyes", "올빼미의 눈"),
            Phrase(
                "In the dark you see farther, and creep faster.",
                "어둠 속에서 더 멀리 보고 더 빨리 걷습니다.",
            ),
        ],
        Tool::Pouch => [
            Phrase("Spore pouch", "포자 주머니"),
            Phrase(
                "You have five spores for each floor and life, not three.",
                "층과 목숨마다 포자가 셋에서 다섯으로 늘어납니다.",
            ),
        ],
        Tool::Sling => [
            Phrase("Sling", "새총"),
            Phrase(
                "Spores fly farther, and daze a guard that they land by.",
                "포자가 더 멀리 날아가고, 곁의 경비병을 기절시킵니다.",
            ),
        ],
        Tool::Chart => [
            Phrase("Old chart", "낡은 지도"),
            Phrase(
                "Your map shows each whole floor, and all its loot.",
                "층 전체와 모든 보물이 지도에 나타납니다.",
            ),
        ],
        Tool::Horn => [
            Phrase("Ear trumpet", "나팔 보청기"),
            Phrase(
                "You hear the guards' steps from twice as far.",
                "경비병의 발소리를 두 배 멀리서 듣습니다.",
            ),
        ],
        Tool::Loupe => [
            Phrase("Jeweller's loupe", "보석 돋보기"),
            Phrase(
                "Extra gems and gold score 50% more.",
                "여분의 보석과 황금의 점수가 1.5배가 됩니다.",
            ),
        ],
    }
}
