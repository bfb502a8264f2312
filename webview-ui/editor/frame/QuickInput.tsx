import "./quick-input.css";
import { t } from "@vscode/l10n";
import { type KeyboardEvent, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../../controls";

export interface Choice {
  readonly id: string;
  readonly label: string;
  readonly description?: string;
}

/** With choices, typing narrows them. Without, the answer is the text typed. */
export interface Question {
  readonly title: string;
  readonly placeholder?: string;
  readonly choices?: readonly Choice[];
  /** The label of the button that submits a typed answer. */
  readonly confirm?: string;
  /** Why a typed answer cannot be accepted, or nothing if it can. */
  readonly validate?: (text: string) => string | undefined;
}

interface Asked {
  readonly question: Question;
  readonly answer: (answer: string | undefined) => void;
}

export function useQuickInput(): [Asked | undefined, (question: Question) => Promise<string | undefined>] {
  const [asked, setAsked] = useState<Asked>();
  const ask = useCallback(async (question: Question) => {
    const answer = await new Promise<string | undefined>((resolve) => setAsked({ question, answer: resolve }));
    setAsked(undefined);
    return answer;
  }, []);
  return [asked, ask];
}

/** Like VS Code's quick input, but inside the page: it opens before the next keystroke and gives the focus back. */
export function QuickInput({ question, answer }: Asked): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState("");
  const [index, setIndex] = useState(0);
  const [refusal, setRefusal] = useState<string>();
  const choices = question.choices?.filter(({ label }) => label.toLowerCase().includes(text.trim().toLowerCase()));

  useLayoutEffect(() => {
    dialog.current?.showModal();
  }, []);
  useLayoutEffect(() => {
    document.getElementById(`choice-${index}`)?.scrollIntoView({ block: "nearest" });
  }, [index]);

  const close = (result?: string): void => {
    dialog.current?.close();
    answer(result);
  };
  const accept = (): void => {
    const result = choices ? choices[index]?.id : text.trim();
    const reason = question.validate?.(result ?? "");
    setRefusal(reason);
    if (result && !reason) close(result);
    else dialog.current?.querySelector("input")?.focus();
  };
  const move = (step: number): void => setIndex(choices?.length ? (index + step + choices.length) % choices.length : 0);
  const onKeyDown = (event: KeyboardEvent): void => {
    const command = { Enter: accept, Escape: () => close(), ArrowDown: () => move(1), ArrowUp: () => move(-1) }[
      event.key
    ];
    if (!command || event.nativeEvent.isComposing) return;
    event.preventDefault();
    command();
  };
  const combobox = choices && {
    role: "combobox",
    "aria-expanded": true,
    "aria-controls": "choices",
    "aria-activedescendant": choices[index] && `choice-${index}`,
  };

  return (
    <dialog
      ref={dialog}
      className="quick-input"
      aria-label={question.title}
      onCancel={() => close()}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <div>
        <label htmlFor="quick-input">{question.title}</label>
        <input
          id="quick-input"
          className="input"
          value={text}
          placeholder={question.placeholder}
          autoComplete="off"
          aria-invalid={refusal !== undefined}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setText(event.target.value);
            setIndex(0);
            setRefusal(undefined);
          }}
          {...combobox}
        />
        {refusal && <p role="alert">{refusal}</p>}
        {choices ? (
          <Choices choices={choices} active={index} onPick={close} />
        ) : (
          <div className="quick-input-buttons">
            <Button onClick={accept}>{question.confirm ?? t("OK")}</Button>
            <Button secondary onClick={() => close()}>
              {t("Cancel")}
            </Button>
          </div>
        )}
      </div>
    </dialog>
  );
}

interface ChoicesProps {
  readonly choices: readonly Choice[];
  readonly active: number;
  readonly onPick: (id: string) => void;
}

function Choices({ choices, active, onPick }: ChoicesProps): ReactNode {
  return (
    <ul id="choices" role="listbox" aria-label={t("Choices")}>
      {choices.map(({ id, label, description }, index) => (
        <li key={id} id={`choice-${index}`} role="option" aria-selected={index === active} onClick={() => onPick(id)}>
          {label} {description && <small>{description}</small>}
        </li>
      ))}
    </ul>
  );
}
