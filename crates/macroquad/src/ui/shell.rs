//! The layout round a scene (one of the app's demos): the tabs, notices (messages for the user), the
//! help card, and the positions of the board (the scene's main picture) and its controls.
//!
//! The controls are in a side panel when the screen is wide, and in a bottom sheet when it is tall.
//! Nothing is ever laid over a scene's board. Sizes are in points.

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
const BOARD_MARGIN: f32 = 6.0;
const ROOMY_BOARD_MARGIN: f32 = 24.0;
const PADDING: i8 = 10;
const ROOMY_PADDING: i8 = 16;
const TAB_MARGIN: i8 = 6;
const SHEET_RADIUS: u8 = 18;
const MAX_NOTICE_WIDTH: f32 = 1.4 * PANEL_WIDTH;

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

    /// If the user has just asked to switch language, switches from `shown` and returns the new one.
    pub fn take_choice(&mut self, shown: Language) -> Option<Language> {
        if !self.wants_other_language {
            return None;
        }
        self.wants_other_language = false;
        self.language = Some(shown.other());
        self.language
    }

    /// Gives `contents` the whole screen, with only notices over it.
    pub fn show_alone(&mut self, context: &Context, contents: impl FnOnce(&mut Ui, &mut Self)) {
        CentralPanel::default().frame(Frame::new()).show(context, |ui| {
            contents(ui, self);
            let screen = ui.max_rect();
            let width = (screen.width() - 2.0 * GAP).clamp(2.0 * TOUCH, MAX_NOTICE_WIDTH);
            let top = Rect::from_min_size(
                screen.right_top() + vec2(-width - GAP, GAP),
                vec2(width, screen.height()),
            );
            let mut over = ui.new_child(UiBuilder::new().id_salt("notices").max_rect(top));
            self.notices.retain(|notice| !notice_card(&mut over, notice));
        });
    }

    /// Shows a scene with its controls.
    pub fn show(&mut self, context: &Context, scene: &mut dyn Scene, gpu: &mut Gpu) {
        let screen = context.content_rect();
        let is_wide = screen.width() > screen.height();
        let is_roomy = is_wide && screen.height() >= ROOMY_HEIGHT;
        if is_wide {
            self.side_panel(context, scene, is_roomy);
        } else {
            self.tab_bar(context);
            self.bottom_sheet(context, scene);
        }
        let margin = if is_roomy { ROOMY_BOARD_MARGIN } else { BOARD_MARGIN };
        CentralPanel::default()
            .frame(Frame::new().inner_margin(margin))
            .show(context, |ui| board_area(ui, scene, gpu));
    }

    fn side_panel(&mut self, context: &Context, scene: &mut dyn Scene, is_roomy: bool) {
        let width = PANEL_WIDTH.min(context.content_rect().width() / 2.0);
        let padding = if is_roomy { ROOMY_PADDING } else { PADDING };
        let frame = Frame::new().fill(theme::PANEL).inner_margin(padding);
        let panel = SidePanel::right("panel").exact_width(width).resizable(false).frame(frame);
        panel.show(context, |ui| {
            self.header(ui, is_roomy);
            self.controls(ui, scene);
        });
    }

    fn tab_bar(&mut self, context: &Context) {
        let margin = Margin { bottom: 0, ..Margin::same(TAB_MARGIN) };
        TopBottomPanel::top("tabs")
            .exact_height(TOUCH + f32::from(TAB_MARGIN))
            .show_separator_line(false)
            .frame(Frame::new().inner_margin(margin))
            .show(context, |ui| self.header(ui, false));
    }

    /// The sheet takes the height that the board and its status strip leave.
    fn bottom_sheet(&mut self, context: &Context, scene: &mut dyn Scene) {
        let screen = context.content_rect();
        let margins = 2.0 * BOARD_MARGIN;
        let board_height =
            ((screen.width() - margins) / scene.aspect()).min(screen.height() * BOARD_SHARE);
        let height = context.available_rect().height() - board_height - STATUS_HEIGHT - margins;
        let corners = egui::CornerRadius { nw: SHEET_RADIUS, ne: SHEET_RADIUS, sw: 0, se: 0 };
        TopBottomPanel::bottom("sheet")
            .exact_height(height.max(TOUCH))
            .show_separator_line(false)
            .frame(Frame::new().fill(theme::PANEL).inner_margin(PADDING).corner_radius(corners))
            .show(context, |ui| self.controls(ui, scene));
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
            // Wrap the cards in one child, so that the controls' egui ids do not change as cards come
            // and go.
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
    const LOGO_WIDTH: f32 = 26.0;
    const LOGO_RADIUS: f32 = 12.0;
    let (rect, _) = ui.allocate_exact_size(vec2(LOGO_WIDTH, TOUCH), egui::Sense::hover());
    sprites::gem(ui.painter(), rect.center(), LOGO_RADIUS, 1.0, 0.0);
    ui.label(RichText::new("Cavelight").heading().color(theme::ACCENT));
}

