import type { Assets } from "../assets.ts";

export function manifestOf({ files }: Assets) {
  const icon = [...files.keys()].find((name) => /^home-screen-.*\.png$/.test(name));
  return {
    name: "popask",
    start_url: "/",
    // On iOS an app of its own has storage of its own, and so would not be paired.
    display: "browser",
    icons: [{ src: `/assets/${icon}`, sizes: "512x512", type: "image/png", purpose: "any maskable" }],
  };
}
