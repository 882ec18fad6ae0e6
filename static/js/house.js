// The house-rules page.

import { goLive } from "./live.js";
import "./share.js";

goLive();
