const PATHS = {
  history: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 6.5V10l2.5 1.5",
  list: "M4 5.5h.01M4 10h.01M4 14.5h.01M7.5 5.5H16M7.5 10H16M7.5 14.5H16",
  bell: "M5.5 8.5a4.5 4.5 0 0 1 9 0c0 3.5 1.5 5 1.5 5H4s1.5-1.5 1.5-5M8.5 16.5h3",
  pin: "M7 3.5h6M8 3.5v4.5l-2.5 4h9L12 8V3.5M10 12v5",
  keyboard:
    "M4 5h12a1.5 1.5 0 0 1 1.5 1.5v7A1.5 1.5 0 0 1 16 15H4a1.5 1.5 0 0 1-1.5-1.5v-7A1.5 1.5 0 0 1 4 5M6 8.5h.01M10 8.5h.01M14 8.5h.01M7 12h6",
  clip: "M14 7v6a4 4 0 0 1-8 0V5.5a2.5 2.5 0 0 1 5 0V13a1 1 0 0 1-2 0V7",
  camera: "M3 6.5h3l1.5-2h5l1.5 2h3v9H3zM10 8a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  phone: "M6 2.5h8v15H6zM9 15h2",
  close: "M6 6l8 8M14 6l-8 8",
  check: "M5 10.5l3.5 3.5L15 6.5",
  plus: "M6 10h8M10 6v8",
  back: "M12 5l-5 5 5 5",
  forward: "M8 5l5 5-5 5",
  eye: "M2 10q8-11 16 0-8 11-16 0M10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  columns: "M3 4.5h5.5v11H3zM11.5 4.5H17v11h-5.5z",
  dash: "M6 10h8",
  send: "M10 15.5v-11M5.5 9L10 4.5 14.5 9",
  inbox: "M3 11l2-6.5h10l2 6.5v4.5H3zM3 11h4l1 2h4l1-2h4",
  lock: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 0 1 6 0V9",
  calendar: "M4 5h12v11H4zM4 8.5h12M7.5 3v3M12.5 3v3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
