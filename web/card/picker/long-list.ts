// What only a list with a filter needs. It loads as one file.

export { FilterBar } from "./filter-bar.tsx";
export { RowBlocks } from "./row-blocks.tsx";
