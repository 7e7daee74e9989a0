//! The layout: a side panel when the screen is wide and a sheet when it is tall.
//! Nothing is ever laid over a scene's board.

use egui::{
    Align, CentralPanel, Context, Frame, Layout, Margin, Rect, RichText, ScrollArea, SidePanel,
};
use egui::{Stroke, StrokeKind, TopBottomPanel, Ui, UiBuilder, Vec2, vec2};

use super::widgets::{self, Face};
use super::{language, record, say};
use crate::art::theme::{self, GAP, TOUCH};
use crate::art::{Gpu, Icon, sprites};
use crate::scene::{Scene, SceneId};
use crate::words::{self, Help, Language, Notice};

const PANEL_WIDTH: f32 = 324.0;
const STATUS_HEIGHT: f32 = 56.0;
const CAPTION_HEIGHT: f32 = 64.0;
/// A screen at least this tall, and wider than it is tall, has room for a title and wide margins.
const ROOMY_HEIGHT: f32 = 560.0;
/// On a tall screen the board takes at most this share of the height.
const BOARD_SHARE: f32 = 0.48;

pub struct Shell {
    pub scene: SceneId,
    /// The language that the user chose, if any.
    pub language: Option<Language>,
    /// Whether the user has just asked for the other language.
    wants_other_language: bool,
    notices: Vec<Notice>,
    help_open: bool,
    scroll_to_top: bool,
}

impl Shell {
    pub fn new(scene: SceneId, language: Option<Language>, notices: Vec<Notice>) -> Self {
        Self {
            scene,
            language,
            wants_other_language: false,
            notices,
            help_open: false,
            scroll_to_top: false,
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notices = vec![notice];
        self.scroll_to_top = true;
    }

    pub fn open(&mut self, scene: SceneId) {
        self.scene = scene;
        self.notices.clear();
    }

    pub fn switch_language(&mut self) {
        self.wants_other_language = true;
    }

    /// The language that the user has just chosen in place of the one `shown`.
    pub fn take_choice(&mut self, shown: Language) -> Option<Language> {
        std::mem::take(&mut self.wants_other_language).then(|| *self.language.insert(shown.other()))
    }

    /// Gives `contents` the whole screen, with only notices over it.
    pub fn show_alone(&mut self, context: &Context, contents: impl FnOnce(&mut Ui, &mut Self)) {
        CentralPanel::default().frame(Frame::new()).show(context, |ui| {
            contents(ui, self);
            let screen = ui.max_rect();
            let width = (screen.width() - 2.0 * GAP).clamp(2.0 * TOUCH, 1.4 * PANEL_WIDTH);
            let top = Rect::from_min_size(
                screen.right_top() + vec2(-width - GAP, GAP),
                vec2(width, screen.height()),
            );
            let mut over = ui.new_child(UiBuilder::new().id_salt("notices").max_rect(top));
            self.notices.retain(|notice| !notice_card(&mut over, notice));
        });
    }

    pub fn show(&mut self, context: &Context, scene: &mut dyn Scene, gpu: &mut Gpu) {
        let screen = context.content_rect();
        let wide = screen.width() > screen.height();
        let roomy = wide && screen.height() >= ROOMY_HEIGHT;
        let margin = if roomy { 24.0 } else { 6.0 };
        let panel = Frame::new().fill(theme::PANEL).inner_margin(if roomy { 16 } else { 10 });
        if wide {
            let width = PANEL_WIDTH.min(screen.width() / 2.0);
            SidePanel::right("panel").exact_width(width).resizable(false).frame(panel).show(
                context,
                |ui| {
                    self.header(ui, roomy);
                    self.controls(ui, scene);
                },
            );
        } else {
            let bar = Frame::new().inner_margin(Margin { left: 6, right: 6, top: 6, bottom: 0 });
            let top =
                TopBottomPanel::top("tabs").exact_height(TOUCH + 6.0).show_separator_line(false);
            top.frame(bar).show(context, |ui| self.header(ui, false));
            let board = ((screen.width() - 2.0 * margin) / scene.aspect())
                .min(screen.height() * BOARD_SHARE);
            let height = context.available_rect().height() - board - STATUS_HEIGHT - 2.0 * margin;
            let sheet = panel.corner_radius(egui::CornerRadius { nw: 18, ne: 18, sw: 0, se: 0 });
            let bottom = TopBottomPanel::bottom("sheet").exact_height(height.max(TOUCH));
            bottom
                .show_separator_line(false)
                .frame(sheet)
                .show(context, |ui| self.controls(ui, scene));
        }
        CentralPanel::default()
            .frame(Frame::new().inner_margin(margin))
            .show(context, |ui| stage(ui, scene, gpu));
    }

    fn header(&mut self, ui: &mut Ui, with_title: bool) {
        let row = vec2(ui.available_width(), TOUCH);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            if widgets::square(ui, "help", Face::text("?").lit(self.help_open)) {
                self.help_open = !self.help_open;
                self.scroll_to_top = true;
            }
            if widgets::square(ui, "language", Face::text(say(ui, words::OTHER_LANGUAGE))) {
                self.switch_language();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if with_title { title(ui) } else { self.tabs(ui) }
            });
        });
        if with_title {
            self.tabs(ui);
        }
    }

    fn tabs(&mut self, ui: &mut Ui) {
        if let Some(scene) = widgets::choice(ui, &SceneId::TABS, self.scene) {
            self.open(scene);
        }
    }

    fn controls(&mut self, ui: &mut Ui, scene: &mut dyn Scene) {
        let mut area = ScrollArea::vertical().id_salt(self.scene as u8).auto_shrink(false);
        if std::mem::take(&mut self.scroll_to_top) {
            area = area.vertical_scroll_offset(0.0);
        }
        let viewport = area.show(ui, |ui| {
            // One child, so that the controls keep their identities when a card comes or goes.
            ui.vertical(|ui| {
                self.notices.retain(|notice| !notice_card(ui, notice));
                if self.help_open {
                    help_card(ui, scene.help());
                }
            });
            scene.panel(ui);
        });
        record(ui, "panel", viewport.inner_rect, "");
    }
}

