//! The user interface text of the Life scene (the interactive Game of Life): labels, help, and
//! functions that turn errors, pattern classifications and pattern names into text. Each `Phrase` is
//! English, then Korean. `say` picks one language, and `fill` also replaces the placeholders `{0}`,
//! `{1}` and so on.

use cavelight_core::{
    Behavior, Identity, LifeError, NamedPattern, PatternErrorKind as Kind, RuleError,
};

use crate::words::{Help, Language, Phrase, SPEED};

pub const START: Phrase = Phrase("Start", "시작");
pub const STOP: Phrase = Phrase("Stop", "정지");
pub const STEP: Phrase = Phrase("Step", "한 세대");
pub const RATE: Phrase = Phrase("{0} a second", "초당 {0}세대");
pub const CLEAR: Phrase = Phrase("Clear", "지우기");
pub const SOUP: Phrase = Phrase("Random", "무작위");
pub const FIRST_BOARD: Phrase = Phrase("First board", "처음 판");
pub const DEAD_EDGES: Phrase = Phrase("Dead edges", "막힌 판");
pub const WRAP_EDGES: Phrase = Phrase("Wrapping", "이어진 판");
pub const PLANE: Phrase = Phrase("Endless", "무한 평면");
pub const LEAP: Phrase = Phrase("2^{0} a frame", "프레임마다 2^{0}세대");
pub const POINTER_AND_VIEW: Phrase = Phrase("Pointer and view", "도구와 화면");
pub const THE_BOARD: Phrase = Phrase("Board", "판");
pub const FILES: Phrase = Phrase("Clipboard and files", "클립보드와 파일");
pub const DRAW: Phrase = Phrase("Draw", "그리기");
pub const PAN: Phrase = Phrase("Pan", "이동");
pub const SELECT: Phrase = Phrase("Select", "선택");
pub const UNDO: Phrase = Phrase("Undo", "실행 취소");
pub const RESET: Phrase = Phrase("Reset", "처음 세대");
pub const FIT: Phrase = Phrase("Fit", "맞춤");
pub const FOLLOW: Phrase = Phrase("Follow", "따라가기");
pub const CUT: Phrase = Phrase("Cut", "잘라내기");
pub const COPY: Phrase = Phrase("Copy as RLE", "RLE로 복사");
pub const SAVE: Phrase = Phrase("Save", "저장");
pub const RULE: Phrase = Phrase("Rule", "규칙");
pub const APPLY: Phrase = Phrase("Set", "적용");
pub const NAMED_RULES: Phrase = Phrase("Well-known rules", "잘 알려진 규칙");
pub const POPULATION: Phrase = Phrase("Population, up to {0}", "세포 수, 최대 {0}");
pub const COPIED: Phrase = Phrase("{0} cells were copied.", "세포 {0}개를 복사했습니다.");
pub const ON_THE_PLANE: Phrase =
    Phrase("{0} on the plane · {1} cells across", "무한 평면 · 규칙 {0} · 화면 너비 {1}칸");
pub const FORECAST: Phrase = Phrase("Colour the next step", "다음 세대 미리 보기");
pub const OPEN: Phrase = Phrase("Open a file", "파일 열기");
pub const PASTE: Phrase = Phrase("Paste", "붙여넣기");

pub const COUNTS: Phrase = Phrase("Generation {0} · {1} alive", "{0}세대 · 세포 {1}개");
pub const BOARD: Phrase = Phrase("{0} on a {1}×{2} board", "{1}×{2} 판 · 규칙 {0}");
pub const LEGEND: Phrase =
    Phrase("Green will be born, and red will die", "초록은 태어나고 빨강은 죽습니다");
pub const PLACE: Phrase = Phrase("Tap to place", "판을 눌러 놓으세요");

pub const PASTED: Phrase = Phrase("The pasted text", "붙여넣은 글");
pub const OPENED: Phrase =
    Phrase("{0} is open: {1} cells, rule {2}.", "열었습니다: {0}. 세포 {1}개, 규칙 {2}");
pub const NOT_OPENED: Phrase = Phrase("{0} was not opened: {1}.", "열지 못했습니다: {0}. {1}.");
pub const BAD_GZIP: Phrase = Phrase("its gzip data is damaged", "gzip 데이터가 손상되었습니다");
pub const FILE_TOO_LARGE: Phrase =
    Phrase("it holds more than 256 MiB", "파일이 256 MiB보다 큽니다");
pub const BOARD_TOO_LARGE: Phrase = Phrase(
    "it needs a {0}×{1} board, and the limit is {2} cells",
    "{0}×{1} 판이 필요하지만 한도는 {2}칸입니다",
);

/// The Korean for "line L, column C: ", which goes before a parse error.
pub fn korean_place(line: usize, column: usize) -> String {
    format!("{line}행 {column}열: ")
}

