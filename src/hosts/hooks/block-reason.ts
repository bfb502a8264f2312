import { GATE_REMINDER } from "../../sessions/words/typed-text";
import type { CheckedFile } from "../../features/gate/check";
import { describeFinding } from "../../features/gate/wording";
import { MOST_BLOCKS } from "../../features/hooks/review-turn";
import { type Budget, fill, plainPiece, shown } from "../../platform/fill";

const LONGEST_FINDING = 500;

/** Why the agent may not stop yet, with as many findings as fit. */
export function blockReason(files: readonly CheckedFile[], blocks: number, budget: Budget): string {
  const lists = files.map(({ path, findings }) => ({
    path,
    pieces: findings.map((finding) =>
      plainPiece(`- line ${finding.line}, ${finding.code}: ${describeFinding(finding)}`),
    ),
  }));
  const pieces = lists.flatMap((list) => list.pieces);
  return fill([{ pieces, limit: LONGEST_FINDING }], budget, (filled) =>
    [
      `${GATE_REMINDER} (reminder ${blocks} of ${MOST_BLOCKS}).`,
      ...lists.flatMap((list) =>
        list.pieces.some((piece) => filled.has(piece)) ? [list.path, ...shown(filled, list.pieces)] : [],
      ),
      ...(filled.size < pieces.length ? [`- and ${pieces.length - filled.size} more, which the check lists`] : []),
      "Mend the handoff, never the LOG, and check it again (handoff_check, or `handoff check FILE`). If you need the user for that, or they wanted only a draft, say so and stop.",
    ].join("\n"),
  );
}
