// Starts a page that is only read.
import { setFormulas, watchScrollers } from "./formulas.js";

setFormulas(document);
watchScrollers();
