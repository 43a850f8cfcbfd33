const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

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
      preview: fence(
        "ts",
        'app.register(rateLimit, {\n  redis,\n  max: 100,\n  timeWindow: "1 minute",\n  keyGenerator: (req) => req.apiKey,\n});',
      ),
    },
    {
      label: "Counter in each process",
      description: "Nothing new to run, but the real limit grows with every instance.",
      preview: "| Instances | Real limit a minute |\n|--:|--:|\n| 1 | 100 |\n| 3 | 300 |\n| 10 | 1,000 |",
    },
    {
      label: "Limit at the gateway",
      description: "No application code. The gateway sees addresses, not API keys.",
      preview: fence(
        "nginx",
        "limit_req_zone $binary_remote_addr\n  zone=api:10m rate=100r/m;\n\nlocation /v1/ {\n  limit_req zone=api burst=20;\n}",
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
