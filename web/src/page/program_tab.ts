// The tab "Your program": the editor, and the last check.

import type { Texts } from "../protocol";
import type { Desk } from "./desk";
import { announce, byId, download } from "./dom";
import { Editor } from "./editor";
import { Panel } from "./panel";
import { extensionFor } from "./uploads";
import { VersionList, countLines } from "./version_list";
import type { Program, Result } from "./work/workspace";

export class ProgramTab {
  #desk?: Desk;
  /** The program that the editor holds. */
  #inEditor?: Program | null;
  readonly #panel = new Panel("result");
  readonly #editor = new Editor(byId("editor"), (name, text) => this.#edit(name, text));
  readonly #versions = new VersionList<Program | null>("program-versions", "program");
  readonly #name = byId<HTMLInputElement>("name");
  readonly #files = byId<HTMLSelectElement>("files");

  constructor() {
    byId("type").addEventListener("click", () => this.type(""));
    byId("check").addEventListener("click", () => this.check());
    byId("download").addEventListener("click", () => this.#download());
    byId("remove").addEventListener("click", () => this.#desk?.workspace.removeProgram());
    this.#files.addEventListener("change", () => this.#editor.show(this.#files.value));
    this.#name.addEventListener("change", () => this.#rename(this.#name.value));
  }

  show(desk: Desk): void {
    this.#desk = desk;
    this.#inEditor = undefined;
    this.refresh();
  }

  /** Brings the tab up to date with the workspace, whoever changed that. */
  refresh(): void {
    const desk = this.#desk;
    if (!desk) return;
    const draft = desk.workspace.program;
    if (draft.value !== this.#inEditor) this.#open(desk, draft.value);
    this.#versions.show(draft, (program) => describe(desk.workspace.filesOf(program)));
    this.#showResult(desk);
  }

  /** Starts a program with this code. Gives `false` if there is a program already. */
  type(code: string): boolean {
    if (!this.#desk || this.#inEditor) return false;
    const { workspace, usualFile } = this.#desk;
    workspace.program.change({ edits: { [withGuessedExtension(usualFile, code)]: code }, naming: "guessed" });
    this.#editor.focus();
    return true;
  }

  async check(): Promise<void> {
    const desk = this.#desk;
    const program = this.#inEditor;
    if (!desk || !program) return;
    announce("Checking.");
    const reply = await this.#panel.waitFor(
      (waiter) => desk.ask({ command: "check", edits: program.edits }, desk.foldersOf(program), waiter),
      () => this.check(),
    );
    if (!reply) return;
    void desk.workspace.setResult({ reply, program, edition: desk.assignment.edition });
    this.#showResult(desk);
    this.#mark(desk);
    this.#panel.announce();
    byId("results").scrollIntoView({ block: "nearest" });
  }

  #open(desk: Desk, program: Program | null): void {
    const { workspace } = desk;
    const files = workspace.filesOf(program);
    this.#inEditor = program;
    this.#panel.cancel();
    this.#editor.open(files);
    byId("program-tab").classList.toggle("empty", !program);
    byId("editor").hidden = !files.length;
    byId("files-lost").hidden = !workspace.lacksFiles(program);
    this.#files.replaceChildren(...files.map(([name]) => new Option(name)));
    this.#files.value = this.#editor.current;
    this.#files.hidden = files.length < 2;
    this.#name.hidden = files.length !== 1;
    this.#name.readOnly = !program?.naming;
    this.#name.value = this.#editor.current;
    this.#mark(desk);
  }

  #showResult({ workspace, assignment }: Desk): void {
    const { result } = workspace;
    const program = workspace.program.value;
    if (!result || !program || program.givenId !== result.program.givenId) this.#panel.show();
    else if (!result.edition) this.#panel.show(result.reply, "The site has changed since this check. Check again.");
    else if (result.edition !== assignment.edition) this.#panel.show(undefined, "The assignment has changed. Check again.");
    else this.#panel.show(result.reply, isOf(result, program) ? "" : "Changed since this check.");
  }

  /** Marks the lines that the result speaks of, if it still holds. */
  #mark({ workspace, assignment }: Desk): void {
    const { result } = workspace;
    if (result?.edition !== assignment.edition || !isOf(result, workspace.program.value)) return;
    this.#editor.mark(result.reply.marks ?? []);
    this.#files.value = this.#editor.current;
  }

  /** For a change that the editor has already. */
  #save(program: Program): void {
    this.#inEditor = program;
    this.#desk?.workspace.program.change(program);
  }

  #edit(name: string, text: string): void {
    const program = this.#inEditor;
    if (!program) return;
    const edits = { ...program.edits, [name]: text };
    const original = this.#desk?.workspace.givenOf(program).files.find(([path]) => path === name);
    if (original?.[1] === text) delete edits[name];
    this.#save({ ...program, edits });
    if (program.naming !== "guessed") return;
    const guessed = withGuessedExtension(name, text);
    // The editor cannot be changed while it reports a change.
    if (guessed !== name) queueMicrotask(() => this.#setName(guessed, "guessed"));
  }

  #rename(wanted: string): void {
    const name = wanted.trim().replace(/[^\p{L}\d._ +-]|^\./gu, "_").replace(/\.+$/, "");
    if (name.includes(".")) return this.#setName(name, "chosen");
    // The extension tells the language, so a name without one gets one.
    const { current } = this.#editor;
    const extension = /\.\w+$/.exec(current)?.[0] ?? ".py";
    const code = this.#inEditor?.edits[current] ?? "";
    this.#setName(withGuessedExtension((name || "main") + extension, code), "guessed");
  }

  #setName(name: string, naming: Program["naming"]): void {
    if (!this.#inEditor?.naming) return;
    const text = this.#inEditor.edits[this.#editor.current] ?? "";
    this.#editor.rename(name);
    this.#name.value = name;
    this.#save({ edits: { [name]: text }, naming });
  }

  async #download(): Promise<void> {
    const desk = this.#desk;
    const program = this.#inEditor;
    if (!desk || !program) return;
    const [typed] = Object.entries(program.edits);
    // Typed code is one file as it stands, so it can be saved even when the judge cannot be fetched.
    if (program.naming && typed) return download(...typed);
    try {
      const reply = await desk.ask({ command: "pack", edits: program.edits }, desk.foldersOf(program), {});
      if (!reply.name || !reply.download) throw new Error("The files could not be packed.");
      download(reply.name, reply.download);
    } catch (error) {
      if (desk === this.#desk) this.#panel.fail(error, () => this.#download());
    }
  }
}

/** Whether the result is of this very program. */
function isOf({ program: checked }: Result, program: Program | null): boolean {
  if (!program || program.givenId !== checked.givenId) return false;
  const names = Object.keys({ ...program.edits, ...checked.edits });
  return names.every((name) => program.edits[name] === checked.edits[name]);
}

function withGuessedExtension(name: string, code: string): string {
  const extension = extensionFor(code);
  return extension ? name.replace(/\w+$/, extension) : name;
}

function describe(files: Texts): string {
  const named = files.slice(0, 3).map(([path, text]) => `${path.split("/").at(-1)} (${countLines(text)})`);
  return files.length > named.length ? `${named.join(", ")} and more` : named.join(", ");
}
