//! The user interface text of the Life scene (the interactive Game of Life): labels, help, and
//! functions that turn errors and pattern names into text. Each `Phrase` is
//! English, then Korean. `say` picks one language, and `fill` also replaces the placeholders `{0}`,
//! `{1}` and so on.

mod identity;

use cavelight_core::{Behavior, Bounds, LifeError, NamedPattern};
pub use identity::identity_card;

use super::boards::MAX_CELLS;
use crate::words::{Help, Language, Notice, Phrase, SPEED, grouped};

pub const START: Phrase = Phrase("Start", "시작");
pub const STOP: Phrase = Phrase("Stop", "정지");
pub const STEP: Phrase = Phrase("Step", "앞으로");
pub const STEP_BACK: Phrase = Phrase("Back", "뒤로");
pub const RATE: Phrase = Phrase("{0} a second", "초당 {0}세대");
pub const CLEAR: Phrase = Phrase("Clear", "지우기");
pub const SOUP: Phrase = Phrase("Random", "무작위");
pub const FIRST_BOARD: Phrase = Phrase("First board", "처음 판");
pub const DEAD_EDGES: Phrase = Phrase("Dead edges", "막힌 판");
pub const WRAP_EDGES: Phrase = Phrase("Wrapping", "이어진 판");
pub const PLANE: Phrase = Phrase("Endless", "무한 평면");
pub const LEAP: Phrase = Phrase("Steps of {0}", "한 번에 {0}세대");
pub const THE_BOARD: Phrase = Phrase("Board", "판");
pub const FILES: Phrase = Phrase("Clipboard and files", "클립보드와 파일");
pub const DRAW: Phrase = Phrase("Draw", "그리기");
pub const PAN: Phrase = Phrase("Pan", "이동");
pub const SELECT: Phrase = Phrase("Select", "선택");
pub const RESET: Phrase = Phrase("Reset", "처음");
pub const START_HERE: Phrase = Phrase("Make this the start", "여기를 처음으로");
pub const FOLLOW: Phrase = Phrase("Follow", "따라가기");
pub const CUT: Phrase = Phrase("Cut", "잘라내기");
pub const COPY: Phrase = Phrase("Copy as RLE", "RLE로 복사");
pub const SAVE: Phrase = Phrase("Save", "저장");
pub const RULE: Phrase = Phrase("Rule", "규칙");
pub const APPLY: Phrase = Phrase("Set", "적용");
pub const SIZE: Phrase = Phrase("Size", "크기");
pub const GO: Phrase = Phrase("Go", "이동");
pub const TO_GENERATION: Phrase = Phrase("To generation", "갈 세대");
pub const TO_PLACE: Phrase = Phrase("To x, y", "볼 곳 x, y");
pub const COMMENTS: Phrase = Phrase("Comments", "설명");
pub const OPEN_HELD: Phrase = Phrase("Open", "열기");
pub const EXACT: Phrase = Phrase("Exact counts and places", "정확한 수와 위치");
pub const EXACT_GENERATION: Phrase = Phrase("Generation {0}", "{0}세대");
pub const EXACT_POPULATION: Phrase = Phrase("{0} alive", "세포 {0}개");
pub const BOUNDING_BOX: Phrase = Phrase("In a box of {0} × {1}", "차지한 범위 {0} × {1}");
pub const SELECTED_BOX: Phrase = Phrase("Selected: {0} × {1}", "선택한 범위 {0} × {1}");
pub const CORNER: Phrase = Phrase("From x {0}, y {1}", "왼쪽 위 x {0}, y {1}");
pub const GENERATIONS: Phrase = Phrase("Generations {0} to {1}", "{0}세대부터 {1}세대까지");
pub const NAMED_RULES: Phrase = Phrase("Well-known rules", "잘 알려진 규칙");
pub const OTHER_WORLDS: Phrase = Phrase("Other worlds", "다른 세계");
pub const DRAW_IN: Phrase = Phrase("State to draw in", "그릴 상태");
pub const RULE_OPENED: Phrase =
    Phrase("The rule is now {0}, with {1} states.", "이제 규칙은 {0}이고 상태는 {1}개입니다.");
