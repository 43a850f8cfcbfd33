// What the rich parts of Markdown need: their styles, and the buttons that copy code.

import "./copy.tsx";
import "./markdown-rich.css";
