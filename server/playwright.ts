export {
  createHome,
  type HomeOptions,
  type OpenOptions,
  type PopaskHome,
  type ToolResult,
} from "./library/playwright/home.ts";
export { type AttachedFile, type DiffLines, PopaskPage } from "./library/playwright/page.ts";
