import type { ReactNode } from "react";

export type Tone = "error" | "warning" | "info" | "success";

interface IconProps {
  /** A codicon, such as `check`. */
  readonly name: string;
  readonly tone?: Tone;
  /** Given where no text beside the icon says the same. */
  readonly label?: string;
}

export function Icon({ name, tone, label }: IconProps): ReactNode {
  const meaning = label ? { role: "img", "aria-label": label, title: label } : { "aria-hidden": true };
  return <span className={`codicon codicon-${name}`} data-tone={tone} {...meaning} />;
}
