import { afterEach, expect, test, vi } from "vitest";
import { FoldedTask } from "../../../src/hosts/extension/workspace/folded-task";

afterEach(() => vi.useRealTimers());

/** A task whose runs end only when the test says so. */
function heldTask() {
  const runs = [];
  const errors = [];
  const task = new FoldedTask(
    () => new Promise((resolve, reject) => runs.push({ resolve, reject })),
    (error) => errors.push(error),
  );
  return { task, runs, errors };
}

test("any number of requests during a run fold into one rerun, which they all wait for", async () => {
  const { task, runs } = heldTask();
  const first = task.run();
  const settled = vi.fn();
  const later = Promise.all([task.run(), task.run(), task.run()]).then(settled);
  expect(runs).toHaveLength(1);

  runs[0].resolve();
  await first;
  await vi.waitFor(() => expect(runs).toHaveLength(2));
  expect(settled).not.toHaveBeenCalled();

  runs[1].resolve();
  await later;
  expect(runs).toHaveLength(2);
});

test("a failed run is reported and does not stop the next", async () => {
  const { task, runs, errors } = heldTask();
  const failing = task.run();
  runs[0].reject("broken");
  await failing;
  void task.run();
  expect({ errors, runs: runs.length }).toEqual({ errors: ["broken"], runs: 2 });
});

test("a steady stream of requests does not put a scheduled run off", () => {
  vi.useFakeTimers();
  const { task, runs } = heldTask();
  for (let elapsed = 0; elapsed < 100; elapsed += 10) {
    task.schedule(100);
    vi.advanceTimersByTime(10);
  }
  expect(runs).toHaveLength(1);
});

test("no timer is left when the task is idle or disposed", async () => {
  vi.useFakeTimers();
  const { task, runs } = heldTask();
  task.schedule(100);
  const settled = task.settled();
  runs[0].resolve();
  await settled;
  expect(vi.getTimerCount()).toBe(0);

  task.schedule(100);
  task.dispose();
  expect(vi.getTimerCount()).toBe(0);
});
