export { Game } from "./game.js";
export { Player } from "./player.js";
