// All of a student's work on one assignment. Whatever takes time, such as a check or a drop, holds on
// to the workspace in which it began, so it cannot write to another assignment's work.

import type { Edits, Reply, Texts } from "../../protocol";
import { forget, keepIfThereIsRoom, kept } from "../../storage";
import { home } from "../address";
import { Draft } from "./draft";
import { type Given, GivenFiles, NOTHING_GIVEN } from "./given";
import { randomId } from "./ids";

export interface Program {
  /** Names the files that were given. Code that was typed or pasted has none. */
  givenId?: string;
  /** The text of each file that was typed or changed in the page. */
  edits: Edits;
  /** Code that was typed or pasted has no name of its own, so the student may change it. */
  naming?: "guessed" | "chosen";
}

/** A check, and what was checked. Comparing these with the present tells whether it still holds. */
export interface Result {
  reply: Reply;
  /** Missing if it is not known which edition of the assignment was used. */
  edition?: string;
  program: Program;
}

export class Workspace {
  readonly program: Draft<Program | null>;
  /** The pasted output. */
  readonly console: Draft<string>;
  readonly given: GivenFiles;
  result?: Result;
  readonly #resultKey: string;

  constructor(
    readonly name: string,
    readonly changed: () => void,
  ) {
    // The quotes keep one assignment's keys from starting with another's.
    const prefix = `${home()} ${JSON.stringify(name)}`;
    this.#resultKey = `${prefix} result`;
    this.given = new GivenFiles(`${prefix} given `);
    this.console = new Draft({ prefix: `${prefix} console `, blank: "", isBlank: (text) => !text.trim(), changed });
    this.program = new Draft<Program | null>({
      prefix: `${prefix} program `,
      blank: null,
      isBlank: (program) => !program?.givenId && typedTexts(program).length === 0,
      prepare: (programs) => this.given.load(givenIdsOf(programs)),
      changed: () => {
        if (this.program.isStored) this.given.forgetAllBut(this.#usedGivenIds());
        changed();
      },
    });
  }

  /** Whether closing the tab now would lose something that was typed. */
  get isAtRisk(): boolean {
    return this.program.isAtRisk || this.console.isAtRisk;
  }

  get cannotBeKept(): boolean {
    return this.program.cannotBeKept || this.console.cannotBeKept || this.#usedGivenIds().some((id) => this.given.isRefused(id));
  }

  async load(): Promise<void> {
    this.result = await kept<Result>(this.#resultKey);
    await this.sync();
  }

  async sync(): Promise<void> {
    await Promise.all([this.program.sync(), this.console.sync()]);
  }

  givenOf(program: Program | null): Given {
    return this.given.get(program?.givenId ?? "") ?? NOTHING_GIVEN;
  }

  /** Whether the browser has kept the program's edits, but not the files that were given. */
  lacksFiles(program: Program | null): boolean {
    return program?.givenId !== undefined && !this.given.get(program.givenId);
  }

  /** The program's code as the student sees it. */
  filesOf(program: Program | null): Texts {
    return [...new Map([...this.givenOf(program).files, ...Object.entries(program?.edits ?? {})])];
  }

  /** Stores files before any version refers to them, and gives their id. */
  async addGiven(given: Given): Promise<string> {
    const id = randomId();
    await this.given.add(id, given);
    return id;
  }

  /** The current program stays among the other versions if the new one lacks some of its files or typed text. */
  replaceProgram(program: Program | null): void {
    const current = this.program.value;
    const newTexts = this.filesOf(program).map(([, text]) => text);
    const losesTyping = typedTexts(current).some((text) => !newTexts.includes(text));
    const losesFiles = program !== null && newTexts.length < this.filesOf(current).length;
    if (losesTyping || losesFiles) this.program.changeAndKeepCurrent(program);
    else this.program.change(program);
  }

  /** The result goes too, since it quotes the program. */
  removeProgram(): void {
    this.result = undefined;
    void forget(this.#resultKey);
    this.replaceProgram(null);
  }

  replaceConsole(text: string): void {
    if (text !== this.console.value) this.console.changeAndKeepCurrent(text);
  }

  async setResult(result: Result): Promise<void> {
    this.result = result;
    await keepIfThereIsRoom(this.#resultKey, result);
  }

  #usedGivenIds(): string[] {
    return givenIdsOf([this.program.value, ...this.program.otherVersions.map((version) => version.value)]);
  }
}

function givenIdsOf(programs: (Program | null)[]): string[] {
  return programs.flatMap((program) => program?.givenId ?? []);
}

function typedTexts(program: Program | null): string[] {
  return Object.values(program?.edits ?? {}).filter((text) => text.trim());
}
