//! The search with a table.
//!
//! It asks one kind of question: is the score above or below a *bar*? Scores are even and bars are
//! odd, so there are no ties, and the opponent's bar is the negative of the mover's.

use outflank_rules::{Bitboard, Board, Margin, Move, Square, kernel::Kernel};

use crate::{
    bounds::Bounds,
    estimate::{self, DISC},
    guide::Guide,
    move_list::MoveList,
    order::{MovePicker, lookahead, rank},
    shallow::{NO_SCORE, Shallow, stability_cut},
    table::TranspositionTable,
    team::Team,
};

/// The table is used from this many empty squares (tuned).
const TABLE_EMPTIES: usize = 7;
/// From this many, every child is looked up before any is searched (tuned).
const LOOK_UP_CHILDREN_EMPTIES: usize = 10;
/// From this many, threads share out a node's moves. Each is then a few thousand nodes of work,
/// which dwarfs the cost of claiming it.
const SHARE_EMPTIES: usize = 12;
/// The first guess looks this much further ahead than the ranking of moves does (tuned).
const GUESS_PLIES: usize = 4;

/// Why a search gave up.
#[derive(Clone, Copy)]
pub(crate) enum Interrupt {
    /// It was told to stop.
    Stopped,
    /// Another thread has found this score for a board on the way to the current one.
    Settled(Board, i32),
}

/// One thread's search.
pub(crate) struct TableSearch<'a, K> {
    shallow: Shallow<K>,
    table: &'a TranspositionTable<Bounds>,
    team: Option<&'a Team>,
    guide: &'a mut dyn Guide,
    /// The count of nodes at which it next reports to the guide.
    next_poll: u64,
    /// The open questions that other threads may answer first, from the root down.
    shared_path: Vec<(Board, i32)>,
}

/// The best that a node's moves have reached so far.
#[derive(Clone, Copy)]
struct Best {
    score: i32,
    square: Square,
}

impl<'a, K: Kernel> TableSearch<'a, K> {
    pub fn new(
        kernel: K,
        table: &'a TranspositionTable<Bounds>,
        team: Option<&'a Team>,
        guide: &'a mut dyn Guide,
    ) -> Self {
        let shallow = Shallow { kernel, nodes: 0 };
        Self { shallow, table, team, guide, next_poll: 0, shared_path: Vec::new() }
    }

    /// Reports the last nodes to the guide.
    pub fn finish(self) {
        self.guide.report(self.shallow.nodes);
    }

    /// The best move and its margin.
    pub fn solve(&mut self, board: Board) -> Result<(Option<Move>, Margin), Interrupt> {
        let score =
            self.score(board, [Margin::MIN.discs(), Margin::MAX.discs()], self.guess(board))?;
        Ok((self.first_move_to_reach(board, score)?, Margin::saturating(score)))
    }

    /// The score if it is inside the window, and else a bound. It moves the bar from a guess to
    /// each new bound until the bounds meet: Plaat's MTD(f).
    pub fn score(&mut self, board: Board, window: [i32; 2], guess: i32) -> Result<i32, Interrupt> {
        let ([mut lower, mut upper], mut aim) = (window, guess);
        while lower < upper {
            let bar = (aim | 1).clamp(lower + 1, upper - 1);
            aim = self.test(board, bar)?;
            if aim > bar {
                lower = aim;
            } else {
                upper = aim;
            }
        }
        Ok(aim)
    }

    /// Where to put the first bar.
    fn guess(&self, board: Board) -> i32 {
        // After an earlier move of the same game, the table usually holds the score as a bound.
        match self.table.get(board) {
            Some(Bounds { lower: -64, upper, .. }) => upper.into(),
            Some(Bounds { lower, .. }) => lower.into(),
            None => {
                let depth = lookahead(board).map_or(0, |depth| depth + GUESS_PLIES);
                estimate::search(self.shallow.kernel, board, depth, -64 * DISC, 64 * DISC) / DISC
            }
        }
    }

    /// Of the moves that reach the board's `score`, the first in an order that neither the table
    /// nor the threads have a say in.
    fn first_move_to_reach(&mut self, board: Board, score: i32) -> Result<Option<Move>, Interrupt> {
        let (kernel, bar) = (self.shallow.kernel, score - 1);
        let mut list = MoveList::new();
        rank(&mut list, kernel, self.guide, board, kernel.legal_moves(board), bar);
        while let Some(square) = list.pop() {
            if score == Margin::MIN.discs() || -self.test(kernel.play(board, square), -bar)? > bar {
                return Ok(Some(square.into()));
            }
        }
        Ok(board.must_pass().then_some(Move::Pass))
    }