pub const POPULATION: Phrase = Phrase("Population, up to {0}", "세포 수, 최대 {0}");
pub const COPIED: Phrase = Phrase("{0} cells were copied.", "세포 {0}개를 복사했습니다.");
pub const ON_THE_PLANE: Phrase =
    Phrase("{0} on the plane · {1} cells across", "무한 평면 · 규칙 {0} · 화면 너비 {1}칸");
pub const FORECAST: Phrase = Phrase("Colour the next step", "다음 세대 미리 보기");
pub const OPEN: Phrase = Phrase("Open a file", "파일 열기");
pub const PASTE: Phrase = Phrase("Paste", "붙여넣기");

pub const COUNTS: Phrase = Phrase("Generation {0} · {1} alive", "{0}세대 · 세포 {1}개");
pub const SHORT_COUNTS: Phrase = Phrase("{1} alive", "세포 {1}개");
pub const SEEKING: Phrase = Phrase("On the way to generation {0}", "{0}세대로 가는 중");
pub const SELECTION: Phrase = Phrase("{0}×{1} at {2}, {3}", "{0}×{1} · 위치 {2}, {3}");
pub const BOARD: Phrase = Phrase("{0} on a {1}×{2} board", "{1}×{2} 판 · 규칙 {0}");
pub const LEGEND: Phrase =
    Phrase("Green will be born, and red will die", "초록은 태어나고 빨강은 죽습니다");
pub const PLACE: Phrase = Phrase("Tap to place", "판을 눌러 놓으세요");

pub const PASTED: Phrase =
    Phrase("Tap the board to place the {0} cells.", "판을 눌러 세포 {0}개를 놓으세요.");
pub const PASTED_OTHER_RULE: Phrase = Phrase(
    "Tap the board to place the {0} cells, or press Open to run them under their own rule, {1}.",
    "판을 눌러 세포 {0}개를 놓으세요. 원래 규칙 {1}대로 돌리려면 '열기'를 누르세요.",
);
pub const NOT_PASTED: Phrase = Phrase("The text was not pasted: {0}.", "붙여넣지 못했습니다: {0}.");
pub const NO_LIVE_CELLS: Phrase = Phrase("it has no live cells", "살아 있는 세포가 없습니다");
pub const NOTHING_TO_COPY: Phrase = Phrase(
    "There are no live cells to copy, so the clipboard is as it was.",
    "복사할 세포가 없어 클립보드는 그대로 두었습니다.",
);
pub const OPENED: Phrase =
    Phrase("{0} is open: {1} cells, rule {2}.", "열었습니다: {0}. 세포 {1}개, 규칙 {2}");
pub const NOT_OPENED: Phrase = Phrase("{0} was not opened: {1}.", "열지 못했습니다: {0}. {1}.");
pub const BAD_GZIP: Phrase = Phrase("its gzip data is damaged", "gzip 데이터가 손상되었습니다");
pub const FILE_TOO_LARGE: Phrase =
    Phrase("it holds more than 256 MiB", "파일이 256 MiB보다 큽니다");
pub const BAD_GENERATION: Phrase = Phrase(
    "Give a generation below 2^64, such as 1103, 2^20, 1e6 or +100.",
    "2^64보다 작은 세대를 1103, 2^20, 1e6, +100처럼 적으세요.",
);
pub const TOO_EARLY: Phrase =
    Phrase("The pattern starts at generation {0}.", "이 패턴은 {0}세대부터 시작합니다.");
pub const BAD_PLACE: Phrase = Phrase(
    "Give a cell within 2^62 of the origin, such as -40, 25.",
    "원점에서 2^62칸 안의 위치를 -40, 25처럼 적으세요.",
);
pub const BAD_SIZE: Phrase = Phrase(
    "Give a size such as 80x50, with sides of up to 65,536 and up to 2^26 cells.",
    "크기를 80x50처럼 적으세요. 한 변은 65,536칸, 전체는 2^26칸까지입니다.",
);
pub const TOO_LARGE_TO_TURN: Phrase = Phrase(
    "Up to {0} cells can be turned or flipped.",
    "세포는 {0}개까지만 돌리거나 뒤집을 수 있습니다.",
);
pub const OFF_THE_PLANE: Phrase =
    Phrase("That would pass the edge of the plane.", "평면의 끝을 넘어갑니다.");

