import * as z from "zod/mini";
import { HandoffError } from "../../platform/errors";
import { conform, parseJsonAs } from "../../platform/json";
import type { Ports } from "../ports";
import { type Baton, BATON_FORMAT_VERSION, batonSchema } from "./baton";
import { asOf, worthKeeping } from "./lifecycle";
import { ledgerPath } from "./repository";

type LedgerPorts = Pick<Ports, "environment" | "files" | "now">;

const ledgerSchema = z.object({ format_version: z.int(), batons: z._default(z.array(z.unknown()), []) });

export interface Ledger {
  /** The personal batons of every project, and the shared ones that were closed on this machine. */
  readonly batons: readonly Baton[];
  /** The file as it was, when some of it could not be read. */
  readonly damaged?: Uint8Array;
}

/** Throws `newer-format`. Damage costs only the batons that it touches. */
export async function readLedger(ports: LedgerPorts): Promise<Ledger> {
  const path = ledgerPath(ports);
  const bytes = await ports.files.readBytes(path);
  if (!bytes) return { batons: [] };
  const ledger = parseJsonAs(ledgerSchema, new TextDecoder().decode(bytes));
  if ("reason" in ledger) return { batons: [], damaged: bytes };

  const { format_version: version, batons: entries } = ledger.value;
  if (version > BATON_FORMAT_VERSION) throw new HandoffError({ code: "newer-format", path, version });
  const batons = entries.flatMap((entry) => {
    const baton = conform(batonSchema, entry);
    return "value" in baton ? [asOf(baton.value, ports.now())] : [];
  });
  return batons.length === entries.length ? { batons } : { batons, damaged: bytes };
}

/** Call with the ledger's lock held. A damaged file is kept beside the new one. */
export async function writeLedger(ports: LedgerPorts, { batons, damaged }: Ledger): Promise<void> {
  const path = ledgerPath(ports);
  const options = { within: ports.environment.stateFolder, private: true };
  if (damaged) await ports.files.write(`${path}.damaged-${ports.now().getTime()}`, damaged, options);
  const file = { format_version: BATON_FORMAT_VERSION, batons: worthKeeping(batons, ports.now()) };
  await ports.files.write(path, `${JSON.stringify(file, undefined, 2)}\n`, options);
}