/// A pattern's parse error in Korean, or `None` if it has no translation. The English text comes from
/// `cavelight_core`.
pub fn korean_cause(kind: &Kind) -> Option<String> {
    Some(match kind {
        Kind::Empty => "빈 줄과 주석뿐이고 패턴이 없습니다".into(),
        Kind::UnknownFormat => {
            "알 수 있는 패턴 형식이 아닙니다. 제목 줄이라면 지우거나 #으로 시작하세요".into()
        }
        Kind::Unexpected(found) => format!("{found:?} 문자는 여기에 올 수 없습니다"),
        Kind::Malformed(_) => "이 줄의 숫자를 읽을 수 없습니다".into(),
        Kind::UnsupportedFormat(name) => format!("{name} 형식은 지원하지 않습니다"),
        Kind::CutShort => "패턴이 중간에 끊겼습니다".into(),
        Kind::Overflow => "숫자가 너무 큽니다".into(),
        Kind::Rule(error) => format!(
            "{:?} 규칙은 지원하지 않습니다. B3/S23 같은 두 상태 규칙을 쓰세요",
            error.text()
        ),
        Kind::Topology(board) => format!("{board:?} 판은 지원하지 않습니다. :P나 :T를 쓰세요"),
        Kind::HistoryBoundary => "LifeHistory의 6번 상태는 지원하지 않습니다".into(),
        Kind::DoesNotFit { width, height } => {
            format!("패턴이 {width}×{height} 판에 들어가지 않습니다")
        }
        Kind::TooLarge => {
            "패턴이 한도(파일 256 MiB, 메모리 1 GiB, 64×64 구역 2^22개)를 넘습니다".into()
        }
        Kind::OutOfMemory => "메모리가 모자랍니다".into(),
        _ => return None,
    })
}

/// Formats a count with thousands separators or, from ten billion, in scientific notation.
pub fn count(number: u128) -> String {
    if number < 10_000_000_000 {
        crate::words::grouped(number)
    } else {
        format!("{:.3e}", number as f64)
    }
}

/// The message for a rule that could not be parsed.
pub fn rule_error(error: &RuleError, language: Language) -> String {
    if language == Language::Korean
        && let Some(korean) = korean_cause(&Kind::Rule(error.clone()))
    {
        return korean;
    }
    error.to_string()
}

/// The message for an error from running or editing a pattern.
pub fn life_error(error: LifeError, language: Language) -> String {
    let phrase = match error {
        LifeError::BirthOnZero(_) => Phrase(
            "a rule with B0 needs a bounded board",
            "B0이 있는 규칙은 크기가 정해진 판에서만 쓸 수 있습니다",
        ),
        LifeError::OffTheBoard | LifeError::DoesNotFit { .. } => {
            Phrase("the cells do not fit on a bounded board", "세포가 판에 다 들어가지 않습니다")
        }
        LifeError::TooLarge => {
            Phrase("the pattern would pass the limit of 256 MiB", "패턴이 256 MiB 한도를 넘습니다")
        }
        _ if language == Language::English => return error.to_string(),
        LifeError::OutOfMemory { .. } | LifeError::AllocationFailed => {
            return "메모리 한도를 넘었습니다".into();
        }
        _ => return "세대 수나 좌표가 한도를 넘습니다".into(),
    };
    phrase.say(language).into()
}

/// Describes what a pattern was found to be: a still life, an oscillator and so on. `None` means that
/// it was too large to classify.
pub fn identity(identity: Option<Identity>, language: Language) -> String {
    let Some(Identity::Settles { after, behavior }) = identity else {
        return match identity {
            Some(Identity::Dies { after: 0 }) => Phrase("Empty", "비어 있음").say(language).into(),
            Some(Identity::Dies { after }) => {
                Phrase("Dies after {0} generations", "{0}세대 뒤에 사라짐")
                    .fill(language, &[&after])
            }
            Some(Identity::Unsettled { after }) => {
                Phrase("Not settled after {0} generations", "{0}세대까지 되풀이되지 않음")
                    .fill(language, &[&after])
            }
            _ => Phrase("Too large to identify", "너무 커서 판별하지 않음").say(language).into(),
        };
    };
    let kind = match (behavior, behavior.speed()) {
        (Behavior::Oscillator { period }, _) => {
            Phrase("Oscillator of period {0}", "주기 {0}의 진동자").fill(language, &[&period])
        }
        (_, Some(speed)) if language == Language::English => format!("Spaceship, {speed}"),
        (_, Some(speed)) => {
            format!("우주선, {}", speed.replace("diagonal", "대각선").replace("orthogonal", "직선"))
        }
        _ => Phrase("Still life", "정물").say(language).into(),
    };
    if after == 0 {
        kind
    } else {
        Phrase("{0}, after {1} generations", "{1}세대 뒤부터 {0}").fill(language, &[&kind, &after])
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
                "From one generation a second to trillions a frame. Step goes one at a time.",
                "초당 한 세대부터 프레임마다 1조 세대까지 고릅니다. '한 세대'를 누르면 하나씩 넘어갑니다.",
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
                "A plane with no edges. Zoom with the wheel or a pinch. Fit shows everything, and Follow keeps it in view.",
                "끝이 없는 평면입니다. 휠이나 두 손가락으로 확대하세요. '맞춤'은 전체를 보여 주고 '따라가기'는 계속 화면에 담습니다.",
            ),
        ),
        (
            SELECT,
            Phrase(
                "Drag a box, then drag it to move its cells, or cut or copy them. The panel says what they are.",
                "끌어서 상자를 만든 뒤 옮기거나 잘라내거나 복사하세요. 무엇인지도 판별해 줍니다.",
            ),
        ),
        (
            RESET,
            Phrase(
                "Goes back to the last edit. Undo takes that edit back.",
                "마지막으로 고친 때로 돌아갑니다. '실행 취소'는 그 수정을 무릅니다.",
            ),
        ),
        (
            RULE,
            Phrase(
                "B lists the neighbour counts at which a cell is born, and S those at which it survives.",
                "B는 세포가 태어나는 이웃 수, S는 살아남는 이웃 수입니다.",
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
                "Places what you copied here, or opens any other pattern. You can also drop a file on the window.",
                "여기서 복사한 것은 판에 놓고, 다른 패턴은 새로 엽니다. 파일을 창에 끌어다 놓아도 됩니다.",
            ),
        ),
    ],
};