pub fn board_too_large(board: Bounds, language: Language) -> String {
    let phrase = Phrase(
        "it needs a {0}×{1} board, and the limit is {2} cells",
        "{0}×{1} 판이 필요하지만 한도는 {2}칸입니다",
    );
    phrase.fill(language, &[&board.width, &board.height, &grouped(MAX_CELLS)])
}

/// Formats a count with thousands separators or, from ten billion, in scientific notation.
pub fn count(number: u128) -> String {
    if number < 10_000_000_000 { grouped(number) } else { format!("{:.3e}", number as f64) }
}

impl From<LifeError> for Notice {
    fn from(error: LifeError) -> Self {
        Self::of_error(&error)
    }
}

/// The heading under which the library lists a pattern.
pub fn kind_heading(behavior: Behavior) -> Phrase {
    match behavior {
        Behavior::Spaceship { .. } => Phrase("Spaceships", "우주선"),
        Behavior::StillLife => Phrase("Still lifes", "정물"),
        Behavior::Oscillator { .. } => Phrase("Oscillators", "진동자"),
        Behavior::Gun { .. } => Phrase("Guns", "총"),
        _ => Phrase("Methuselahs", "장수 패턴"),
    }
}

/// The English and Korean names of the built-in library's patterns.
#[rustfmt::skip]
const KOREAN_NAMES: [(&str, &str); 36] = [
    ("Glider", "글라이더"), ("Lightweight spaceship", "소형 우주선"), ("Middleweight spaceship", "중형 우주선"),
    ("Heavyweight spaceship", "대형 우주선"), ("Loafer", "로퍼"), ("Copperhead", "코퍼헤드"), ("Weekender", "위켄더"),
    ("Block", "블록"), ("Beehive", "벌집"), ("Loaf", "빵"), ("Boat", "보트"), ("Ship", "배"), ("Tub", "통"),
    ("Pond", "연못"), ("Eater", "이터"), ("Blinker", "깜빡이"), ("Toad", "두꺼비"), ("Beacon", "비컨"),
    ("Clock", "시계"), ("Pulsar", "펄서"), ("Mold", "곰팡이"), ("Octagon 2", "팔각형 2"), ("Unix", "유닉스"),
    ("Figure eight", "8자"), ("Kok's galaxy", "콕의 은하"), ("Tumbler", "텀블러"), ("Pentadecathlon", "펜타데카슬론"),
    ("Queen bee shuttle", "여왕벌 셔틀"), ("Gosper glider gun", "고스퍼 글라이더 총"),
    ("Simkin glider gun", "심킨 글라이더 총"), ("R-pentomino", "R-펜토미노"), ("Acorn", "도토리"),
    ("Diehard", "다이하드"), ("B-heptomino", "B-헵토미노"), ("Pi-heptomino", "파이 헵토미노"), ("Herschel", "허셜"),
];

/// A library pattern's name in `language`, or in English if it has no translation.
pub fn name(entry: &NamedPattern, language: Language) -> &'static str {
    let korean = KOREAN_NAMES.iter().find(|(english, _)| *english == entry.name());
    Phrase(entry.name(), korean.map_or(entry.name(), |names| names.1)).say(language)
}

/// The help card under a rule that is not Conway's.
pub const OTHER_RULE_HELP: Help = Help {
    look_for: Phrase(
        "At each generation, the rule decides every cell from those round it. Click or drag to draw and erase. If there are several states, pick one in the settings.",
        "세대마다 규칙이 둘레의 세포를 보고 모든 세포를 정합니다. 누르거나 끌어서 그리고 지워 보세요. 상태가 여럿이면 설정에서 고릅니다.",
    ),
    ..HELP
};

