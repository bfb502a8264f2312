import { type ReactNode, useId } from "react";
import { Icon } from "../controls";

interface SectionProps {
  readonly title: string;
  /** A count or a few words, beside the title. */
  readonly aside?: string;
  readonly children: ReactNode;
}

export function Section({ title, aside, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <div className="section-title">
        <h2 id={id}>{title}</h2>
        {aside && <span className="muted">{aside}</span>}
      </div>
      {children}
    </section>
  );
}

interface DisclosureProps {
  readonly summary: ReactNode;
  readonly open?: boolean;
  readonly children: ReactNode;
}

export function Disclosure({ summary, open, children }: DisclosureProps): ReactNode {
  return (
    <details open={open}>
      <summary>
        <Icon name="chevron-right" />
        {summary}
      </summary>
      <div className="disclosed">{children}</div>
    </details>
  );
}

/** A section that the user needs less often, closed until asked for. */
export function FoldedSection({ title, aside, children }: SectionProps): ReactNode {
  const summary = (
    <>
      <h2>{title}</h2>
      {aside && <span className="muted">{aside}</span>}
    </>
  );
  return (
    <section className="folded" aria-label={title}>
      <Disclosure summary={summary}>{children}</Disclosure>
    </section>
  );
}

/** One sentence that qualifies what is around it. */
export function Remark({ tone, children }: { readonly tone?: "warning"; readonly children: ReactNode }): ReactNode {
  return (
    <p className={tone ? "remark" : "remark muted"}>
      <Icon name={tone ?? "info"} tone={tone} />
      <span>{children}</span>
    </p>
  );
}