fn title(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(26.0, TOUCH), egui::Sense::hover());
    sprites::gem(ui.painter(), rect.center(), 12.0, 1.0, 0.0);
    ui.label(RichText::new("Cavelight").heading().color(theme::ACCENT));
}

/// The status strip, the board at its own proportions, and a caption if there is room.
fn stage(ui: &mut Ui, scene: &mut dyn Scene, gpu: &mut Gpu) {
    let area = ui.max_rect();
    if area.width() < TOUCH || area.height() < STATUS_HEIGHT + TOUCH {
        return;
    }
    let width = area.width().min((area.height() - STATUS_HEIGHT) * scene.aspect()).max(1.0);
    let size = vec2(width, width / scene.aspect());
    let spare = area.height() - STATUS_HEIGHT - size.y;
    let font = egui::TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(say(ui, scene.caption()).into(), font, theme::MUTED, width);
    let caption = Some(CAPTION_HEIGHT.max(text.size().y + 2.0 * GAP))
        .filter(|&height| height <= spare)
        .unwrap_or(0.0);
    let top = area.top() + (spare - caption) / 2.0;
    let board =
        Rect::from_min_size(egui::pos2(area.center().x - width / 2.0, top + STATUS_HEIGHT), size);
    let board = egui::emath::GuiRounding::round_to_pixels(board, ui.pixels_per_point());

    let strip_width = width.max(area.width().min(PANEL_WIDTH));
    let strip = Rect::from_center_size(
        egui::pos2(area.center().x, top + (STATUS_HEIGHT - GAP) / 2.0),
        vec2(strip_width, STATUS_HEIGHT - GAP),
    );
    scene.status(
        &mut ui.new_child(
            UiBuilder::new().max_rect(strip).layout(Layout::right_to_left(Align::Center)),
        ),
    );

    let mut inside = ui.new_child(UiBuilder::new().id_salt("board").max_rect(board));
    inside.set_clip_rect(board);
    scene.board(&mut inside, gpu);
    // A thick stroke in the backdrop's colour rounds off the corners of what the shaders drew.
    ui.painter().rect_stroke(
        board,
        theme::RADIUS,
        Stroke::new(5.0, theme::BACKDROP),
        StrokeKind::Outside,
    );
    ui.painter().rect_stroke(
        board,
        theme::RADIUS,
        Stroke::new(1.0, theme::LINE),
        StrokeKind::Middle,
    );

    if caption > 0.0 {
        ui.painter().galley(board.left_bottom() + Vec2::Y * 2.0 * GAP, text, theme::MUTED);
    }
}

fn card(edge: egui::Color32) -> Frame {
    Frame::new()
        .fill(theme::WELL)
        .stroke(Stroke::new(1.0, edge))
        .corner_radius(theme::RADIUS)
        .inner_margin(10)
}

/// Returns whether it was dismissed.
fn notice_card(ui: &mut Ui, notice: &Notice) -> bool {
    let text = notice.say(language(ui));
    let shown = card(if notice.is_error { theme::DANGER } else { theme::LINE }).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - TOUCH - GAP;
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.label(text);
            });
            widgets::square(ui, "dismiss", Face::icon(Icon::Close))
        })
    });
    record(ui, "notice", shown.response.rect, text);
    shown.inner.inner
}

fn help_card(ui: &mut Ui, help: &Help) {
    let shown = card(theme::LINE).show(ui, |ui| {
        ui.set_width(ui.available_width());
        for &(term, meaning) in [(words::LOOK_FOR, help.look_for)].iter().chain(help.controls) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(say(ui, term)).color(theme::ACCENT));
            ui.spacing_mut().item_spacing.y = GAP;
            ui.label(RichText::new(say(ui, meaning)).small());
        }
    });
    record(ui, "help.card", shown.response.rect, say(ui, help.look_for));
}
