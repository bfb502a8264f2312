import type { ComponentProps, ReactNode } from "react";

/** An action that reads as a link. */
export function LinkButton(props: Omit<ComponentProps<"button">, "className">): ReactNode {
  return <button type="button" className="link-button" {...props} />;
}
