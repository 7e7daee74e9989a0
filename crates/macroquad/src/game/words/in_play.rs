//! The text that is on the screen in play: the goal, the buttons, lessons and news.

use cavelight_game::{Cover, Event, Game, Theme};

use crate::game::controls::Device;
use crate::game::model::Lesson;
use crate::words::Phrase;

pub const GOAL_GEMS: Phrase = Phrase("Take gems: {0} of {1}", "보석 모으기: {0}/{1}");
pub const GOAL_KEY: Phrase = Phrase("Fetch the key · gems {0} of {1}", "열쇠 찾기 · 보석 {0}/{1}");
pub const GOAL_STAIRS: Phrase = Phrase("Take the stairs down", "계단으로 내려가기");
pub const GOAL_CROWN: Phrase = Phrase("Steal the dragon's crown", "용의 왕관 훔치기");
pub const GOAL_WAY_OUT: Phrase = Phrase("Run back to the stairs!", "계단까지 달아나기!");
pub const STANDING: Phrase = Phrase("Floor {0}/5 · {1} pts · {2}", "{0}/5층 · {1}점 · {2}");
pub const FLOOR_OF: Phrase = Phrase("Floor {0} of 5", "{0}층 / 5층");

pub const OPEN_LANTERN: Phrase = Phrase("Open", "등불 열기");
pub const SHUTTER: Phrase = Phrase("Shutter", "등불 닫기");
pub const THROW: Phrase = Phrase("Throw ({0})", "던지기 ({0})");
pub const DOUSE: Phrase = Phrase("Put out", "불 끄기");
pub const DIG: Phrase = Phrase("Dig", "파기");

pub fn cover(cover: Cover) -> Phrase {
    match cover {
        Cover::Lit => Phrase("In the light", "빛 속에 있음"),
        Cover::Dark => Phrase("Sneaking", "살금살금"),
        Cover::Still => Phrase("Hidden", "숨어 있음"),
        Cover::Moss => Phrase("Hidden in moss", "이끼에 숨음"),
    }
}

/// Why a throw could not land.
pub fn refusal(event: Event) -> Phrase {
    match event {
        Event::NoSpores => Phrase("No spores left", "포자가 없습니다"),
        Event::TooNear => Phrase("Too near your feet", "너무 가깝습니다"),
        _ => Phrase("Something is in the way", "앞이 막혔습니다"),
    }
}

pub fn lesson(lesson: Lesson, device: Device) -> Phrase {
    match lesson {
        Lesson::Walk => match device {
            Device::Keys => Phrase(
                "Walk with W A S D or the arrows. H lists the controls",
                "W A S D나 화살표 키로 걸어 보세요. H를 누르면 조작법이 나옵니다",
            ),
            Device::Touch => Phrase("Drag anywhere to walk", "아무 데나 끌어서 걸어 보세요"),
            Device::Gamepad => Phrase("Walk with the left stick", "왼쪽 스틱으로 걸어 보세요"),
        },
        Lesson::Idea(theme) => idea(theme),
        Lesson::Shutter => Phrase(
            "A guard! Shutter your lantern: it is seen from afar",
            "경비병입니다! 등불은 멀리서도 보이니 닫으세요",
        ),
        Lesson::KeepStill => Phrase(
            "Keep out of its torchlight, or keep still and let it pass",
            "횃불의 빛을 피하거나, 가만히 서서 지나가기를 기다리세요",
        ),
        Lesson::LeaveLight => Phrase(
            "The firelight gives you away. Leave it, or put it out",
            "불빛 때문에 보입니다. 벗어나거나 불을 끄세요",
        ),
        Lesson::Darkness => Phrase(
            "In the dark you are slow, and bones crack underfoot",
            "어둠 속에서는 느려지고, 뼈를 밟으면 소리가 납니다",
        ),
        Lesson::Douse => Phrase(
            "Put out the brazier, and its light cannot give you away",
            "화로를 끄면 그 빛에 들키지 않습니다",
        ),
        Lesson::Dig => Phrase(
            "Dig here. Guards hear the pick from far off",
            "여기를 파 보세요. 곡괭이 소리는 멀리까지 들립니다",
        ),
        Lesson::Escape => Phrase(
            "Run, lantern open! Throw a spore in its way, turn a corner, then go dark",
            "등불을 열고 달리세요! 포자로 길을 막고, 모퉁이를 돈 뒤 등불을 닫으세요",
        ),
    }
}

fn idea(theme: Theme) -> Phrase {
    match theme {
        Theme::Grotto => Phrase(
            "Follow the arrow to the gems that open the stairs",
            "화살표를 따라가 계단을 여는 보석을 모으세요",
        ),
        Theme::Garden => Phrase(
            "Moss hides you, and moves in the dark. Roots hide you only behind two curtains",
            "이끼는 몸을 숨겨 주고 어둠 속에서 움직입니다. 뿌리는 두 겹 뒤에서만 가려 줍니다",
        ),
        Theme::Mine => Phrase(
            "Dig gems out of the rock. Push a cart, and keep in its shadow",
            "바위에 박힌 보석을 캐세요. 수레를 밀어 그 그림자에 숨을 수 있습니다",
        ),
        Theme::Forge => Phrase(
            "Fire spreads from each furnace in rings. Cross behind them",
            "불은 용광로에서 고리 모양으로 번집니다. 지나간 뒤에 건너세요",
        ),
        Theme::Hoard => Phrase(
            "Learn the way in: you must run it back. Light and noise wake the dragon",
            "돌아올 길을 기억해 두세요. 빛과 소리는 용을 깨웁니다",
        ),
    }
}

/// The message for an event, if it has one.
pub fn news(event: Event, game: &Game) -> Option<Phrase> {
    Some(match event {
        Event::Opened if game.floor.dragon.is_none() => Phrase(
            "The stairs are open. Each extra gem scores more than the last, and quickens the dragon",
            "계단이 열렸습니다. 여분의 보석은 갈수록 점수가 높지만 용이 더 빨라집니다",
        ),
        Event::Crown | Event::Woke if game.floor.is_crown_taken() => Phrase(
            "Run, lantern open! When it draws breath, step aside",
            "등불을 열고 달리세요! 용이 숨을 들이쉬면 옆으로 피하세요",
        ),
        Event::Woke => Phrase(
            "The dragon is awake. Hide, and it will sleep again",
            "용이 깨어났습니다. 숨으면 다시 잠듭니다",
        ),
        Event::Stirred => Phrase(
            "The dragon stirs. Stay dark and quiet",
            "용이 뒤척입니다. 불을 가리고 조용히 하세요",
        ),
        Event::Lingered => Phrase(
            "A lantern that stands still draws the guards. Move on, or shutter it",
            "등불을 켠 채 서 있으면 경비병이 옵니다. 움직이거나 등불을 닫으세요",
        ),
        Event::Key => Phrase("Its door will open at your touch", "이제 문에 닿으면 열립니다"),
        Event::Locked => Phrase(
            "Locked. Fetch its key, or dig round",
            "잠겨 있습니다. 열쇠를 찾거나 옆을 파서 지나가세요",
        ),
        Event::Caught => Phrase(
            "Caught! You lose a life, and keep your loot",
            "붙잡혔습니다! 목숨을 하나 잃지만 보물은 그대로입니다",
        ),
        Event::Consumed | Event::Roasted => Phrase(
            "Burnt! You lose a life, and keep your loot",
            "불에 탔습니다! 목숨을 하나 잃지만 보물은 그대로입니다",
        ),
        _ => return None,
    })
}
