// The code editor: a file at a time, with the judge's marks at their lines.

import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { Mark, Texts } from "../protocol";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null, tags.processingInstruction, tags.standard(tags.typeName)], color: "var(--keyword)" },
  { tag: [tags.string, tags.character], color: "var(--string)" },
  { tag: tags.number, color: "var(--expected)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

/** A mark's words, under its line. A tooltip would need a mouse. */
class Note extends WidgetType {
  constructor(readonly mark: Mark) {
    super();
  }

  override toDOM(): HTMLElement {
    const note = Object.assign(document.createElement("p"), { className: `note ${this.mark.severity}` });
    const code = (textContent: string) => Object.assign(document.createElement("code"), { textContent });
    note.append(...this.mark.message.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? code(piece) : piece)));
    return note;
  }
}

const setNotes = StateEffect.define<DecorationSet>();
const notes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setNotes))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});
const language = new Compartment();

function languageOf(name: string) {
  if (/\.pyw?$/i.test(name)) return python();
  return /\.java$/i.test(name) ? java() : cpp();
}

export class Editor {
  /** The name of the file that is in sight. */
  current = "";
  readonly #view: EditorView;
  #states = new Map<string, EditorState>();

  constructor(
    parent: HTMLElement,
    readonly changed: (name: string, text: string) => void,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** The file in sight stays in sight, if it is among them. */
  open(files: Texts): void {
    const wasInSight = this.current;
    this.#states = new Map(files.map(([name, text]) => [name, this.#stateOf(name, text)]));
    this.current = "";
    this.show(this.#states.has(wasInSight) ? wasInSight : (files[0]?.[0] ?? ""));
  }

  #stateOf(name: string, doc: string): EditorState {
    const extensions = [
      // The page itself checks on this key.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of(/^\t/m.test(doc) ? "\t" : "    "),
      language.of(languageOf(name)),
      syntaxHighlighting(COLOURS),
      lintGutter(),
      notes,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your program. Press Escape and then Tab to leave it." }),
      EditorView.updateListener.of((update) => update.docChanged && this.changed(this.current, update.state.doc.toString())),
    ];
    return EditorState.create({ doc, extensions });
  }

  show(name: string): void {
    if (this.current) this.#states.set(this.current, this.#view.state);
    const state = this.#states.get(name);
    if (!state) return;
    this.current = name;
    this.#view.setState(state);
  }

  /** Only for a program of one file. */
  rename(name: string): void {
    this.#view.dispatch({ effects: language.reconfigure(languageOf(name)) });
    this.#states = new Map([[name, this.#view.state]]);
    this.current = name;
  }

  focus(): void {
    this.#view.focus();
  }

  /** Goes to the first error. A mark names its file from the program's own folder. */
  mark(marks: Mark[]): void {
    const isIn = (name: string, mark: Mark) => `/${name}`.toLowerCase().endsWith(`/${mark.file}`.toLowerCase());
    this.#states.set(this.current, this.#view.state);
    for (const [name, state] of this.#states) {
      const marked = state.update(...marking(state, marks.filter((mark) => isIn(name, mark))));
      this.#states.set(name, marked.state);
      if (name === this.current) this.#view.dispatch(marked);
    }
    const error = marks.find((mark) => mark.severity === "error");
    const name = error && [...this.#states.keys()].find((it) => isIn(it, error));
    if (!name) return;
    if (name !== this.current) this.show(name);
    // Only the editor scrolls, so that the result stays in sight.
    const top = this.#view.lineBlockAt(lineOf(this.#view.state, error).from).top;
    this.#view.scrollDOM.scrollTop = top - this.#view.scrollDOM.clientHeight / 3;
  }
}

function lineOf({ doc }: EditorState, mark: Mark) {
  return doc.line(Math.min(Math.max(mark.line, 1), doc.lines));
}

function marking(state: EditorState, marks: Mark[]) {
  const diagnostics = marks.map((mark): Diagnostic => {
    const { from, to, text } = lineOf(state, mark);
    return { from: Math.min(from + text.search(/\S|$/), to), to, severity: mark.severity, message: mark.message };
  });
  const widgets = marks.map((mark) => Decoration.widget({ widget: new Note(mark), block: true, side: 1 }).range(lineOf(state, mark).to));
  return [setDiagnostics(state, diagnostics), { effects: setNotes.of(Decoration.set(widgets, true)) }];
}
