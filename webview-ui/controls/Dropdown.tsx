import { VSCodeDropdown, VSCodeOption } from "@vscode/webview-ui-toolkit/react";
import type { ReactNode } from "react";

interface DropdownProps<Id extends string> {
  /** For screen readers. */
  readonly label: string;
  readonly options: readonly { readonly id: Id; readonly label: string }[];
  readonly value: Id;
  readonly onChange: (id: Id) => void;
}

export function Dropdown<Id extends string>({ label, options, value, onChange }: DropdownProps<Id>): ReactNode {
  // As in `Checkbox`, `onChange` has to come before the value.
  const report = ({ target }: { target: EventTarget | null }): void => {
    const picked = options.find(({ id }) => id === (target as HTMLSelectElement).value);
    if (picked && picked.id !== value) onChange(picked.id);
  };
  return (
    <VSCodeDropdown aria-label={label} onChange={report} value={value}>
      {options.map((option) => (
        <VSCodeOption key={option.id} value={option.id} selected={option.id === value}>
          {option.label}
        </VSCodeOption>
      ))}
    </VSCodeDropdown>
  );
}
