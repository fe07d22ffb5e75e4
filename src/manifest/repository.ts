// What a GitOps repository holds besides manifests. A file's role follows from its place, or from another file that names it.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { valuesIn } from './files';
import { Json, at, isMap, listAt, stringAt } from './json';
import { groupOf } from './kind';
import { isManifest } from './manifest';

/** A `fragment` is merged into an object that exists, so it may leave out any field. */
export type Role = 'patch' | 'assertion' | 'fragment';

export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const CHAINSAW_TESTS = ['chainsaw-test.yaml', 'chainsaw-test.yml'];
/** The objects that OpenShift's zero touch provisioning patches and wraps in policies. Its generators get this folder only when they run. */
const ZTP_SOURCES = `${sep}source-crs${sep}`;

/** How kuttl names the files of a test's steps, and those among them that state what the cluster must or must not hold. */
const KUTTL_STEP = /^\d+-.+\.ya?ml$/;
const KUTTL_ASSERTION = /^\d+-(?:assert|errors)(?:[-.].*)?\.ya?ml$/;

/** Every text from which `Roles.learn` can learn has one of these words, unless it is a kustomization by its file's name. */
const ROLE_WORDS = /kustomize\.config|builtin|PolicyGenerator|kuttl\.dev|chainsaw\.kyverno/;

/** Whether a file has to be parsed before the role of any other is known. */
export function mayGiveRoles(file: string, text: string): boolean {
  return ROLE_WORDS.test(text) || isKustomization(file, null);
}

export function isKustomization(file: string, value: Json): boolean {
  if (isManifest(value)) return groupOf(value.apiVersion) === 'kustomize.config.k8s.io';
  return /^kustomization(?:\.ya?ml)?$/i.test(basename(file));
}

/** An entry of a Hive SyncSet's `patches` that is kept in a file of its own, or a strategic merge patch with a directive. */
export function isPatch(value: Json): boolean {
  return at(value, '$patch') !== undefined || (at(value, 'metadata') === undefined && ['name', 'patch'].every(key => stringAt(value, key) !== undefined));
}

/** The roles of a repository's files. */
export class Roles {
  private readonly byPath = new Map<string, Role>();
  private readonly visited = new Set<string>();
  private readonly kuttlFolders = new Map<string, boolean>();

  /** @param files those whose folders may hold a kustomization or a test. The folders above them are searched too. */
  constructor(files: readonly string[]) {
    for (const folder of new Set([...new Set(files.map(dirname))].flatMap(parent => foldersAbove(join(parent, '_'))))) {
      for (const file of [...KUSTOMIZATION_NAMES, ...CHAINSAW_TESTS].map(name => join(folder, name)).filter(existsSync)) this.learnFrom(file);
    }
  }

  public of(file: string): Role | undefined {
    const name = basename(file);
    if (KUTTL_ASSERTION.test(name)) return 'assertion';
    const path = resolve(file);
    const stated = this.byPath.get(path) ?? this.byPath.get(dirname(path));
    return stated ?? (path.includes(ZTP_SOURCES) || (KUTTL_STEP.test(name) && this.isKuttlTest(dirname(path))) ? 'fragment' : undefined);
  }

  /** Notes the roles that a kustomization, an ACM PolicyGenerator, or a test of kuttl or Chainsaw gives to other files. */
  public learn(file: string, value: Json): void {
    const assign = (role: Role, paths: readonly (Json | undefined)[]): void => {
      for (const path of pathsIn(file, paths)) this.byPath.set(path, role);
    };
    const group = groupOf(stringAt(value, 'apiVersion') ?? '');
    if (isKustomization(file, value)) {
      assign('patch', ['patches', 'patchesStrategicMerge', 'patchesJson6902'].flatMap(field => listAt(value, field)));
      for (const plugin of pathsIn(file, [...listAt(value, 'generators'), ...listAt(value, 'transformers')])) this.learnFrom(plugin);
    } else if (stringAt(value, 'apiVersion') === 'builtin' && stringAt(value, 'kind')?.startsWith('Patch')) {
      assign('patch', [value, ...listAt(value, 'paths')]);
    } else if (stringAt(value, 'kind') === 'PolicyGenerator') {
      assign('fragment', listAt(value, 'policies').flatMap(policy => listAt(policy, 'manifests')));
    } else if (group === 'kuttl.dev') {
      assign('assertion', [...listAt(value, 'assert'), ...listAt(value, 'error')]);
    } else if (group === 'chainsaw.kyverno.io') {
      const operations = listAt(value, 'spec', 'steps').flatMap(step => listAt(step, 'try')).filter(isMap);
      assign('assertion', operations.flatMap(operation => [at(operation, 'assert', 'file'), at(operation, 'error', 'file')]));
      assign('fragment', operations.flatMap(operation => [at(operation, 'patch', 'file'), at(operation, 'apply', 'file')]));
    }
  }

  private learnFrom(file: string): void {
    if (this.visited.has(file)) return;
    this.visited.add(file);
    for (const { value } of valuesIn(file)) this.learn(file, value);
  }

  private isKuttlTest(folder: string): boolean {
    if (!this.kuttlFolders.has(folder)) this.kuttlFolders.set(folder, readdirSync(folder).some(name => KUTTL_ASSERTION.test(name)));
    return this.kuttlFolders.get(folder)!;
  }
}

/** The absolute paths that entries of a file state, each as a string or in the key `path`. */
function pathsIn(file: string, entries: readonly (Json | undefined)[]): string[] {
  return entries.flatMap(entry => (typeof entry === 'string' ? entry : stringAt(entry, 'path')) ?? []).map(path => resolve(dirname(file), path));
}

/** From a file's own folder up to the root of its git repository, or of the file system. */
function foldersAbove(file: string): string[] {
  const folder = dirname(resolve(file));
  return [folder, ...dirname(folder) === folder || existsSync(join(folder, '.git')) ? [] : foldersAbove(folder)];
}
