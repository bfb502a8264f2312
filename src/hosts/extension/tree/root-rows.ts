import { basename, dirname } from "node:path";
import { batonsRow } from "./baton-rows";
import type { TreeData } from "./data";
import { handoffRows } from "./handoff-rows";
import { icon, type Row } from "./row";
import { rulesRow } from "./rule-rows";
import { sessionsRow } from "./session-rows";

/** With more projects than this, only the likeliest starts unfolded, and the sessions stay in sight above them. */
const FEW_PROJECTS = 3;

export function rootRows(data: TreeData): Row[] {
  const roots = data.projects.filter(
    (root) => data.handoffs.some(({ projectRoot }) => projectRoot === root) || batonsRow(data, root).length > 0,
  );
  const isFew = roots.length <= FEW_PROJECTS;
  const projects = roots.map((root, rank) => ({ ...projectRow(data, root, roots), unfolded: isFew || rank === 0 }));
  return isFew ? [...projects, ...sessionsRow(data)] : [...sessionsRow(data), ...projects];
}

function projectRow(data: TreeData, root: string, roots: readonly string[]): Row {
  const label = basename(root) || root;
  const handoffs = data.handoffs.filter(({ projectRoot }) => projectRoot === root);
  return {
    id: `project ${root}`,
    kind: "project",
    projectRoot: root,
    label,
    description: roots.some((other) => other !== root && basename(other) === label) ? dirname(root) : undefined,
    tooltip: [root],
    icon: icon("repo"),
    children: () => [...handoffRows(data, handoffs), rulesRow(data, root), ...batonsRow(data, root)],
  };
}
