import type { Task } from "../session";
import type { TaskChange } from "./recording";

/** The tasks of a session as its calls change them. Each method returns the tasks that changed, in their new state. */
export class TaskBoard {
  readonly #tasks: Map<string, Task>;

  constructor(tasks: readonly Task[] = []) {
    this.#tasks = new Map(tasks.map((task) => [task.id, task]));
  }

  get tasks(): Task[] {
    return [...this.#tasks.values()];
  }

  change(changes: readonly TaskChange[]): Task[] {
    return changes.flatMap(({ id, subject, status, description }) => {
      const before = this.#tasks.get(id);
      const task = {
        id,
        subject: subject ?? before?.subject ?? `#${id}`,
        status: status ?? before?.status ?? "pending",
      };
      const isDescribed = Boolean(description) && description !== before?.description;
      if (before?.subject === task.subject && before.status === task.status && !isDescribed) return [];
      const described = isDescribed ? { ...task, description } : task;
      this.#tasks.set(id, { ...before, ...described });
      return [described];
    });
  }

  /** A finished task that leaves the list stays finished; any other is deleted. */
  replace(list: readonly Task[]): Task[] {
    const ids = new Set(list.map(({ id }) => id));
    const subjects = new Set(list.map(({ subject }) => subject));
    const dropped: TaskChange[] = [];
    for (const { id, subject, status } of this.tasks) {
      if (ids.has(id)) continue;
      // Where ids are positions, a task that is still listed has only moved up.
      if (subjects.has(subject)) this.#tasks.delete(id);
      else if (status !== "completed") dropped.push({ id, status: "deleted" });
    }
    // Where ids are positions, another task may take one over, and must not inherit the description.
    for (const { id, subject } of list) {
      const before = this.#tasks.get(id);
      if (before?.description && before.subject !== subject) this.#tasks.set(id, { ...before, description: undefined });
    }
    return this.change([...list, ...dropped]);
  }
}
