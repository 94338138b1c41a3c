//! A bot that plays every ruleset: it picks among the legal moves that the referee lists.
use std::io::{self, BufRead};

/// Seeded, so that a game is the same when it is played again.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as i32 % limit
    }
}

/// Your thinking goes here. `pits` holds South's pits, then North's. So far, fuller is better.
fn evaluate(pits: &[i32], choice: &str, random: &mut Random) -> i32 {
    let pit = match choice.as_bytes()[0] {
        name @ b'A'..=b'P' => usize::from(name - b'A'),
        name @ b'a'..=b'p' => pits.len() / 2 + usize::from(name - b'a'),
        _ => return 0, // A Mweso set-up.
    };
    pits[pit] + random.below(4)
}

fn main() {
    let mut random = Random(0);
    let mut pit_count = 0;
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["game", ruleset, _seat, seed, ..] => {
                pit_count = if ruleset.ends_with("mweso") { 32 } else { 12 };
                random = Random(seed.parse().unwrap_or(0));
                println!("ready");
            }
            ["turn", position, _milliseconds, ref moves @ ..] => {
                let fields = position.split('-').take(pit_count);
                let pits: Vec<i32> = fields.map(|seeds| seeds.parse().unwrap()).collect();
                let best = moves.iter().max_by_key(|choice| evaluate(&pits, choice, &mut random));
                println!("{}", best.unwrap());
            }
            _ => {}
        }
    }
}
