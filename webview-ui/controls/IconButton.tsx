import type { ComponentProps, ReactNode } from "react";
import { Icon } from "./Icon";

interface IconButtonProps extends Omit<ComponentProps<"button">, "children" | "className"> {
  readonly icon: string;
  readonly label: string;
  /** The key that does the same, for the tooltip. */
  readonly shortcut?: string;
}

/** A native button: list rows mount many at a time, and the toolkit's has no pressed state. */
export function IconButton({ icon, label, shortcut, ...button }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      {...button}
    >
      <Icon name={icon} />
    </button>
  );
}
