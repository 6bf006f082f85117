// Puts dropped files where they belong. The judge says what they are.

import type { Dropped, Reply, Uploads } from "../protocol";
import type { Assignments } from "./assignments";
import type { Desk, Waiter } from "./desk";
import type { Program, Workspace } from "./work/workspace";

export type Taken =
  | { kind: "refused"; reply: Reply }
  | { kind: "assignment"; name: string }
  | { kind: "console" }
  | { kind: "program"; note?: string };

export interface Drop {
  desk: Desk;
  uploads: Uploads;
  /** Whether the files were dropped on the tab for pasted output. */
  expectsConsole: boolean;
}

export async function takeDrop(drop: Drop, assignments: Assignments, waiter: Waiter): Promise<Taken> {
  const { desk, uploads, expectsConsole } = drop;
  const { workspace } = desk;
  const program = workspace.program.value;
  const folders = { ...desk.foldersOf(program), dropped: uploads };
  const reply = await desk.ask({ command: "open", edits: program?.edits ?? {}, expectsConsole }, folders, waiter);
  const { dropped } = reply;
  switch (dropped?.kind) {
    case undefined:
      return { kind: "refused", reply };
    case "bundles":
      return takeBundles(drop, assignments, waiter);
    case "console":
      workspace.replaceConsole(dropped.text);
      return { kind: "console" };
    case "program": {
      const givenId = await workspace.addGiven({ uploads, added: new Map(), files: dropped.files });
      workspace.replaceProgram({ givenId, edits: {} });
      return { kind: "program" };
    }
    case "parts":
      // Where the parts belong has to be worked out again if the program was replaced meanwhile.
      return (await takeParts(workspace, program, uploads, dropped)) ?? takeDrop(drop, assignments, waiter);
  }
}

async function takeBundles({ desk, uploads }: Drop, assignments: Assignments, waiter: Waiter): Promise<Taken> {
  let name = desk.assignment.name;
  for (const zip of uploads.values()) {
    const reply = await desk.askAbout(zip, { command: "show" }, {}, waiter);
    if (!reply.name || !reply.title) return { kind: "refused", reply };
    name = reply.name;
    await assignments.add(name, reply.title, zip);
  }
  return { kind: "assignment", name };
}

/** Gives nothing, and changes nothing, if `target` has given way to another program. */
async function takeParts(
  workspace: Workspace,
  target: Program | null,
  uploads: Uploads,
  { files, paths }: Extract<Dropped, { kind: "parts" }>,
): Promise<Taken | undefined> {
  const given = workspace.givenOf(target);
  const added = new Map(given.added);
  for (const [name, bytes] of uploads) {
    const path = paths[name];
    if (path) added.set(path, bytes);
  }
  const givenId = await workspace.addGiven({ uploads: given.uploads, added, files: [...new Map([...given.files, ...files])] });

  const current = workspace.program.value;
  if (!current || current.givenId !== target?.givenId) {
    workspace.given.remove(givenId);
    return undefined;
  }
  const replaced = Object.values(paths);
  const edits = Object.fromEntries(Object.entries(current.edits).filter(([path]) => !replaced.includes(path)));
  workspace.replaceProgram({ givenId, edits });
  const hasOtherFiles = workspace.filesOf(workspace.program.value).length > files.length;
  const names = new Intl.ListFormat("en-GB").format(replaced.map((path) => path.split("/").at(-1) ?? path));
  return { kind: "program", note: hasOtherFiles ? `Your program now has the new ${names}. Its other files are unchanged.` : undefined };
}
