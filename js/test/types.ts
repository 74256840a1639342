// What a TypeScript user writes must type-check against the installed package.

import { Game, type Hint, Player } from "outflank";

const [game, player] = [Game.fromMoves(["f5"]), await Player.builtin()];
game.play(await player.choose(game, 3, 1));
export const hints: Hint[] = await player.hints(game, { ms: 10, signal: AbortSignal.abort() });
// @ts-expect-error: the move has to be awaited.
game.play(player.choose(game, { level: 3 }));
