import { VSCodeCheckbox } from "@vscode/webview-ui-toolkit/react";
import type { ReactNode } from "react";

interface CheckboxProps {
  readonly children: ReactNode;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ children, checked, onChange }: CheckboxProps): ReactNode {
  // The toolkit also reports changes that came from React. Those already agree with `checked`, provided that
  // `onChange` is written first: the toolkit applies props in order, and the old listener would undo the change.
  const report = ({ target }: { target: EventTarget | null }): void => {
    const ticked = (target as HTMLInputElement).checked;
    if (ticked !== checked) onChange(ticked);
  };
  return (
    <VSCodeCheckbox onChange={report} checked={checked}>
      {children}
    </VSCodeCheckbox>
  );
}
