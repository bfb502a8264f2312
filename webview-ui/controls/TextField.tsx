import { VSCodeTextField } from "@vscode/webview-ui-toolkit/react";
import type { ReactNode } from "react";

interface TextFieldProps {
  readonly label: string;
  /** Leaves the label to screen readers. */
  readonly hideLabel?: boolean;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly placeholder?: string;
  readonly id?: string;
}

export function TextField({ label, hideLabel, value, onChange, placeholder = "", id }: TextFieldProps): ReactNode {
  return (
    <VSCodeTextField
      id={id}
      className={hideLabel ? "label-hidden" : undefined}
      value={value}
      placeholder={placeholder}
      onInput={({ target }) => onChange((target as HTMLInputElement).value)}
    >
      {label}
    </VSCodeTextField>
  );
}
