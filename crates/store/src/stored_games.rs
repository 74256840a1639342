//! Reading a run's games back.

use std::ops::Range;

use crate::{
    Error, Run, SelfPlayGame,
    layout::SHARDS,
    shard::{End, Shard},
};

impl Run {
    /// Those of these games that are stored, in order and with their numbers, one shard in memory
    /// at a time. A damaged shard gives its intact games and then an error, and the rest follow.
    pub fn games(
        &self,
        numbers: Range<u64>,
    ) -> Result<impl Iterator<Item = Result<(u64, SelfPlayGame), Error>> + use<>, Error> {
        self.check_identity()?;
        let saved = self.status_or_spare(&mut Vec::new())?.saved.games.end;
        let shards = self.files(SHARDS)?;
        let following: Vec<_> = shards.iter().skip(1).map(|(first, _)| Some(*first)).collect();
        let shards = shards.into_iter().zip(following.into_iter().chain([None]));
        Ok(shards.flat_map(move |((first, path), next)| {
            if first >= numbers.end || next.is_some_and(|next| next <= numbers.start) {
                return Vec::new();
            }
            let end = next.map_or(End::AtLeast(saved), End::Exactly);
            match Shard::read_some(&path, first, end, &numbers) {
                Ok(shard) => {
                    let wanted = shard.games().filter(|(number, _)| numbers.contains(number));
                    let games: Vec<_> = wanted.map(|(n, game)| Ok((n, game.clone()))).collect();
                    games.into_iter().chain(shard.damage.map(Err)).collect()
                }
                Err(error) => vec![Err(error)],
            }
        }))
    }
}
