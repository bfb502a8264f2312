import { VSCodeCheckbox } from "@vscode/webview-ui-toolkit/react";
import type { ReactNode } from "react";

interface CheckboxProps {
  readonly children: ReactNode;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ children, checked, onChange }: CheckboxProps): ReactNode {
  // The toolkit also reports changes that came from React. Those already agree with `checked`.
  const report = ({ target }: { target: EventTarget | null }): void => {
    const ticked = (target as HTMLInputElement).checked;
    if (ticked !== checked) onChange(ticked);
  };
  return (
    <VSCodeCheckbox checked={checked} onChange={report}>
      {children}
    </VSCodeCheckbox>
  );
}
