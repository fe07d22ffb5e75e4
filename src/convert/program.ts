import { IConstruct } from 'constructs';
import { Converter } from './converter';
import { Draft, Target } from './draft';
import { standIn } from './expression';
import { listProgram } from './listing';
import { Note, Source, prepareSource } from './source';
import { apiObjectOf } from '../core/references';
import { suppress } from '../core/suppress';
import { InputError } from '../manifest/input-error';
import { jsonEqual } from '../manifest/json';
import { groupKindOf, kindKey } from '../manifest/kind';
import { Document, ObjectIdentity, formatIdentity } from '../manifest/manifest';
import { append, groupBy } from '../manifest/maps';
import { Checks } from '../synth/checks';
import { Rendering } from '../synth/rendering';
import type { App } from '../tools/app';
import { Finding, Severity, formatFinding } from '../validation/finding';

/** How many objects a note names. */
const NAMED_OBJECTS = 3;

export interface ConvertOptions extends Target {
  /** Leave out what the cluster reads as unset. */
  readonly tidy?: boolean;
}

export interface ConvertedObject {
  readonly identity: ObjectIdentity;
  /** Whether a family has a converter for its kind. */
  readonly known: boolean;
  readonly isL2: boolean;
  /** Whether it needs `overrides` or a patch. */
  readonly mended: boolean;
  readonly code: string;
}

export interface Conversion {
  /** A complete TypeScript program, with a chart for each scope of the input. */
  readonly program: string;
  readonly objects: readonly ConvertedObject[];
  /** What was left out, and what the user must look at. */
  readonly notes: readonly Note[];
  /** Runs the program up to its synth. */
  readonly createApp: () => App;
}

/** What running a whole draft showed. */
interface Outcome {
  /** The objects that did not come back as they went in, or that fail the synth without an error of their own. */
  readonly unfit: ReadonlySet<Source>;
  readonly errors: ReadonlyMap<Source, readonly Finding[]>;
}

/** Writes a program that synthesizes the documents, and proves it by running the program's expressions. */
export function convert(documents: readonly Document[], converters: readonly Converter[], options: ConvertOptions = {}): Conversion {
  const byKind = new Map(converters.map(converter => [kindKey(converter.kind), converter]));
  const input = documents.map(({ manifest }) => manifest);
  const { tidy = false } = options;
  const sources = documents.map(document => prepareSource(document, byKind.get(kindKey(groupKindOf(document.manifest))), tidy, input));
  const { draft, errors } = settle(sources, options);
  const { text, code, invocations } = listProgram(draft, errors);
  const createApp = (): App => {
    const execution = draft.execution();
    for (const invocation of invocations) execution.value(standIn(invocation));
    return execution.value(draft.app);
  };

  const objects = sources.map((source): ConvertedObject => {
    const { isL2, mended } = draft.statements.get(source)!;
    return { identity: source.identity, known: source.converter !== undefined, isL2, mended, code: code.get(source)! };
  });
  const fallbacks = objects.filter(({ known, isL2 }) => known && !isL2)
    .map(({ identity }): Note => ({ level: 'note', text: `${formatIdentity(identity)}: its construct cannot express it, so it is a plain ApiObject` }));
  return { program: text, objects, notes: [...notesOf(sources), ...fallbacks], createApp };
}

/** Every object of an export has the same note, which is given once so that it buries no warning. */
function notesOf(sources: readonly Source[]): Note[] {
  const notes = sources.flatMap(source => source.notes.map(note => ({ ...note, object: formatIdentity(source.identity) })));
  return [...groupBy(notes, ({ level, text, object }) => level === 'note' ? text : `${object} ${text}`).values()].map(alike => {
    const [{ level, text }] = alike;
    const objects = [...new Set(alike.map(({ object }) => object))];
    const rest = objects.length - NAMED_OBJECTS;
    return { level, text: `${objects.slice(0, NAMED_OBJECTS).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}: ${text}` };
  });
}

/** Constructs that are right alone can still disturb each other. Each round gives up on those that did, so this ends. */
function settle(sources: readonly Source[], target: Target): { draft: Draft; errors: Outcome['errors'] } {
  const plain = new Set<Source>();
  let crossChartReferences = true;
  for (;;) {
    const draft = new Draft(sources, { plain, crossChartReferences }, target);
    const outcome = run(draft);
    if (outcome?.unfit.size === 0) {
      if (outcome.errors.size > 0) checkSuppressions(draft, outcome.errors);
      return { draft, errors: outcome.errors };
    }
    if (!outcome && crossChartReferences) {
      crossChartReferences = false;
      continue;
    }

    const constructs = sources.filter(source => draft.statements.get(source)!.isL2);
    if (constructs.length === 0) throw new InputError('cdk8s cannot write these objects together as they stand');
    const unfit = constructs.filter(source => outcome?.unfit.has(source));
    for (const source of unfit.length > 0 ? unfit : constructs) plain.add(source);
  }
}

/** The program suppresses the errors of its input by an annotation, which an object with broken metadata cannot carry. */
function checkSuppressions(draft: Draft, errors: Outcome['errors']): void {
  const left = run(draft, errors)?.errors ?? errors;
  const [source] = left.keys();
  if (source) {
    const [finding] = errors.get(source) ?? left.get(source)!;
    throw new InputError(`no program can synthesize this object of ${source.document.file ?? 'the input'} until it is corrected: ${formatFinding(finding)}`);
  }
}

/** Undefined if the program throws. */
function run(draft: Draft, suppressed?: Outcome['errors']): Outcome | undefined {
  const execution = draft.execution();
  const app = execution.value(draft.app);
  const sourceOf = new Map<IConstruct | undefined, Source>();
  let charts;
  try {
    execution.value(draft.checks);
    for (const { chart } of draft.charts) execution.value(chart);
    for (const [source, statement] of draft.statements) {
      const construct = execution.run(statement);
      sourceOf.set(construct, source).set(apiObjectOf(construct), source);
      for (const { rule } of suppressed?.get(source) ?? []) suppress(construct, rule, 'as in the program');
    }
    charts = Rendering.of(app).render();
  } catch {
    return undefined;
  }

  const unfit = new Set<Source>();
  for (const { manifests, authors } of charts) {
    for (const [index, manifest] of manifests.entries()) {
      const source = sourceOf.get(authors[index]);
      if (!source) return undefined;
      if (!jsonEqual(manifest, source.wanted)) unfit.add(source);
    }
  }

  const errors = new Map<Source, Finding[]>();
  for (const { construct, finding } of Checks.of(app).verdict(charts).problems) {
    const source = sourceOf.get(construct)!;
    if (finding?.severity === Severity.ERROR) {
      append(errors, source, finding);
    } else {
      unfit.add(source);
    }
  }
  return { unfit, errors };
}
