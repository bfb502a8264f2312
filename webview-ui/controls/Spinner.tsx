import type { ReactNode } from "react";

/** Says what is being waited for. The toolkit's ring announces itself in English only. */
export function Spinner({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <p className="spinner muted" role="status">
      <span className="codicon codicon-loading codicon-modifier-spin" aria-hidden />
      {children}
    </p>
  );
}
