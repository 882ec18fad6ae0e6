// The house-rules page.

import "./additions.js";
import { goLive } from "../web/live.js";
import "../web/share.js";

goLive();
