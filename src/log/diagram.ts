/** Searching for each in turn takes half the time of one pattern for all. */
const SIGNS_OF_DRAWING = ["```", "~~~", "+-", "+=", "-->"];
const DIAGRAM_FENCE = /^(?:`{3,9}|~{3,9}) ?(?:mermaid|plantuml|puml|dot|graphviz|d2|ascii)\b/i;
const FENCE = /^(?:`{3,9}|~{3,9}) ?(\w*)/;
/** Corners, joints and upright lines. A level line alone is only a rule. */
const BOX_DRAWING = /[\u2502\u2503\u250c-\u254b\u2551-\u2570]/;
const ASCII_BORDER = /\+[-=]{2,200}\+/;
const ARROW = / (?:-{1,9}>|<-{1,9}|={2,9}>|[→←]) |^[|v^↓↑▼▲][ |v^↓↑▼▲]{0,200}$/;
const BOXES_IN_A_ROW = /\] ?-{2,9}> ?\[/;

/** Whether an agent's message holds a diagram: Mermaid or its like, box drawing, or ASCII boxes and arrows. */
export function hasDiagram(text: string): boolean {
  if (!SIGNS_OF_DRAWING.some((sign) => text.includes(sign)) && !BOX_DRAWING.test(text)) return false;
  let drawn = 0;
  let fenceLanguage: string | undefined;
  for (const line of text.split("\n").map((written) => written.trim())) {
    const fence = FENCE.exec(line);
    if (fence && DIAGRAM_FENCE.test(line)) return true;
    if (fence) fenceLanguage = fenceLanguage === undefined ? fence[1] : undefined;
    // Arrows are common in prose and in code, so they count only in a fence of plain text.
    const isPlain = fenceLanguage === "" || fenceLanguage === "text";
    if (BOXES_IN_A_ROW.test(line)) return true;
    if (BOX_DRAWING.test(line) || ASCII_BORDER.test(line) || (isPlain && ARROW.test(line))) drawn++;
  }
  return drawn >= 2;
}
