import { Icon } from "./icon.tsx";
import { onDemand } from "./on-demand.tsx";
import { ErrorLine } from "./text.tsx";
import { hasTouchScreen } from "./touch-screen.ts";
import type { Uploads } from "./uploads.ts";

const FileList = onDemand(async () => (await import("./file-list.tsx")).FileList);

export function Attachments({ uploads, locked }: { uploads: Uploads; locked?: boolean }) {
  return (
    <>
      {uploads.files().length > 0 && (
        <FileList files={uploads.files()} onRemove={locked ? undefined : (id) => uploads.remove(id)} />
      )}
      {uploads.underWay.value > 0 && <p class="note">Attaching…</p>}
      <ErrorLine text={uploads.fault.value} />
    </>
  );
}

export function AttachButton({ uploads, label, locked }: { uploads: Uploads; label: string; locked?: boolean }) {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    uploads.add([...(input.files ?? [])]);
    input.value = "";
  };
  const input = { type: "file", disabled: locked, onChange } as const;
  return (
    <>
      {hasTouchScreen && (
        <span class="icon-button attach camera">
          <Icon name="camera" />
          <input {...input} accept="image/*" capture="environment" aria-label="Take a photo" />
        </span>
      )}
      <span class="icon-button attach">
        <Icon name="clip" />
        <input {...input} multiple aria-label={label} title={label} />
      </span>
    </>
  );
}

/** Sends files that are pasted or dropped anywhere in the page to the uploads that `choose` gives for the place. */
export function catchFiles(choose: (target: Element) => Uploads | undefined): void {
  const take = (event: Event, data: DataTransfer | null) => {
    if (!data?.files.length) return;
    event.preventDefault();
    choose(event.target instanceof Element ? event.target : document.body)?.add([...data.files]);
  };
  // Spreadsheets put a picture of the cells beside their text, and the text is what the person means.
  const isRichText = (data: DataTransfer | null) => data?.types.includes("text/html") && data.getData("text/plain");
  document.addEventListener("paste", (event) => isRichText(event.clipboardData) || take(event, event.clipboardData));
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
