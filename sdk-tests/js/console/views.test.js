// The console's views, in one browser. The first needs a server that is still empty.

import "./first-visit.js";
import "./data.js";
import "./partitions.js";
