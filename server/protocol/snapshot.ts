import * as z from "zod";

const fileSchema = z.object({
  path: z.string(),
  /** As git has them after the change. A file that is gone has zeros. */
  mode: z.string(),
  id: z.string(),
  /** The whole file, unless it is large or is not UTF-8. */
  text: z.string().optional(),
  /** A picture before and after the change, as data URIs. */
  pictures: z.object({ old: z.string().optional(), new: z.string().optional() }).optional(),
});

/** How the files differ from those of the round before. */
const sinceSchema = z.object({
  /** The request of that round. */
  id: z.string(),
  diff: z.string(),
  /** Files that differ too, and that no round has shown, such as those that a rebase brought. */
  otherFiles: z.int(),
  /** Every path that an earlier round has shown. */
  reviewed: z.array(z.string()),
});

/** What a repository held when its changes were read, besides the diff. */
export const snapshotSchema = z.object({
  folder: z.string(),
  /** Absent when HEAD is detached. */
  branch: z.string().optional(),
  /** The commit that the diff starts from. With `files` laid over it, it is the tree that was reviewed. */
  base: z.string(),
  files: z.array(fileSchema),
  /** What the diff does not show, each as "path (reason)". */
  leftOut: z.array(z.string()),
  since: sinceSchema.optional(),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type SnapshotFile = z.infer<typeof fileSchema>;

/** What the next round is compared with. */
export type EarlierSnapshot = Snapshot & { id: string };

const MOST_NAMED = 10;

export function leftOutText({ leftOut }: Pick<Snapshot, "leftOut">): string {
  const more = leftOut.length > MOST_NAMED ? `, and ${leftOut.length - MOST_NAMED} more` : "";
  return `Not shown: ${leftOut.slice(0, MOST_NAMED).join(", ")}${more}.`;
}
