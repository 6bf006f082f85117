// Moves what release 14f954f stored into today's layout. An old record is deleted only when all of
// it has been stored anew, and moving it twice does no harm.

import type { Bytes, Edits, Reply, Texts, Uploads } from "../../protocol";
import { forget, kept, update } from "../../storage";
import { home } from "../address";
import { contentId } from "./ids";
import type { Program, Workspace } from "./workspace";

interface OldWork {
  uploads: Uploads;
  files: Texts;
  edits: Edits;
  naming?: "guessed" | "chosen";
  reply?: Reply;
}

interface OldBundle {
  name: string;
  title: string;
  zip: Bytes;
}

function idOf(contents: unknown): string {
  return contentId(new TextEncoder().encode(JSON.stringify(contents)));
}

export async function migrateWork(workspace: Workspace): Promise<void> {
  await Promise.all([migrateProgram(workspace), migrateConsole(workspace)]);
}

async function migrateProgram(workspace: Workspace): Promise<void> {
  const key = `${home()} work of ${workspace.name}`;
  const old = await kept<OldWork>(key);
  if (!old) return;
  const id = idOf([old.files, old.edits]);
  // Typed code was stored as an edit to an empty upload.
  const program: Program = old.naming
    ? { edits: { ...Object.fromEntries(old.files), ...old.edits }, naming: old.naming }
    : { edits: old.edits, givenId: id };
  if (program.givenId) await workspace.given.add(id, { uploads: old.uploads, added: new Map(), files: old.files });
  if (old.reply && !workspace.result) await workspace.setResult({ reply: old.reply, program });
  workspace.program.adopt(id, program);
  await workspace.program.sync();
  if (workspace.program.isStored && !workspace.given.isRefused(id)) await forget(key);
}

async function migrateConsole(workspace: Workspace): Promise<void> {
  const key = `${home()} console of ${workspace.name}`;
  const text = await kept<string>(key);
  if (!text) return;
  workspace.console.adopt(idOf(text), text);
  await workspace.console.sync();
  if (workspace.console.isStored) await forget(key);
}

/** There was room for one dropped bundle. Gives it, so that it opens even if it cannot be moved. */
export async function migrateBundle(newKeyOf: (name: string) => string): Promise<OldBundle | undefined> {
  const key = `${home()} bundle`;
  const bundle = await kept<OldBundle>(key);
  if (!bundle || (await kept(newKeyOf(bundle.name)))) return bundle;
  await update((store) => {
    store.put(bundle, newKeyOf(bundle.name));
    store.delete(key);
  });
  return bundle;
}