/// The help card: an introduction, then each control's label and what it does.
pub const HELP: Help = Help {
    look_for: Phrase(
        "A live cell survives with 2 or 3 live neighbours, and a dead one is born with exactly 3. From that alone a block stays, a blinker blinks, and a glider moves one cell down and right every four generations. Click or drag to draw and erase.",
        "살아 있는 세포는 이웃이 2개나 3개면 살아남고, 빈칸은 이웃이 꼭 3개일 때 태어납니다. 이 규칙만으로 블록은 머물고, 깜빡이는 깜빡이고, 글라이더는 4세대마다 오른쪽 아래로 한 칸 움직입니다. 누르거나 끌어서 그리고 지워 보세요.",
    ),
    controls: &[
        (
            SPEED,
            Phrase(
                "From one generation a second to trillions a frame. Step and Back go by one, or by the size of step that is shown.",
                "초당 한 세대부터 프레임마다 1조 세대까지 고릅니다. '앞으로'와 '뒤로'는 한 세대씩, 또는 표시된 세대만큼 넘어갑니다.",
            ),
        ),
        (SOUP, Phrase("Fills the board with a random soup.", "판을 무작위 세포로 채웁니다.")),
        (
            WRAP_EDGES,
            Phrase(
                "What leaves one side comes back on the other.",
                "한쪽으로 나간 것이 반대쪽으로 들어옵니다.",
            ),
        ),
        (
            FORECAST,
            Phrase("Green will be born, and red will die.", "초록은 태어나고 빨강은 죽습니다."),
        ),
        (CLEAR, Phrase("Kills every cell.", "세포를 모두 지웁니다.")),
        (
            PLANE,
            Phrase(
                "A plane with no edges. Zoom with the wheel or a pinch. Fit shows everything, and Follow moves with the cells, also close up.",
                "끝이 없는 평면입니다. 휠이나 두 손가락으로 확대하세요. '맞추기'는 전체를 보여 주고 '따라가기'는 확대한 채로도 세포를 따라갑니다.",
            ),
        ),
        (
            SELECT,
            Phrase(
                "Drag a box, then move, turn (R), flip (F), cut or copy its cells. They float until you tap elsewhere. The panel says what they are.",
                "끌어서 상자를 만든 뒤 옮기거나, 돌리거나(R), 뒤집거나(F), 잘라내거나 복사하세요. 다른 곳을 누를 때까지 떠 있습니다. 무엇인지도 판별해 줍니다.",
            ),
        ),
        (
            RESET,
            Phrase(
                "Goes back to the start, without the edits made on the way. To keep those, make the present the start.",
                "처음 세대로 돌아갑니다. 도중에 고친 것을 남기려면 먼저 '여기를 처음으로'를 누르세요.",
            ),
        ),
        (
            RULE,
            Phrase(
                "B lists the neighbour counts at which a cell is born, and S those at which it survives. Any rule of Golly's will do, such as 345/2/4 or WireWorld, and so will a dropped .rule file.",
                "B는 세포가 태어나는 이웃 수, S는 살아남는 이웃 수입니다. 345/2/4나 WireWorld 같은 Golly의 규칙을 적거나 .rule 파일을 끌어다 놓아도 됩니다.",
            ),
        ),
        (
            SAVE,
            Phrase(
                "Writes the cells as RLE, or as macrocell if they are very many.",
                "RLE로 저장합니다. 세포가 아주 많으면 macrocell로 저장합니다.",
            ),
        ),
        (
            FIRST_BOARD,
            Phrase(
                "Brings back the board that the scene opened with.",
                "처음 열었을 때의 판으로 돌아갑니다.",
            ),
        ),
        (
            Phrase("Library", "패턴 모음"),
            Phrase(
                "Pick a pattern, turn it (R) or flip it (F), then tap the board.",
                "패턴을 고르고, 돌리거나(R) 뒤집은(F) 다음 판을 누르세요.",
            ),
        ),
        (
            PASTE,
            Phrase(
                "Holds the copied pattern for placing. Open, above the board, starts afresh from it. You can also drop a file on the window.",
                "복사한 패턴을 판에 놓습니다. 판 위의 '열기'를 누르면 그 패턴으로 새로 시작합니다. 파일을 창에 끌어다 놓아도 됩니다.",
            ),
        ),
    ],
};
