import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./icon.tsx";

type ButtonProps = Omit<ComponentProps<"button">, "type"> & { label: string };

export function Button({ label, ...props }: ButtonProps) {
  return (
    <button type="button" class="button" {...props}>
      {label}
    </button>
  );
}

/** A button that is drawn as a link. */
export function LinkButton(props: ButtonProps) {
  return <Button class="link" {...props} />;
}

export function IconButton({ icon, label, ...props }: ButtonProps & { icon: IconName }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...props}>
      <Icon name={icon} />
    </button>
  );
}
