// The browser's half of memory/writer.py.
import { keepInCell } from "./host.js";

export default { render: ({ model, el }) => keepInCell(model, el) };
