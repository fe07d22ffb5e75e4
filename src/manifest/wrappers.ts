// Objects that another object carries to a cluster: those of an ACM policy, a Hive SyncSet or an OpenShift Template.
import { FieldPath } from './field-path';
import { Json, at, isMap, leaves, listAt, stringAt } from './json';
import { GroupKind, groupKindOf, isKind, kindKey } from './kind';
import { unwrapLists } from './lists';
import { Document, Manifest, Wrapping, formatIdentity, identify, isManifest } from './manifest';
import { withParameters } from './template-parameters';

/** What a document holds of the wanted kinds. */
export interface Contents {
  readonly documents: Document[];
  /** What could not be taken out, or not whole. */
  readonly omissions: { readonly path: FieldPath; readonly reason: string }[];
}

/** A value inside a wrapper. Within a block of text, the step after the block's key is a line of that text. */
interface Entry {
  readonly value: Json | undefined;
  readonly pathOf: (field: FieldPath) => FieldPath;
  readonly wrapping: Omit<Wrapping, 'wrapper'>;
  /** Whether the values may hold actions or parameters that are filled in later. */
  readonly templated?: boolean;
  /** The `remediationAction` of the Policy around it. */
  readonly remediation?: string;
}

const ACM = 'policy.open-cluster-management.io';
const SYNC_SETS: readonly GroupKind[] = ['SyncSet', 'SelectorSyncSet'].map(kind => ({ group: 'hive.openshift.io', kind }));
const RAW = ['spec', 'object-templates-raw'];
const UNFILLED = /\{\{|\$\{|\$[A-Za-z]/;

function isOpenShiftTemplate(manifest: Manifest): boolean {
  return manifest.kind === 'Template' && ['template.openshift.io/v1', 'v1'].includes(manifest.apiVersion);
}

/** The wanted objects inside a document, at any depth. They share a scope of their own, because each wrapper may go to other clusters. */
export function contentsOf(document: Document, isWanted: (manifest: Manifest) => boolean): Contents {
  const opener = new Opener(document, isWanted);
  opener.open({ value: document.manifest, pathOf: field => field, wrapping: {} });
  return opener.contents;
}

class Opener {
  public readonly contents: Contents = { documents: [], omissions: [] };

  constructor(private readonly wrapper: Document, private readonly isWanted: (manifest: Manifest) => boolean) {}

  /** @param holder where the innermost wrapper around the entry lies, by kind and name */
  public open(entry: Entry, holder: string = ''): void {
    const { value } = entry;
    if (!isManifest(value)) return;
    if (holder && this.isWanted(value)) return this.add(value, entry, holder);
    const entries = this.entriesOf(value, entry);
    if (!entries) return this.nameOthers(value, entry);
    const inner = `${holder}\0${kindKey(groupKindOf(value))}\0${formatIdentity(identify(value))}`;
    for (const child of entries) {
      for (const { value: item, path } of unwrapLists(child.value ?? null)) this.open(below(child, path, item), inner);
    }
  }

  /** Undefined for an object that is no wrapper. */
  private entriesOf(manifest: Manifest, entry: Entry): Entry[] | undefined {
    const itemsAt = (...path: string[]): Entry[] => listAt(manifest, ...path).map((item, index) => below(entry, [...path, index], item));
    if (isOpenShiftTemplate(manifest)) {
      const fill = withParameters(manifest);
      return itemsAt('objects').map(item => ({ ...item, value: fill(item.value), templated: true }));
    }
    if (SYNC_SETS.some(kind => isKind(manifest, kind))) {
      for (const patch of itemsAt('spec', 'patches')) {
        if (isManifest(patch.value) && this.isWanted(patch.value)) this.omit(patch.pathOf([]), `the patch of a ${patch.value.kind}`, 'is not checked');
      }
      const wrapping = { ...entry.wrapping, outlives: at(manifest, 'spec', 'resourceApplyMode') !== 'Sync' };
      const templated = entry.templated || at(manifest, 'spec', 'enableResourceTemplates') === true;
      return itemsAt('spec', 'resources').map(item => ({ ...item, wrapping, templated }));
    }
    if (isKind(manifest, { group: ACM, kind: 'Policy' })) {
      const disabled = at(manifest, 'spec', 'disabled') === true;
      return itemsAt('spec', 'policy-templates').map(item => ({ ...definitionOf(item), remediation: disabled ? 'inform' : policyAction(manifest, item) }));
    }
    if (!isKind(manifest, { group: ACM, kind: 'ConfigurationPolicy' })) return undefined;
    const remediation = entry.remediation ?? stringAt(manifest, 'spec', 'remediationAction')?.toLowerCase();
    const outlives = !stringAt(manifest, 'spec', 'pruneObjectBehavior')?.startsWith('Delete');
    return [...itemsAt('spec', 'object-templates'), ...this.rawEntriesOf(manifest, entry)].map(item => {
      const compliance = stringAt(item.value, 'complianceType')?.toLowerCase();
      const idle = entry.wrapping.idle || remediation?.startsWith('inform');
      const wrapping = { outlives, idle, merged: compliance !== 'mustonlyhave', deleted: compliance === 'mustnothave' };
      return { ...definitionOf(item), wrapping, templated: true };
    });
  }

  private rawEntriesOf(policy: Manifest, entry: Entry): Entry[] {
    const text = stringAt(policy, ...RAW);
    if (text === undefined) return [];
    /* eslint-disable @typescript-eslint/no-require-imports -- most apps parse no YAML */
    const { parseStream }: typeof import('./parse') = require('./parse');
    const { withoutActions }: typeof import('./templates') = require('./templates');
    /* eslint-enable @typescript-eslint/no-require-imports */
    try {
      return parseStream(withoutActions(text)).flatMap(({ value, lineOf }) => listAt(value).map((item, index) => (
        { ...entry, value: item, pathOf: field => entry.pathOf([...RAW, lineOf([index, ...field]) - 1]) }
      )));
    } catch {
      for (const { kind } of typesIn(text).filter(this.isWanted)) this.omit(entry.pathOf(RAW), kind, 'is not checked, because its template is no YAML yet');
      return [];
    }
  }

  private add(manifest: Manifest, { pathOf, wrapping, templated }: Entry, holder: string): void {
    const { wrapper } = this;
    const { lineOf, sourceOf } = wrapper;
    const unfilled = templated && [...leaves(manifest)].some(([path, leaf]) => UNFILLED.test(`${path.join()} ${leaf}`));
    if (unfilled) this.omit(pathOf([]), formatIdentity(identify(manifest)), 'has values that are filled in later, and is checked without them');
    this.contents.documents.push({
      ...wrapper,
      manifest,
      scope: `${wrapper.scope}\0${wrapper.file ?? wrapper.place}${holder}`,
      wrapping: { ...wrapping, wrapper },
      // A policy names the fields that it cares about, whatever its compliance type.
      partial: unfilled || wrapping.merged !== undefined,
      lineOf: lineOf && (field => lineOf(pathOf(field))),
      sourceOf: sourceOf && (field => sourceOf(pathOf(field))),
      repeatedKeys: undefined,
    });
  }

  /** Names the wanted objects inside any other object of a file. Unlike them, a reference has no `metadata` or `spec`. */
  private nameOthers(manifest: Manifest, { pathOf }: Entry): void {
    const path: (string | number)[] = [];
    const visit = (value: Json | undefined): void => {
      if (typeof value !== 'object' || value === null) return;
      if (isManifest(value) && (isMap(value.metadata) || isMap(value.spec)) && this.isWanted(value)) {
        return this.omit(pathOf([...path]), formatIdentity(identify(value)), 'is not checked');
      }
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        path.push(step);
        visit(child);
        path.pop();
      }
    };
    if (this.wrapper.file !== undefined) visit(manifest);
  }

  private omit(path: FieldPath, what: string, why: string): void {
    this.contents.omissions.push({ path, reason: `${what} inside ${formatIdentity(identify(this.wrapper.manifest))} ${why}` });
  }
}

function below(entry: Entry, path: FieldPath, value: Json | undefined): Entry {
  return { ...entry, value, pathOf: field => entry.pathOf([...path, ...field]) };
}

function definitionOf(entry: Entry): Entry {
  return below(entry, ['objectDefinition'], at(entry.value, 'objectDefinition'));
}

/** A Policy's action overrides that of its template, unless that is `informonly`. */
function policyAction(policy: Manifest, { value }: Entry): string | undefined {
  const own = stringAt(value, 'objectDefinition', 'spec', 'remediationAction')?.toLowerCase();
  return own === 'informonly' ? own : stringAt(policy, 'spec', 'remediationAction')?.toLowerCase();
}

/** The types that the lines of a text state. */
function typesIn(text: string): Manifest[] {
  const types = text.matchAll(/\bapiVersion: ["']?([\w./-]{1,300})["']?\s+kind: ["']?(\w+)/g);
  return [...new Map(Array.from(types, ([, apiVersion, kind]) => [`${apiVersion} ${kind}`, { apiVersion, kind }])).values()];
}
