const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

function preview(flow: string, facts: [limit: string, delay: string, countedBy: string], code: string): string {
  const table = `| Real limit | Added delay | Counted by |\n|-|-|-|\n| ${facts.join(" | ")} |`;
  return [fence("mermaid", `flowchart TD\n${flow}`), table, code].join("\n\n");
}

export const demoQuestion = {
  title: "How should we rate-limit the public API?",
  description: "One client sent 40,000 requests to `/v1/search` last night. The API runs on **three instances**.",
  allow_other: true,
  other_label: "Another approach",
  options: [
    {
      label: "Token bucket in Redis",
      recommended: true,
      description: "One limit across all instances, and short bursts still pass. Adds a Redis call to each request.",
      preview: preview(
        "C[Client] --> A[API 1] & B[API 2] & D[API 3]\nA & B & D --> R[(Redis bucket)]",
        ["100 a minute", "About 1 ms", "API key"],
        fence("ts", "app.register(rateLimit, {\n  redis,\n  max: 100,\n  keyGenerator: (req) => req.apiKey,\n});"),
      ),
    },
    {
      label: "Counter in each process",
      description: "Nothing new to run, but the real limit grows with every instance.",
      preview: preview(
        "C[Client] --> A[API 1] & B[API 2] & D[API 3]\nA --> X[(Count)]\nB --> Y[(Count)]\nD --> Z[(Count)]",
        ["**300** a minute", "None", "API key"],
        fence("ts", "app.register(rateLimit, {\n  max: 100,\n  keyGenerator: (req) => req.apiKey,\n});"),
      ),
    },
    {
      label: "Limit at the gateway",
      description: "No application code. The gateway sees addresses, not API keys.",
      preview: preview(
        "C[Client] --> G{{nginx}}\nG --> A[API 1] & B[API 2] & D[API 3]",
        ["100 a minute", "None", "**IP address**"],
        fence("nginx", "limit_req_zone $binary_remote_addr\n  zone=api:10m rate=100r/m;\nlimit_req zone=api burst=20;"),
      ),
    },
  ],
};

const explanations = [
  "Each API key gets a bucket of 100 tokens that refills over a minute. Because the bucket lives in Redis, all three " +
    "instances draw on the same one. If Redis is down, requests **pass unlimited** rather than fail.",
  "Each instance counts in its own memory, so a client can send three times the limit, and a deploy resets the " +
    "counts. It is enough to stop a runaway loop.",
  "nginx turns away excess requests before they reach the app. Customers behind one office address would share a limit.",
];

const CANNED = "*This explanation is canned: the demo has no model. A real agent would answer what you asked.*";

/** What the demo's agent says when asked to explain, by option. */
export const demoExplanations = explanations.map((text) => `${text}\n\n${CANNED}`);
