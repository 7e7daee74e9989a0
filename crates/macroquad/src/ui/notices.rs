//! Notices (messages for the user). They float over the board, clear of every button, and fade once
//! there has been time to read them. Each is an egui area, so a press on it goes no further.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Area, Id, Order, Rect, Sense, Stroke, StrokeKind, TextStyle, Ui};
use egui::{UiBuilder, Vec2, vec2};

use super::layout::inset;
use super::widgets::{self, Face};
use super::{language, record};
use crate::art::Icon;
use crate::art::theme::{self, GAP, TOUCH};
use crate::words::{Language, Notice};

// In seconds: how long a notice stays, how much longer for each character, and how long it fades.
const NEWS_TIME: f32 = 3.0;
const ERROR_TIME: f32 = 12.0;
const READING_TIME: f32 = 0.05;
const FADE_TIME: f32 = 0.4;
const MAX_SHOWN: usize = 3;
const MAX_WIDTH: f32 = 520.0;
const PADDING: Vec2 = vec2(16.0, 10.0);

struct Shown {
    notice: Notice,
    seconds_left: f32,
}

/// The oldest is first.
#[derive(Default)]
pub struct Notices(Vec<Shown>);

impl Notices {
    /// It takes the place of any earlier news. Errors stay.
    pub fn add(&mut self, notice: Notice) {
        self.0.retain(|shown| shown.notice.is_error && shown.notice != notice);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        let least = if notice.is_error { ERROR_TIME } else { NEWS_TIME };
        let seconds_left = least + READING_TIME * notice.say(Language::English).len() as f32;
        self.0.push(Shown { notice, seconds_left });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Shows them within `area`, clear of what is `taken`. An older one waits if there is no room.
    pub fn show(&mut self, ui: &Ui, area: Rect, mut taken: Vec<Rect>) {
        /// A longer frame is a stall, in which nothing could be read.
        const MAX_FRAME_TIME: f32 = 0.25;
        if self.0.is_empty() {
            return;
        }
        let area = inset(area, Vec2::splat(2.0 * GAP));
        let elapsed = ui.input(|input| input.unstable_dt).min(MAX_FRAME_TIME);
        let mut cards = Vec::new();
        for (slot, shown) in self.0.iter_mut().rev().enumerate() {
            let text = lay_out(ui, shown.notice.say(language(ui)), area);
            let size = text.size() + vec2(PADDING.x + GAP + TOUCH, 2.0 * PADDING.y);
            let (rect, covered) = place(size.max(Vec2::splat(TOUCH)), area, &taken);
            if slot == 0 || covered == 0.0 {
                taken.push(rect.expand(GAP / 2.0));
                cards.push((slot, shown, rect, text));
            }
        }
        for (slot, shown, rect, text) in cards.into_iter().rev() {
            let floating = Area::new(Id::new(("notice", slot))).order(Order::Foreground);
            floating.fixed_pos(rect.min).constrain(false).show(ui.ctx(), |ui| {
                ui.multiply_opacity((shown.seconds_left / FADE_TIME).min(1.0));
                if ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG).contains_pointer() {
                    shown.seconds_left = shown.seconds_left.max(2.0 * FADE_TIME);
                }
                shown.seconds_left -= elapsed;
                background(ui, rect, shown.notice.is_error);
                let corner = rect.left_center() + vec2(PADDING.x, -text.size().y / 2.0);
                ui.painter().galley(corner, text, theme::TEXT);
                record(ui, "notice", rect, shown.notice.say(language(ui)));
                let button = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(TOUCH), rect);
                let mut corner = ui.new_child(UiBuilder::new().max_rect(button));
                if widgets::flat(&mut corner, "dismiss", Face::icon(Icon::Close)) {
                    shown.seconds_left = 0.0;
                }
            });
        }
        self.0.retain(|shown| shown.seconds_left > 0.0);
    }
}

/// Wraps the text, and cuts it short if it would not fit in `area`.
fn lay_out(ui: &Ui, text: &str, area: Rect) -> std::sync::Arc<egui::Galley> {
    let font = TextStyle::Body.resolve(ui.style());
    let row_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
    let mut job = LayoutJob::simple(text.into(), font, theme::TEXT, 0.0);
    job.wrap = TextWrapping {
        max_width: (area.width().min(MAX_WIDTH) - PADDING.x - GAP - TOUCH).max(TOUCH),
        max_rows: (((area.height() - 2.0 * PADDING.y) / row_height) as usize).max(1),
        ..TextWrapping::default()
    };
    ui.painter().layout_job(job)
}

fn background(ui: &Ui, rect: Rect, is_error: bool) {
    let edge = if is_error { theme::DANGER } else { theme::ACCENT.gamma_multiply(0.6) };
    let edge = Stroke::new(theme::BORDER.width, edge);
    ui.painter().add(theme::SHADOW.as_shape(rect, theme::RADIUS));
    ui.painter().rect(rect, theme::RADIUS, theme::PANEL, edge, StrokeKind::Inside);
}

/// The highest place in `area` that covers the least of what is `taken`, and how much that is.
fn place(size: Vec2, area: Rect, taken: &[Rect]) -> (Rect, f32) {
    let covered = |rect: Rect| -> f32 {
        let overlaps = taken.iter().map(|other| other.intersect(rect));
        overlaps.filter(Rect::is_positive).map(|overlap| overlap.area()).sum()
    };
    let mut tops: Vec<_> = taken.iter().map(|other| other.bottom() + GAP / 2.0).collect();
    tops.retain(|&top| top > area.top() && top + size.y <= area.bottom());
    tops.push(area.top());
    tops.sort_unstable_by(f32::total_cmp);
    let first = Align2::CENTER_TOP.align_size_within_rect(size, area);
    let places = [first.left(), area.right() - size.x, area.left()].into_iter().flat_map(|left| {
        tops.iter().map(move |&top| Rect::from_min_size(egui::pos2(left, top).round(), size))
    });
    let best = places.min_by(|&a, &b| covered(a).total_cmp(&covered(b))).unwrap_or(first);
    (best, covered(best))
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn errors_outlast_news_and_none_is_shown_twice() {
        let mut notices = Notices::default();
        let error = Notice::error(|_| "full".into());
        let [first, second] = ["one", "two"].map(|text| Notice::new(|_| text.into()));
        for notice in [&error, &error, &first, &second] {
            notices.add(notice.clone());
        }
        assert!(notices.0.iter().map(|shown| &shown.notice).eq([&error, &second]));
        assert!(notices.0[0].seconds_left > 2.0 * notices.0[1].seconds_left);
    }

    #[test]
    fn a_notice_goes_under_a_button_in_its_way() {
        let area = Rect::from_min_max(pos2(0.0, 0.0), pos2(390.0, 800.0));
        let button = Rect::from_min_size(pos2(340.0, 0.0), Vec2::splat(TOUCH));
        let (rect, covered) = place(vec2(380.0, 60.0), area, &[button]);
        assert!(covered == 0.0 && rect.top() > button.bottom() && rect.top() < 2.0 * TOUCH);
    }
}
