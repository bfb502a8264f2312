import { VSCodeButton } from "@vscode/webview-ui-toolkit/react";
import type { ReactNode } from "react";
import { Icon } from "./Icon";

interface ButtonProps {
  readonly children: ReactNode;
  readonly onClick: () => void;
  readonly secondary?: boolean;
  readonly icon?: string;
  readonly title?: string;
  readonly disabled?: boolean;
}

export function Button({ children, onClick, secondary, icon, title, disabled = false }: ButtonProps): ReactNode {
  return (
    <VSCodeButton
      appearance={secondary ? "secondary" : "primary"}
      title={title}
      disabled={disabled}
      // The toolkit disables only its inner button, so a click on the padding still arrives.
      onClick={disabled ? undefined : onClick}
    >
      {icon && (
        <span slot="start">
          <Icon name={icon} />
        </span>
      )}
      {children}
    </VSCodeButton>
  );
}
