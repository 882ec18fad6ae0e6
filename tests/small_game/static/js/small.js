import { startMahjong } from "./scoring/games/mahjong.js";

startMahjong();
