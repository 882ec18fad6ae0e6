// The house-rules page.

import { goLive } from "../web/live.js";
import "../web/share.js";

goLive();
