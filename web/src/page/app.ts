// The page: it shows the assignment and the tab that its address names, and passes on what the student gives.

import { type Site, site } from "../site";
import { keepIfThereIsRoom, kept } from "../storage";
import { TABS, addressOf, assignmentInAddress, goToTab, home, tabInAddress } from "./address";
import { type Assignment, Assignments } from "./assignments";
import { Desk } from "./desk";
import { announce, button, byId, messageOf } from "./dom";
import { type Taken, takeDrop } from "./drops";
import { ExpectedTab } from "./expected_tab";
import { Judge } from "./judge";
import { Panel } from "./panel";
import { PastedTab } from "./pasted_tab";
import { ProgramTab } from "./program_tab";
import { type Named, chosen, listenForFiles, read } from "./uploads";
import { migrateWork } from "./work/first_layout";
import { Workspace } from "./work/workspace";

const LAST_ASSIGNMENT = `${home()} assignment`;

class App {
  readonly #judge = new Judge();
  readonly #assignments: Assignments;
  /** By the assignment's name. They stay open, since a browser that keeps nothing has no other copy. */
  readonly #workspaces = new Map<string, Workspace>();
  readonly #choice = byId<HTMLSelectElement>("assignment");
  readonly #dropPanel = new Panel("dropped");
  readonly #program = new ProgramTab();
  readonly #pasted = new PastedTab();
  readonly #expected = new ExpectedTab((cases) => this.#pasted.setCases(cases));
  #desk?: Desk;
  /** Each waits for the one before it, so that the last to be asked for is the last to take effect. */
  #lastSwitch: Promise<unknown> = Promise.resolve();
  #lastDrop: Promise<unknown> = Promise.resolve();

  constructor(readonly listed: Site) {
    this.#assignments = new Assignments(listed);
    const languages = [...(listed.runtimes.python ? ["Python"] : []), ...(listed.runtimes.c ? ["C", "C++"] : [])];
    if (languages.length) byId("languages").textContent = `${new Intl.ListFormat("en-GB").format(languages)} can run here.`;
  }

  async start(): Promise<void> {
    this.#listen();
    const shown = this.#followAddress();
    listenForFiles((files) => this.#take(files));
    await shown;
  }

  #listen(): void {
    addEventListener("popstate", () => this.#followAddress());
    addEventListener("hashchange", () => this.#expected.retryIfFailed());
    addEventListener("online", () => this.#expected.retryIfFailed());
    this.#choice.addEventListener("change", () => this.#goTo(this.#choice.value));
    byId("other-copy").addEventListener("click", async () => {
      await this.#assignments.useOtherCopy(this.#desk?.assignment.name ?? "");
      await this.#followAddress();
    });
    // What was said of a drop stays until the student does something else.
    document.querySelector("main")?.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#dropPanel.show();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      this.#dropPanel.show();
      void (tabInAddress() === "pasted" ? this.#pasted.compare() : this.#program.check());
    });
    addEventListener("paste", (event) => this.#paste(event));
    // A tab that the browser had put to sleep has missed what other tabs told it.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) void this.#followAddress();
    });
    addEventListener("beforeunload", (event) => {
      if ([...this.#workspaces.values()].some((workspace) => workspace.isAtRisk)) event.preventDefault();
    });
  }

  #paste(event: ClipboardEvent): void {
    if (tabInAddress() !== "program") return;
    const files = chosen(event.clipboardData?.files ?? null);
    const code = event.clipboardData?.getData("text/plain");
    if (files.length) void this.#take(Promise.resolve(files));
    else if (code && this.#program.type(code)) void this.#program.check();
    else return;
    event.preventDefault();
  }

  #goTo(name: string): Promise<void> {
    if (name !== assignmentInAddress()) history.pushState(null, "", addressOf(name));
    return this.#followAddress();
  }

  /** Until the new assignment's work is loaded the old one stays in sight, and gets what is typed. */
  async #followAddress(): Promise<void> {
    document.body.ariaBusy = "true";
    const switched = this.#lastSwitch.then(() => this.#showAddress());
    const finished = (this.#lastSwitch = switched.catch(() => {}));
    await switched;
    if (finished === this.#lastSwitch) document.body.ariaBusy = "false";
  }

  async #showAddress(): Promise<void> {
    await this.#assignments.load();
    const wanted = assignmentInAddress();
    const assignment = this.#assignments.get(wanted ?? "") ?? (await this.#usualAssignment());
    const workspace = await this.#workspaceOf(assignment.name);
    // The address has changed again, and the next switch is waiting.
    if (wanted !== assignmentInAddress()) return;

    if (wanted !== assignment.name) history.replaceState(null, "", addressOf(assignment.name));
    const isShown = this.#desk?.workspace === workspace && this.#desk.assignment.edition === assignment.edition;
    if (!isShown) this.#show(new Desk(assignment, workspace, this.#judge, this.listed.runtimes));
    this.#showMenu(assignment);
    this.#refresh();
    if (wanted && wanted !== assignment.name) {
      byId("unknown").hidden = false;
      byId("unknown").textContent =
        `This site has no assignment called “${wanted}”, so it shows “${assignment.title}”. If you were given “${wanted}” as a zip, drop that here.`;
    }
  }

  /** For an address that names none that is known. */
  async #usualAssignment(): Promise<Assignment> {
    const [first] = this.#assignments.list();
    const last = await kept<string>(LAST_ASSIGNMENT);
    const assignment = this.#assignments.get(last ?? "") ?? this.#assignments.get(first?.name ?? "");
    if (!assignment) throw new Error("This site has no assignments.");
    return assignment;
  }

  async #workspaceOf(name: string): Promise<Workspace> {
    const known = this.#workspaces.get(name);
    if (known) {
      await known.sync();
      return known;
    }
    const workspace = new Workspace(name, () => this.#refresh());
    this.#workspaces.set(name, workspace);
    await workspace.load();
    await migrateWork(workspace);
    return workspace;
  }

  #show(desk: Desk): void {
    this.#desk = desk;
    byId("unknown").hidden = true;
    announce("");
    this.#dropPanel.clear();
    this.#program.show(desk);
    this.#pasted.show(desk);
    this.#expected.show(desk);
    void keepIfThereIsRoom(LAST_ASSIGNMENT, desk.assignment.name);
  }

