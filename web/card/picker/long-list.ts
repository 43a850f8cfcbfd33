// What only a list with a filter needs. It loads as one file.

export { matching } from "./filter.ts";
export { FilterBar } from "./filter-bar.tsx";
export { filterBindings } from "./filter-keys.ts";
export { RowBlocks } from "./row-blocks.tsx";