    /// A bound on the score of `board` that is on the same side of `bar` as the score.
    #[inline(always)]
    fn test(&mut self, board: Board, bar: i32) -> Result<i32, Interrupt> {
        if board.empties() < TABLE_EMPTIES {
            return Ok(self.shallow.search(board, bar - 1, bar + 1));
        }
        self.test_with_table(board, bar)
    }

    fn test_with_table(&mut self, board: Board, bar: i32) -> Result<i32, Interrupt> {
        let kernel = self.shallow.kernel;
        kernel.run(
            #[inline(always)]
            move || {
                self.table.prefetch(board);
                self.shallow.nodes += 1;
                if self.shallow.nodes >= self.next_poll {
                    self.poll()?;
                }
                if let Some(ceiling) = stability_cut(board, bar - 1) {
                    return Ok(ceiling);
                }
                let moves = kernel.legal_moves(board);
                if moves.is_empty() {
                    if kernel.legal_moves(board.swapped()).is_empty() {
                        return Ok(board.final_margin().discs());
                    }
                    return Ok(-self.test(board.swapped(), -bar)?);
                }
                let entry = self.table.get(board);
                if let Some(bound) = entry.and_then(|entry| entry.settles(bar)) {
                    return Ok(bound);
                }
                let hint = entry.map(|entry| entry.hint);
                let best = match self.known_cut(board, moves, bar) {
                    Some(best) => best,
                    None => match self.try_moves(board, moves, hint, bar) {
                        Err(Interrupt::Settled(at, score)) if at == board => return Ok(score),
                        result => result?,
                    },
                };
                self.table.insert(board, Bounds::new(best.score, bar, best.square));
                Ok(best.score)
            },
        )
    }

    /// A move that the table already shows to clear `bar`: an enhanced transposition cut-off.
    #[inline(always)]
    fn known_cut(&mut self, board: Board, moves: Bitboard, bar: i32) -> Option<Best> {
        if board.empties() < LOOK_UP_CHILDREN_EMPTIES {
            return None;
        }
        for square in moves {
            self.table.prefetch(self.shallow.kernel.play(board, square));
        }
        for square in moves {
            let entry = self.table.get(self.shallow.kernel.play(board, square));
            if let Some(Bounds { upper, .. }) = entry.filter(|it| -i32::from(it.upper) > bar) {
                return Some(Best { score: -i32::from(upper), square });
            }
        }
        None
    }

    /// Tries `moves`, starting with `hint`, until one clears `bar`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        hint: Option<Square>,
        bar: i32,
    ) -> Result<Best, Interrupt> {
        let kernel = self.shallow.kernel;
        let team = self.team.filter(|_| board.empties() >= SHARE_EMPTIES);
        let mut picker = MovePicker::new(moves, hint);
        let mut best = Best { score: NO_SCORE, square: Square::wrapping(0) };
        while best.score < bar
            && let Some((square, may_wait)) = picker.next(kernel, self.guide, board, bar)
        {
            let child = kernel.play(board, square);
            let score = -if let Some(team) = team {
                let claim = team.claim(child);
                // Most nodes are settled by their first move, so every thread helps with that.
                if claim.is_none() && may_wait && best.score != NO_SCORE {
                    picker.postpone(square);
                    continue;
                }
                self.shared_path.push((board, bar));
                let result = self.test(child, -bar);
                self.shared_path.pop();
                result?
            } else {
                self.test(child, -bar)?
            };
            if score > best.score {
                best = Best { score, square };
            }
        }
        Ok(best)
    }

    /// Gives up if the caller wants that, or if the work in hand has become pointless.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        let nodes = std::mem::take(&mut self.shallow.nodes);
        self.next_poll = self.guide.report(nodes).ok_or(Interrupt::Stopped)?;
        let settled = |&(board, bar): &(Board, i32)| {
            Some(Interrupt::Settled(board, self.table.get(board)?.settles(bar)?))
        };
        self.shared_path.iter().find_map(settled).map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests {
    use outflank_rules::{kernel::Simd, with_kernel};

    use super::*;
    use crate::{common::endgame, guide::Unguided};

    fn solve(simd: Simd, board: Board, table_bytes: usize) -> Option<(Option<Move>, Margin)> {
        let mut table = TranspositionTable::default();
        table.grow(table_bytes, 0, &|| false);
        let guide = &mut Unguided { stop: &|| false, nodes: 0 };
        with_kernel!(simd, |kernel| TableSearch::new(kernel, &table, None, guide).solve(board).ok())
    }

    #[test]
    fn neither_the_kernel_nor_a_crowded_table_changes_a_solution() {
        for board in (0..20).map(|seed| endgame(seed, 13)) {
            let expected = solve(Simd::active(), board, 256 << 10);
            for simd in Simd::available() {
                assert_eq!(solve(simd, board, 4 << 10), expected, "{simd} on {board:?}");
            }
        }
    }
}