  #showMenu({ name, title }: Assignment): void {
    const all = this.#assignments.list();
    this.#choice.replaceChildren(...all.map((listed) => new Option(listed.title, listed.name, false, listed.name === name)));
    this.#choice.hidden = all.length < 2;
    byId("title").classList.toggle("unseen", all.length > 1);
    byId("title").textContent = document.title = title;
    const copy = this.#assignments.copyInUse(name);
    byId("copies").hidden = !copy;
    byId("copy-in-use").textContent = copy === "site" ? "This is the site's copy of the assignment." : "This is the copy of the assignment that you dropped.";
    byId("other-copy").textContent = copy === "site" ? "Use the copy that you dropped" : "Use the site's copy";
  }

  #refresh(): void {
    this.#program.refresh();
    this.#pasted.refresh();
    byId("not-kept").hidden = ![this.#assignments, ...this.#workspaces.values()].some((part) => part.cannotBeKept);
  }

  /** Files go to the assignment that they were dropped on, even if the student has moved on when they have been read. */
  async #take(files: Promise<Named>): Promise<void> {
    const expectsConsole = tabInAddress() === "pasted";
    await this.#lastSwitch;
    const desk = this.#desk;
    if (!desk) return;
    let taken: Taken | undefined;
    await this.#dropPanel.waitFor(
      async ({ progress }) => {
        this.#dropPanel.show();
        const taking = this.#lastDrop.then(async () => {
          const uploads = await read(await files);
          return takeDrop({ desk, uploads, expectsConsole }, this.#assignments, { progress });
        });
        this.#lastDrop = taking.catch(() => {});
        taken = await taking;
      },
      () => this.#take(files),
    );
    if (taken?.kind === "assignment") await this.#showDropped(taken.name, desk);
    else if (taken && desk === this.#desk) await this.#showTaken(taken);
  }

  async #showDropped(name: string, droppedOn: Desk): Promise<void> {
    if (droppedOn.workspace !== this.#desk?.workspace) return this.#followAddress();
    await this.#goTo(name);
    goToTab("expected");
  }

  async #showTaken(taken: Exclude<Taken, { kind: "assignment" }>): Promise<void> {
    switch (taken.kind) {
      case "refused":
        this.#dropPanel.show(taken.reply, "Your work is unchanged.");
        this.#dropPanel.announce();
        return byId("dropped").scrollIntoView({ block: "nearest" });
      case "console":
        goToTab("pasted");
        return this.#pasted.compare();
      case "program":
        goToTab("program");
        if (taken.note) this.#dropPanel.show(undefined, taken.note);
        return this.#program.check();
    }
  }
}

function showTab(): void {
  for (const name of TABS) {
    byId(`${name}-tab`).hidden = name !== tabInAddress();
    document.querySelector(`nav [href="#${name}"]`)?.setAttribute("aria-current", String(name === tabInAddress()));
  }
}

async function main(): Promise<void> {
  addEventListener("hashchange", showTab);
  addEventListener("popstate", showTab);
  showTab();
  try {
    if (location.protocol === "file:") throw new Error("A browser runs this page only from a web server, not from a folder.");
    await new App(await site()).start();
  } catch (error) {
    byId("broken").replaceChildren(`${messageOf(error)} `, button("Try again", () => location.reload()));
    byId("broken").hidden = false;
  }
}

void main();
