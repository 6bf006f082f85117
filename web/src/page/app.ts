// The page: which assignment and which tab are shown, and where dropped files go.

import type { Bytes, Reply, Uploads } from "../protocol";
import { type Site, bundle, site } from "../site";
import { keep, kept } from "../storage";
import { byId, setOptions } from "./dom";
import { Judge } from "./judge";
import { Panel } from "./panel";
import { type AskAbout, Program, type Work } from "./program";
import { type Named, chosen, dropped, read } from "./uploads";

interface Assignment {
  name: string;
  title: string;
  bytes: () => Promise<Bytes>;
}

/** A bundle that was dropped on the page. */
interface Dropped {
  name: string;
  title: string;
  zip: Bytes;
}

const TABS = ["program", "pasted", "expected"];
const NO_WORK: Uploads = new Map();

class App {
  readonly #judge = new Judge();
  readonly #compared = new Panel("compared");
  readonly #expected = new Panel("shown");
  readonly #choice = byId<HTMLSelectElement>("assignment");
  readonly #console = byId<HTMLTextAreaElement>("console");
  readonly #assignments = new Map<string, Assignment>();
  readonly #program: Program;
  #current!: Assignment;
  #chosen: Promise<unknown> = Promise.resolve();

  constructor(readonly listed: Site) {
    this.#program = new Program(this.#ask, (work) => this.#keep("work", work));
    for (const { name, title, file } of listed.assignments) {
      let known: Bytes | undefined;
      this.#assignments.set(name, { name, title, bytes: async () => (known ??= await bundle(file)) });
    }
    const languages = [listed.runtimes.python && "Python", listed.runtimes.c && "C", listed.runtimes.c && "C++"].filter((it) => it !== undefined);
    if (languages.length) byId("languages").textContent = `${new Intl.ListFormat("en-GB").format(languages)} can run here.`;
  }

  async start(): Promise<void> {
    const [own, last] = await Promise.all([kept<Dropped>(`${home()} bundle`), kept<string>(`${home()} assignment`)]);
    // The site's own copy is the newer one.
    if (own && !this.#assignments.has(own.name)) this.#add(own);
    await this.#choose(new URLSearchParams(location.search).get("a") ?? last ?? "");
    this.#listen();
    // A file may have been chosen while the page was starting.
    if (byId<HTMLInputElement>("file").files?.length) byId("file").dispatchEvent(new Event("change"));
  }

  #listen(): void {
    this.#choice.addEventListener("change", () => this.#choose(this.#choice.value));
    for (const input of document.querySelectorAll<HTMLInputElement>("input[type=file]")) {
      input.addEventListener("change", () => this.#take(Promise.resolve(chosen(input.files))).then(() => (input.value = "")));
    }
    for (const button of document.querySelectorAll<HTMLElement>("[data-opens]")) {
      button.addEventListener("click", () => byId(button.dataset.opens ?? "").click());
    }
    byId("type").addEventListener("click", () => this.#program.type(""));
    byId("compare").addEventListener("click", () => this.#compare());
    byId("sample").addEventListener("change", () => this.#showExpected());
    this.#console.addEventListener("input", () => {
      this.#compared.markOutdated();
      this.#keep("console", this.#console.value);
    });
    this.#console.addEventListener("paste", () => setTimeout(() => this.#compare()));
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void (tab() === "pasted" ? this.#compare() : this.#program.check());
    });
    addEventListener("paste", (event) => {
      const [files, code] = [chosen(event.clipboardData?.files ?? null), event.clipboardData?.getData("text/plain")];
      if (tab() !== "program") return;
      if (files.length) void this.#take(Promise.resolve(files));
      else if (code && this.#program.type(code)) setTimeout(() => this.#program.check());
      else return;
      event.preventDefault();
    });
    // In the capturing phase, or the editor would take a dropped file for text to insert.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dragging", event.type === "dragover");
      if (event.type === "drop") void this.#take(dropped(event.dataTransfer));
    };
    for (const kind of ["dragover", "dragleave", "drop"] as const) addEventListener(kind, onDrag, true);
  }

  readonly #ask: AskAbout = async (request, work, progress, signal) => {
    const question = { request, work, assignment: await this.#current.bytes(), runtimes: this.listed.runtimes };
    return this.#judge.ask(question, progress, signal);
  };

  async #keep(what: string, value: unknown): Promise<void> {
    byId("not-kept").hidden = await keep(`${home()} ${what} of ${this.#current.name}`, value);
  }

