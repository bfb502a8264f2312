import { asString, type JsonObject } from "../../platform/fields";

/** The latest title of each kind. */
export interface Titles {
  readonly custom?: string;
  readonly generated?: string;
  /** What versions before 2.1 wrote. */
  readonly summary?: string;
}

export function titleIn(row: JsonObject): Titles | undefined {
  if (row.type === "custom-title") return { custom: asString(row.customTitle) };
  if (row.type === "ai-title") return { generated: asString(row.aiTitle) };
  return row.type === "summary" ? { summary: asString(row.summary) } : undefined;
}

export function bestTitle({ custom, generated, summary }: Titles): string | undefined {
  return custom || generated || summary;
}
