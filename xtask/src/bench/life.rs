use std::fs;

use anyhow::Result;
use cavelight_core::{Board, Edges, Grid, Rule};

use super::fastest;
use crate::shell::{self, command};

const SIDE: u32 = 1024;
const GENERATIONS: u32 = 1000;

pub fn run() -> Result<()> {
    let soup = Grid::random(SIDE, SIDE, 0.5, 1)?;
    let rate = |seconds: f64| f64::from(SIDE * SIDE) * f64::from(GENERATIONS) / seconds / 1e9;
    let time = |rule: Rule| {
        let (seconds, _) = fastest(9, || {
            let mut board = Board::new(soup.clone(), rule, Edges::Wrap)?;
            (0..GENERATIONS).for_each(|_| board.step());
            Ok(board)
        })?;
        println!("{rule} on a {SIDE}² torus: {:.1} G cell updates/s", rate(seconds));
        anyhow::Ok(seconds)
    };
    let ours = time(Rule::LIFE)?;
    time("B36/S23".parse()?)?;

    if shell::find("bgolly").is_none() {
        println!("bgolly is missing, so there is no ratio: sudo apt install golly");
        return Ok(());
    }
    let file = shell::scratch("bench")?.join("soup.rle");
    let rows = soup.to_string().replace('#', "o").replace('.', "b").replace('\n', "$\n");
    fs::write(&file, format!("x = {SIDE}, y = {SIDE}, rule = B3/S23\n{rows}!\n"))?;
    let golly = |generations: u32| {
        let line = format!("bgolly -q -q -a QuickLife -m {generations} -i {GENERATIONS}");
        fastest(3, || shell::read(command(&line).arg(&file))).map(|(seconds, _)| seconds)
    };
    let theirs = golly(GENERATIONS)? - golly(0)?;
    println!(
        "bgolly's QuickLife, unbounded: {:.1} G cell updates/s. Ratio: {:.1}",
        rate(theirs),
        theirs / ours
    );
    Ok(())
}
