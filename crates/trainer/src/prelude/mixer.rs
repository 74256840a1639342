//! Shuffling more games than fit in memory.
//!
//! Blocks of games are shuffled one at a time and spooled to a file. They are then riffled together,
//! each next game coming from a block drawn by the games that it has left. That makes every order
//! equally likely.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::Path,
};

use outflank_store::SelfPlayGame;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

/// The games in a block, which is all that is held in memory.
pub(crate) const MIXER_GAMES: usize = 1 << 15;
/// The games that are read back from a block at a time.
const PAGE_GAMES: usize = 16;

/// Takes games, and then gives them back in a random order.
pub(crate) struct Mixer {
    rng: Xoshiro256PlusPlus,
    /// It has no name, so even a kill leaves nothing behind.
    spool: File,
    unspooled: Vec<SelfPlayGame>,
    blocks: Vec<Block>,
}

struct Block {
    /// Where its next page is in the spool: a length, and a list of games.
    offset: u64,
    /// Its games that have not been given back, those of `page` included.
    left: usize,
    page: Vec<SelfPlayGame>,
}

impl Mixer {
    /// One that spools to the disk of `folder`.
    pub(super) fn new(folder: &Path, rng: Xoshiro256PlusPlus) -> io::Result<Self> {
        Ok(Self { rng, spool: tempfile::tempfile_in(folder)?, unspooled: vec![], blocks: vec![] })
    }

    pub(super) fn push(&mut self, game: SelfPlayGame) -> io::Result<()> {
        self.unspooled.push(game);
        if self.unspooled.len() == MIXER_GAMES { self.end_block() } else { Ok(()) }
    }

    fn end_block(&mut self) -> io::Result<()> {
        let mut games = std::mem::take(&mut self.unspooled);
        games.shuffle(&mut self.rng);
        let offset = self.spool.seek(SeekFrom::End(0))?;
        self.blocks.push(Block { offset, left: games.len(), page: Vec::new() });
        let mut spool = BufWriter::with_capacity(1 << 20, &self.spool);
        for page in games.chunks(PAGE_GAMES).map(SelfPlayGame::encode_list) {
            spool.write_all(&(page.len() as u32).to_le_bytes())?;
            spool.write_all(&page)?;
        }
        spool.flush()
    }

    /// The next games: `most` of them, or all that are left.
    pub(super) fn take(&mut self, most: usize) -> io::Result<Vec<SelfPlayGame>> {
        if !self.unspooled.is_empty() {
            self.end_block()?;
        }
        let left: u64 = self.blocks.iter().map(|block| block.left as u64).sum();
        let draw = |left| {
            let mut place: u64 = self.rng.random_range(0..left);
            let is_drawn = |block: &&mut Block| {
                place.checked_sub(block.left as u64).map(|rest| place = rest).is_none()
            };
            let block = self.blocks.iter_mut().find(is_drawn).expect("the place is in a block");
            block.next(&mut self.spool)
        };
        (1..=left).rev().take(most).map(draw).collect()
    }
}

impl Block {
    fn next(&mut self, spool: &mut File) -> io::Result<SelfPlayGame> {
        if self.page.is_empty() {
            let mut length = [0; size_of::<u32>()];
            spool.seek(SeekFrom::Start(self.offset))?;
            spool.read_exact(&mut length)?;
            let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
            spool.read_exact(&mut bytes)?;
            self.offset += (length.len() + bytes.len()) as u64;
            let games = SelfPlayGame::decode_list(&bytes, self.left.min(PAGE_GAMES));
            self.page = games.map_err(io::Error::other)?;
        }
        self.left -= 1;
        Ok(self.page.pop().expect("a page has games"))
    }
}

#[cfg(test)]
mod tests {
    use outflank_rules::Square;

    use super::*;
    use crate::stream::Stream;

    /// Where each game of the output was in the input.
    fn mixed(count: u32, seed: u64) -> Vec<u32> {
        let folder = tempfile::tempdir().unwrap();
        let mut mixer = Mixer::new(folder.path(), Stream::Mixing.rng(seed)).unwrap();
        for number in 0..count {
            let mut game = SelfPlayGame::default();
            game.push(Square::wrapping(0), 0.0, 0.0, &[], number);
            mixer.push(game).unwrap();
            assert!(mixer.unspooled.len() < MIXER_GAMES);
        }
        let pieces = std::iter::repeat_with(|| mixer.take(5000).unwrap());
        let games = pieces.take_while(|games| !games.is_empty()).flatten();
        games.map(|game| game.simulations()).collect()
    }

    #[test]
    fn every_game_comes_once_and_each_part_of_the_output_has_its_share_of_each_part_of_the_input() {
        let count = 5 * MIXER_GAMES as u32 / 2 + 3;
        let mut order = mixed(count, 1);
        let mut shares = [[0; 10]; 10];
        for (place, number) in (0..).zip(&order) {
            shares[(10 * place / count) as usize][(10 * number / count) as usize] += 1;
        }
        // 819 are expected, with a standard deviation of 26.
        assert!(shares.as_flattened().iter().all(|games| (715..925).contains(games)), "{shares:?}");
        order.sort();
        assert!(order.into_iter().eq(0..count));
    }

    #[test]
    fn the_order_follows_from_the_seed() {
        assert_eq!(mixed(100, 1), mixed(100, 1));
        assert_ne!(mixed(100, 1), mixed(100, 2));
    }
}
