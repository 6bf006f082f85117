// One edition of an assignment, with the student's work on it. Each tab of the page shows a desk.

import type { Bytes, Folders, Progress, Reply, Request } from "../protocol";
import type { Runtimes } from "../site";
import type { Assignment } from "./assignments";
import type { Judge } from "./judge";
import type { Program, Workspace } from "./work/workspace";

/** Whoever waits for an answer: they hear of its progress, and may cancel it. */
export interface Waiter {
  progress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export class Desk {
  /** What a new file is called. It is known once the judge has read the assignment. */
  usualFile = "main.py";

  constructor(
    readonly assignment: Assignment,
    readonly workspace: Workspace,
    readonly judge: Judge,
    readonly runtimes: Runtimes,
  ) {}

  async ask(request: Request, folders: Folders, waiter: Waiter): Promise<Reply> {
    return this.askAbout(await this.assignment.bytes(), request, folders, waiter);
  }

  /** For another assignment than the desk's own. */
  askAbout(assignment: Bytes, request: Request, folders: Folders, { progress = () => {}, signal }: Waiter): Promise<Reply> {
    return this.judge.ask({ request, folders, assignment, runtimes: this.runtimes }, progress, signal);
  }

  foldersOf(program: Program | null): Folders {
    const { uploads, added } = this.workspace.givenOf(program);
    return { work: uploads, added };
  }
}
