import type { Attachment } from "../../server/protocol/records.ts";
import { IconButton } from "./buttons.tsx";
import { Icon } from "./icon.tsx";
import "./file-list.css";

export function FileList({ files = [], onRemove }: { files?: Attachment[]; onRemove?(id: string): void }) {
  if (files.length === 0) return null;
  return (
    <ul class="files">
      {files.map(({ id, name, images }) => (
        <li key={id} class="row">
          {images[0] ? (
            <button type="button" class="picture" data-picture={id} aria-label={`Enlarge ${name}`}>
              <img src={`/files/${id}`} alt={`Preview of ${name}`} width={images[0].width} height={images[0].height} />
            </button>
          ) : (
            <Icon name="clip" />
          )}
          <bdi class="one-line">{name}</bdi>
          {onRemove && <IconButton icon="close" label={`Remove ${name}`} onClick={() => onRemove(id)} />}
        </li>
      ))}
    </ul>
  );
}
