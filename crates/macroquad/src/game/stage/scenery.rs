//! Draws what lies on the ground, and then what stands on it, from the back to the front.

use cavelight_core::Point;
use cavelight_game::{Loot, LootKind, Theme};
use egui::{Color32, vec2};

use super::{Stage, seed_of};
use crate::art::figures::fittings::{self, StairsLook};
use crate::art::figures::{GOLD, INK, dragon, loot, nature, variety};
use crate::art::{Finish, FloorColors, to_pos};
use crate::game::effects::FOOTPRINT_TIME;

/// The share of the ground's cells that have litter.
const LITTER_SHARE: f32 = 0.09;
/// Moss grows or withers in this share of a generation.
const MOSS_GROWTH_SHARE: f64 = 0.5;

/// Something that stands, by its index among its kind.
#[derive(Clone, Copy)]
enum Standing {
    Crystal(usize),
    Brazier(usize),
    Furnace(usize),
    Door(usize),
    Cart(usize),
    Loot(usize),
    Roots(usize),
    Guard(usize),
    Stairs,
    Thief,
}

impl Stage<'_> {
    pub(super) fn draw_ground(&mut self) {
        let floor = &self.game.floor;
        let open: Vec<_> =
            self.cells().filter(|&cell| floor.walls.get(cell) == Some(false)).collect();
        for &cell in &open {
            let (at, seed) = (to_pos(cell.center()), seed_of(cell.center()));
            if floor.bones.get(cell) == Some(true) {
                nature::bones(&mut self.canvas, at, seed);
            } else if variety(seed, 20) < LITTER_SHARE && floor.water.get(cell) == Some(false) {
                nature::litter(&mut self.canvas, at, floor.theme, seed);
            }
        }
        for cart in &floor.carts {
            fittings::track(&mut self.canvas, to_pos(cart.track.a), to_pos(cart.track.b));
        }
        for vent in &floor.moss.vents {
            nature::vent(&mut self.canvas, to_pos(vent.center()));
        }
        for print in &self.model.effects.footprints {
            let opacity = 1.0 - print.age / FOOTPRINT_TIME;
            nature::footprint(
                &mut self.canvas,
                to_pos(print.at),
                print.what as f32,
                opacity as f32,
            );
        }
        if let Some(lair) = floor.dragon.as_ref().map(|dragon| dragon.lair)
            && self.area.inflate(6.0).contains(lair)
        {
            dragon::gold_heap(&mut self.canvas, to_pos(lair), self.time);
        }
        self.draw_shadows();
        self.draw_torch_outlines();
        self.draw_moss();
        for (cell, flame) in open.iter().filter_map(|&it| Some((it, floor.fire.as_ref()?.at(it)?)))
        {
            let at = cell.center();
            nature::tinder(&mut self.canvas, to_pos(at), flame, seed_of(at), self.time);
        }
    }

    fn draw_moss(&mut self) {
        let moss = &self.game.floor.moss;
        let change = (moss.progress / MOSS_GROWTH_SHARE).min(1.0) as f32;
        let growths = self.cells().filter_map(|cell| {
            let growth = match (moss.previous.get(cell)?, moss.cells().get(cell)?) {
                (true, true) => 1.0,
                (false, true) => change,
                (true, false) => 1.0 - change,
                (false, false) => 0.0,
            };
            (growth > 0.0).then(|| (cell.center(), growth))
        });
        let growths: Vec<_> = growths.collect();
        for &(at, growth) in &growths {
            nature::moss_bed(&mut self.canvas, to_pos(at), growth);
        }
        for &(at, growth) in &growths {
            nature::moss(&mut self.canvas, to_pos(at), growth, seed_of(at));
        }
    }

    /// What stands on the screen, from the back to the front.
    fn standing(&self) -> Vec<(Point, Standing)> {
        let floor = &self.game.floor;
        let mut all: Vec<(Point, Standing)> = Vec::new();
        let mut add = |kind: fn(usize) -> Standing, places: &mut dyn Iterator<Item = Point>| {
            for (index, at) in places.enumerate().filter(|&(_, at)| self.area.contains(at)) {
                all.insert(all.partition_point(|(other, _)| other.y <= at.y), (at, kind(index)));
            }
        };
        add(Standing::Crystal, &mut floor.crystals.iter().map(|crystal| crystal.at));
        add(Standing::Brazier, &mut floor.braziers.iter().map(|brazier| brazier.at));
        add(Standing::Furnace, &mut floor.fire.iter().flat_map(|it| it.furnaces()).map(|it| it.at));
        add(Standing::Door, &mut floor.doors.iter().map(|door| door.span.a.lerp(door.span.b, 0.5)));
        add(Standing::Cart, &mut floor.carts.iter().map(|cart| cart.pose().position));
        add(Standing::Loot, &mut floor.loot.iter().map(|loot| loot.at));
        add(Standing::Roots, &mut floor.roots.iter().map(|roots| roots.a.lerp(roots.b, 0.5)));
        add(Standing::Guard, &mut floor.guards.iter().map(|guard| guard.at));
        // The thief walks into the stairs, and is never behind them.
        add(|_| Standing::Stairs, &mut [floor.exit - Point::Y * 2.0].into_iter());
        add(|_| Standing::Thief, &mut [self.game.thief.at].into_iter());
        all
    }

    pub(super) fn draw_what_stands(&mut self) {
        let floor = &self.game.floor;
        let time = self.time;
        for (place, thing) in self.standing() {
            let (at, seed) = (to_pos(place), seed_of(place));
            let canvas = &mut self.canvas;
            match thing {
                Standing::Crystal(index) => {
                    let color = FloorColors::of(floor.theme).crystals[index % 2];
                    nature::glowing_thing(canvas, at, floor.theme, color, seed);
                }
                Standing::Brazier(index) => {
                    fittings::brazier(canvas, at, floor.braziers[index].is_lit, time);
                }
                Standing::Furnace(index) => {
                    let furnace = floor.fire.iter().flat_map(|fire| fire.furnaces()).nth(index);
                    fittings::furnace(canvas, at, furnace.map_or(0.0, |it| it.charge as f32), time);
                }
                Standing::Door(index) => {
                    let door = floor.doors[index];
                    fittings::door(
                        canvas,
                        to_pos(door.span.a),
                        to_pos(door.span.b),
                        index,
                        door.is_open,
                    );
                }
                Standing::Cart(index) => {
                    let track = floor.carts[index].track;
                    let run = track.b - track.a;
                    fittings::cart(canvas, at, run.x.abs() > run.y.abs());
                }
                Standing::Roots(index) => {
                    let roots = floor.roots[index];
                    nature::roots(canvas, to_pos(roots.a), to_pos(roots.b), seed, time);
                }
                Standing::Stairs => {
                    let look = StairsLook {
                        is_open: floor.is_open(),
                        is_way_out: floor.theme == Theme::Hoard,
                        gems_taken: floor.gems_taken,
                        gems_needed: floor.gems_needed,
                    };
                    fittings::stairs(canvas, to_pos(floor.exit), look);
                }
                Standing::Loot(index) => self.draw_loot(&floor.loot[index]),
                Standing::Guard(index) => self.draw_guard(index),
                Standing::Thief => self.draw_thief(),
            }
        }
        self.draw_dragon();
    }

    fn draw_loot(&mut self, &Loot { kind, at, is_known }: &Loot) {
        if !is_known {
            return;
        }
        let time = self.time + (seed_of(at) % 64) as f32;
        let canvas = &mut self.canvas;
        if self.game.floor.is_rock(at) {
            canvas.place(to_pos(at), 1.0, Finish::Plain).glow(vec2(0.0, 0.0), 1.4, loot::GEM, 0.5);
            canvas.ring(vec2(0.0, 0.0), 0.62, 0.06, GOLD);
            canvas.turn(0.5).outline = Some(INK);
            loot::gem_shape(canvas, vec2(0.0, 0.0), 0.75, true);
            return;
        }
        let glow = if kind == LootKind::Gem { loot::GEM } else { GOLD };
        let above = loot::pedestal(canvas, to_pos(at), glow, time);
        match kind {
            LootKind::Gem => loot::gem_shape(canvas, above, 1.0, true),
            LootKind::Key(door) => loot::key_shape(canvas, above, 1.3, door),
            LootKind::Gold => loot::gold_shape(canvas, vec2(0.0, -0.3), 1.0),
            LootKind::Crown => loot::crown_shape(canvas, above + vec2(0.0, 0.4), 1.1),
        }
        canvas.glint(above + vec2(0.3, -0.35), 0.5 * (2.0 * time).sin().max(0.0), Color32::WHITE);
    }
}