/// The status strip, the board at its own proportions, and a caption if there is room.
fn board_area(ui: &mut Ui, scene: &mut dyn Scene, gpu: &mut Gpu) {
    let area = ui.max_rect();
    if area.width() < TOUCH || area.height() < STATUS_HEIGHT + TOUCH {
        return;
    }
    let width = area.width().min((area.height() - STATUS_HEIGHT) * scene.aspect()).max(1.0);
    let size = vec2(width, width / scene.aspect());
    let spare = area.height() - STATUS_HEIGHT - size.y;
    let font = egui::TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(say(ui, scene.caption()).into(), font, theme::MUTED, width);
    let caption_height = CAPTION_HEIGHT.max(text.size().y + 2.0 * GAP);
    let has_caption = caption_height <= spare;
    let margins = if has_caption { spare - caption_height } else { spare };
    let top = area.top() + margins / 2.0;
    let board =
        Rect::from_min_size(egui::pos2(area.center().x - width / 2.0, top + STATUS_HEIGHT), size);
    let board = egui::emath::GuiRounding::round_to_pixels(board, ui.pixels_per_point());

    let strip_width = width.max(area.width().min(PANEL_WIDTH));
    let strip = Rect::from_center_size(
        egui::pos2(area.center().x, top + (STATUS_HEIGHT - GAP) / 2.0),
        vec2(strip_width, STATUS_HEIGHT - GAP),
    );
    let from_right = Layout::right_to_left(Align::Center);
    scene.status(&mut ui.new_child(UiBuilder::new().max_rect(strip).layout(from_right)));

    let mut inside = ui.new_child(UiBuilder::new().id_salt("board").max_rect(board));
    inside.set_clip_rect(board);
    scene.board(&mut inside, gpu);
    // A thick stroke in the backdrop's colour rounds off the corners of what the shaders drew.
    let mask = Stroke::new(theme::RADIUS / 2.0, theme::BACKDROP);
    ui.painter().rect_stroke(board, theme::RADIUS, mask, StrokeKind::Outside);
    ui.painter().rect_stroke(board, theme::RADIUS, theme::BORDER, StrokeKind::Middle);

    if has_caption {
        ui.painter().galley(board.left_bottom() + Vec2::Y * 2.0 * GAP, text, theme::MUTED);
    }
}

fn card(edge: egui::Color32) -> Frame {
    Frame::new()
        .fill(theme::WELL)
        .stroke(Stroke::new(theme::BORDER.width, edge))
        .corner_radius(theme::RADIUS)
        .inner_margin(PADDING)
}

/// Shows a notice. Returns whether it was dismissed.
fn notice_card(ui: &mut Ui, notice: &Notice) -> bool {
    let text = notice.say(language(ui));
    let edge = if notice.is_error { theme::DANGER } else { theme::LINE };
    let mut is_dismissed = false;
    let shown = card(edge).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - TOUCH - GAP;
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.label(text);
            });
            is_dismissed = widgets::square(ui, "dismiss", Face::icon(Icon::Close));
        });
    });
    record(ui, "notice", shown.response.rect, text);
    is_dismissed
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
