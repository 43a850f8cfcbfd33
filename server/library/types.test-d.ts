// Checked by tsc, and never run.

import { expectTypeOf } from "vitest";
import { askConfirm, askForm, askText, askUser, askUserMultiple, requestApproval } from "../index.ts";

const { status, values } = await askForm({
  questions: [
    { id: "name", question: "Name", validate: (name) => (name.includes(" ") ? "No spaces" : undefined) },
    { id: "framework", question: "Framework", options: [{ label: "Vue", value: "vue" }, { value: "react" }] },
    { id: "compiler", question: "Compiler?", type: "yes_no", when: { framework: "react" } },
    { id: "variant", question: "Variant", options: [{ label: "Nuxt", when: { framework: "vue" } }] },
    { id: "port", question: "Port", type: "number", validate: async (port) => (port < 1024 ? "Reserved" : undefined) },
    { id: "licence", question: "Licence", options: ["MIT"], allow_other: true, required: false },
    { id: "extras", question: "Extras", type: "multi_choice", options: ["Auth", { label: "CI" }], required: false },
    { id: "key", question: "Key", type: "secret", validate: (key) => (key.startsWith("sk-") ? undefined : "No key") },
    { id: "workers", question: "Workers", type: "number", assumption: "One for each core" },
    {
      id: "node",
      question: "Node",
      type: "choice",
      options: [{ value: 22 }, { value: 24 }],
      validate: (node) => `Not ${node}`,
    },
  ],
});
if (status === "answered") {
  expectTypeOf(values).toEqualTypeOf<{
    name: string;
    framework: "vue" | "react";
    compiler?: boolean;
    variant?: "Nuxt";
    port: number;
    licence?: string;
    extras: ("Auth" | "CI")[];
    key: string;
    workers?: number;
    node: 22 | 24;
  }>();
} else expectTypeOf(values).toEqualTypeOf<undefined>();

expectTypeOf((await askUser({ options: ["a", { label: "B", value: 2 }] })).value).toEqualTypeOf<"a" | 2 | undefined>();
expectTypeOf((await askUser({ options: ["a"], allow_other: true })).value).toEqualTypeOf<string | undefined>();
expectTypeOf((await askUserMultiple({ options: ["a", "b"] })).values).toEqualTypeOf<("a" | "b")[] | undefined>();
expectTypeOf((await askText("Name?")).value).toEqualTypeOf<string | undefined>();
expectTypeOf((await askConfirm({ question: "Go?", initial: true })).value).toEqualTypeOf<boolean | undefined>();
await askText({ question: "Name", validate: (name) => (name.length > 9 ? "Too long" : undefined) });

const approval = await requestApproval({ title: "Deploy?", preview: { git: "staged" } });
if (approval.status === "approved") expectTypeOf(approval.preview.format).toEqualTypeOf<"markdown" | "text" | "diff">();

// @ts-expect-error A secret takes no initial value.
await askForm({ questions: [{ id: "key", question: "Key", type: "secret", initial: "x" }] });
// @ts-expect-error A choice needs its options.
await askForm({ questions: [{ id: "pick", question: "Pick", type: "choice" }] });