  #add({ name, title, zip }: Dropped): void {
    this.#assignments.set(name, { name, title, bytes: async () => zip });
  }

  #choose(wanted: string): Promise<unknown> {
    const all = [...this.#assignments.values()];
    const { name, title } = (this.#current = this.#assignments.get(wanted) ?? all[0] ?? this.#current);
    this.#choice.replaceChildren(...all.map((it) => new Option(it.title, it.name, false, it.name === name)));
    this.#choice.hidden = all.length < 2;
    byId("title").classList.toggle("unseen", all.length > 1);
    byId("title").textContent = document.title = title;
    if (all.length > 1) history.replaceState(null, "", `?a=${encodeURIComponent(name)}${location.hash}`);
    void keep(`${home()} assignment`, name);
    this.#compared.show();
    this.#program.show();
    setOptions(byId("sample"), []);
    void this.#showExpected().then((reply) => {
      if (!reply) return;
      for (const id of ["sample", "case"]) setOptions(byId(id), reply.cases ?? []);
      this.#program.usualFile = reply.usualFile ?? `${name}.py`;
    });
    const work = kept<Work>(`${home()} work of ${name}`).then((it) => this.#program.show(it));
    const text = kept<string>(`${home()} console of ${name}`).then((it) => (this.#console.value = it ?? ""));
    return (this.#chosen = Promise.all([work, text]));
  }

  #showExpected(): Promise<Reply | undefined> {
    const name = byId<HTMLSelectElement>("sample").value || undefined;
    return this.#expected.fill((progress, signal) => this.#ask({ command: "show", case: name }, NO_WORK, progress, signal));
  }

  async #compare(): Promise<void> {
    const [text, name] = [this.#console.value, byId<HTMLSelectElement>("case").value || undefined];
    if (!text.trim()) return this.#console.focus();
    await this.#compared.fill((progress, signal) => this.#ask({ command: "compare", text, case: name }, NO_WORK, progress, signal));
    byId("compared").parentElement?.scrollIntoView({ block: "nearest" });
  }

  async #take(files: Promise<Named>): Promise<void> {
    await this.#chosen;
    if (tab() !== "program") location.hash = "program";
    let uploads = NO_WORK;
    const opened = await this.#program.panel.fill(async (progress, signal) => {
      uploads = await read(await files);
      return this.#ask({ command: "open" }, uploads, progress, signal);
    });
    const [zip] = uploads.values();
    if (opened?.isBundle && zip) await this.#takeBundle(zip);
    else if (opened && !opened.failed) await this.#program.take(uploads, opened);
  }

  async #takeBundle(zip: Bytes): Promise<void> {
    const question = { request: { command: "show" } as const, work: NO_WORK, assignment: zip, runtimes: this.listed.runtimes };
    const { name, title } = (await this.#program.panel.fill((progress, signal) => this.#judge.ask(question, progress, signal))) ?? {};
    if (!name || !title) return;
    this.#add({ name, title, zip });
    await keep(`${home()} bundle`, { name, title, zip } satisfies Dropped);
    await this.#choose(name);
    location.hash = "expected";
  }
}

/** Several sites may share one host, and so one store. */
function home(): string {
  return new URL(".", location.href).pathname;
}

function tab(): string {
  return TABS.find((name) => `#${name}` === location.hash) ?? "program";
}

function showTab(): void {
  for (const name of TABS) {
    byId(`${name}-tab`).hidden = name !== tab();
    document.querySelector(`nav [href="#${name}"]`)?.setAttribute("aria-current", String(name === tab()));
  }
}

async function main(): Promise<void> {
  addEventListener("hashchange", showTab);
  showTab();
  try {
    if (location.protocol === "file:") throw new Error("A browser runs this page only from a web server, not from a folder.");
    await new App(await site()).start();
    document.body.ariaBusy = "false";
  } catch (error) {
    Object.assign(byId("broken"), { hidden: false, textContent: error instanceof Error ? error.message : String(error) });
  }
}

void main();
