import { expect, test } from "vitest";
import { openHandoff } from "../../../support/editor-page";
import { DRAFT } from "../../../support/shop-handoff";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();

async function openSteps() {
  const page = await openHandoff(editor);
  await page.showView("Next Steps");
  const step = (number) => page.frame.getByRole("group", { name: `Step ${number}` });
  const headings = async () => (await page.text()).match(/^### .*/gm);
  return { ...page, step, headings, field: (number, name) => step(number).getByRole("textbox", { name }) };
}

test("missing fields are marked, and filling them in touches nothing else", async () => {
  const { frame, field, keyboard, press, text, coverage } = await openSteps();
  const marked = () => frame.locator('[aria-invalid="true"]').evaluateAll((inputs) => inputs.map(({ name }) => name));
  expect(await marked()).toEqual(["doneWhen", "openDecision"]);

  await field(1, "Done when").click();
  await keyboard.type("An old code fails\nand a new one works");
  await press("Tab", "Tab", "Tab");
  await keyboard.type("None");
  await expect
    .poll(text)
    .toBe(
      DRAFT.replace("{{how to tell that it is done}}", "An old code fails\n  and a new one works").replace(
        "src/cart.ts\n",
        "src/cart.ts\n- **Open decision:** None\n",
      ),
    );
  expect([await marked(), await coverage()]).toEqual([[], "1 of 5 referenced"]);
});

test("a step is added, named, moved and removed", async () => {
  const page = await openSteps();
  await page.button("Add Step").click();
  await page.keyboard.type("Ship it");
  await expect.poll(page.headings).toContain("### 3. Ship it");

  const added = await page.text();
  // The document is undone before the page hears of it.
  const undo = async () => {
    await page.expectOneUndoStep(added);
    await expect.poll(() => page.field(1, "Title").inputValue()).toBe("Validate expiry");
    await expect.poll(() => page.field(3, "Title").inputValue()).toBe("Ship it");
  };
  await page.press("Alt+ArrowUp");
  await expect
    .poll(page.headings)
    .toEqual(["### 1. Validate expiry", "### 2. Ship it", "### 3. Update the changelog (trivial)"]);
  await undo();
  await page.step(1).getByRole("button", { name: "Move Down" }).click();
  await expect.poll(page.headings).toContain("### 2. Validate expiry");
  await undo();

  await page.step(1).getByRole("button", { name: "Remove Step" }).click();
  await expect.poll(page.headings).toEqual(["### 1. Update the changelog (trivial)", "### 2. Ship it"]);
  await page.expectOneUndoStep(added);
});

test("a trivial step needs no fields, and undoing that does not toggle it again", async () => {
  const page = await openSteps();
  const trivial = page.step(1).getByRole("checkbox", { name: "Trivial" });
  await trivial.click();
  await expect.poll(page.headings).toContain("### 1. Validate expiry (trivial)");
  expect(await page.coverage()).toBe("1 of 5 referenced");
  await page.expectOneUndoStep(DRAFT);
  await expect.poll(() => trivial.getAttribute("aria-checked")).toBe("false");
  expect(await page.text()).toBe(DRAFT);
});

test("typing stays with its step when an agent adds one above it", async () => {
  const { scratch, field, keyboard, text } = await openSteps();
  await field(1, "Done when").click();
  scratch.write({ ".claude/HANDOFF.md": DRAFT.replace("### 1.", "### 1. Read the spec (trivial)\n\n### 2.") });
  await field(3, "Title").waitFor();
  await keyboard.type("It fails");
  await expect.poll(text).toMatch(/### 2\. Validate expiry\n.*\n- \*\*Done when:\*\* It fails\n/);
});

test("the page renders nothing while it is idle", async () => {
  const { frame } = await openSteps();
  // React posts a message to itself for each render that it schedules.
  const scheduledInTenFrames = () =>
    frame.evaluate(async () => {
      const { postMessage } = MessagePort.prototype;
      let count = 0;
      MessagePort.prototype.postMessage = function (...args) {
        count++;
        postMessage.apply(this, args);
      };
      for (let frames = 0; frames < 10; frames++) await new Promise(requestAnimationFrame);
      MessagePort.prototype.postMessage = postMessage;
      return count;
    });
  await expect.poll(scheduledInTenFrames, { timeout: 15_000 }).toBe(0);
});

test("half-typed Markdown never breaks a field", async () => {
  const page = await openSteps();
  const typed = [
    ["Action", "Run it with\n--dry-run"],
    ["Done when", "a\n---\nb"],
    ["Problem", "| a | b |\n|---|---|\n| 1 | `2 |"],
    ["Title", "[x] Fix (trivial): typo"],
  ];
  for (const [name, keys] of typed) {
    await page.field(1, name).click();
    await page.press("ControlOrMeta+a", "Delete");
    await page.keyboard.type(keys);
  }
  await page.field(2, "Title").click();
  for (const [name, keys] of typed) expect(await page.field(1, name).inputValue()).toBe(keys);
  await expect
    .poll(page.headings)
    .toEqual(["### 1. \\[x] Fix (trivial\\): typo", "### 2. Update the changelog (trivial)"]);
  expect((await page.text()).match(/\*\*Action/g)).toHaveLength(1);
});

test("a double click removes one step", async () => {
  const page = await openHandoff(editor, { text: DRAFT.replace(/### 1[^#]*/, "### 1. Tag it (trivial)\n\n") });
  await page.showView("Next Steps");
  await page.button("Remove Step").first().dblclick();
  await expect
    .poll(async () => (await page.text()).match(/^### .*/gm))
    .toEqual(["### 1. Update the changelog (trivial)"]);
});
