// The two modes of the `bind` command.
import { Recipe, bake, recipeFor } from './bake';
import { SERVICE_BINDING } from './kinds';
import { PathMismatch } from './pod-view';
import { annotationKey, standInUid } from './projected-parts';
import { Step, project, projectTogether, unproject } from './projection';
import { Resolver } from './resolver';
import { targetOf } from './targets';
import { formatPath } from '../../manifest/field-path';
import { at, jsonEqual, leaves, mapAt, stringAt } from '../../manifest/json';
import { Manifest, formatIdentity } from '../../manifest/manifest';
import { append } from '../../manifest/maps';
import { Index, Inventory } from '../../validation/inventory';
import { Subject } from '../../validation/rule';

export interface Remark {
  readonly level: 'error' | 'warning' | 'note';
  readonly text: string;
}

export interface BindResult {
  readonly objects: readonly Manifest[];
  readonly remarks: readonly Remark[];
}

const BY_ANNOTATION: Index = { keys: ({ written }) => Object.keys(mapAt(written, 'metadata', 'annotations') ?? {}) };

const NO_WORKLOAD = 'no workload in the input has its kind, its namespace and its name or labels';
const NO_SECRET = 'the input does not show which Secret its service provides';

/** Every object of a kind that some binding names, after one pass of the controller. */
export function previewBindings(inventory: Inventory): BindResult {
  const resolver = Resolver.of(inventory);
  const bindings = inventory.ofKind(SERVICE_BINDING);
  const remarks: Remark[] = [];
  const passes = new Map<Subject, Pass[]>();
  for (const subject of bindings) {
    for (const pass of passesOf(subject, inventory, remarks)) append(passes, pass.workload, pass);
  }

  const named = new Set(bindings.map(subject => typeKey(resolver.bindingOf(subject).workload)));
  const objects = inventory.subjects.filter(subject => named.has(typeKey(subject.identity))).map(workload => {
    const first = run(passes.get(workload) ?? [], workload.written, remarks);
    const second = run(passes.get(workload) ?? [], first, []);
    if (!jsonEqual(first, second)) remarks.push(about(workload, 'warning', describeSecondPass(first, second)));
    return first;
  });
  if (bindings.some(subject => !stringAt(subject.written, 'metadata', 'uid'))) {
    remarks.push({ level: 'note', text: 'a binding without metadata.uid has a stand-in, so in a cluster the names of volumes and annotations, and their order, will differ' });
  }
  return { objects, remarks };
}

/** The whole input with the bindings written into their workloads. A binding that cannot be baked stays as it is. */
export function bakeBindings(inventory: Inventory): BindResult {
  const resolver = Resolver.of(inventory);
  const remarks: Remark[] = [];
  const baked = new Set<Subject>();
  const recipes = new Map<Subject, (Recipe & { readonly subject: Subject })[]>();
  for (const subject of inventory.ofKind(SERVICE_BINDING)) {
    const recipe = recipeFor(subject, inventory);
    const workloads = resolver.workloadsInCluster(subject);
    if (!recipe || workloads.length === 0) {
      remarks.push(about(subject, 'error', `not baked: ${recipe ? `${NO_WORKLOAD}; add the workload` : `${NO_SECRET}; name the Secret itself`}`));
      continue;
    }
    baked.add(subject);
    for (const workload of workloads) append(recipes, workload, { ...recipe, subject });
  }

  // A binding that fails for one workload stays in the output. It is then baked into none, or the others would get it twice.
  const manifests = new Map<Subject, Manifest>();
  const bakeAll = (): void => recipes.forEach((all, workload) => {
    const remaining = all.filter(({ subject }) => baked.has(subject));
    manifests.delete(workload);
    if (remaining.length === 0) return;
    const { manifest, misfits } = bake(workload.written, remaining, resolver.bakingPathsOf(remaining[0].subject));
    manifests.set(workload, manifest);
    for (const { recipe, text, harmless } of misfits) {
      remarks.push(about(recipe.subject, harmless ? 'warning' : 'error', harmless ? text : `not baked: ${text}`));
      if (!harmless) baked.delete(recipe.subject);
    }
  });
  const candidates = baked.size;
  bakeAll();
  if (baked.size < candidates) bakeAll();

  const objects = inventory.subjects.filter(subject => !baked.has(subject)).map(subject => manifests.get(subject) ?? subject.written);
  return { objects, remarks: [...new Map(remarks.map(remark => [remark.text, remark])).values()] };
}

/** What one binding does to one workload. */
interface Pass extends Step {
  readonly binding: Subject;
  readonly workload: Subject;
}

function passesOf(subject: Subject, inventory: Inventory, remarks: Remark[]): Pass[] {
  const resolver = Resolver.of(inventory);
  const binding = resolver.bindingOf(subject);
  const uid = stringAt(subject.written, 'metadata', 'uid') || standInUid(subject.identity);
  const found = resolver.mappingOf(subject, true);
  const { mapping } = found;
  const secret = resolver.secretOf(subject);
  const isLeaving = Boolean(at(subject.written, 'metadata', 'deletionTimestamp'));

  const matching = new Set(resolver.workloadsInCluster(subject));
  const former = inventory.everywhere(BY_ANNOTATION, annotationKey('mapping', uid))
    .filter(({ identity }) => typeKey(identity) === typeKey(binding.workload) && identity.namespace === subject.identity.namespace);
  if (matching.size === 0) remarks.push(about(subject, 'warning', NO_WORKLOAD));
  if (secret === undefined) remarks.push(about(subject, 'warning', `${NO_SECRET}, so nothing is projected; add the service with its status.binding.name`));
  for (const workload of [...matching].filter(match => targetOf(match, found).view?.containers.length === 0)) {
    const advice = found.source ? 'correct the mapping of its kind' : 'add the mapping of its kind to the input';
    remarks.push(about(subject, 'warning', `no container is found in ${formatIdentity(workload.identity)}; ${advice}`));
  }

  return [...new Set([...matching, ...former])].map(workload => ({
    binding: subject,
    workload,
    uid,
    mapping,
    projection: secret !== undefined && !isLeaving && matching.has(workload) ? { binding, uid, secret } : undefined,
  }));
}

function run(passes: readonly Pass[], start: Manifest, remarks: Remark[]): Manifest {
  const together = passes.length > 1 ? projectTogether(start, passes) : undefined;
  return together ?? passes.reduce((manifest, { binding, workload, uid, mapping, projection }) => {
    try {
      return projection ? project(manifest, projection, mapping) : unproject(manifest, uid, mapping);
    } catch (error) {
      if (!(error instanceof PathMismatch)) throw error;
      remarks.push(about(binding, 'error', `the projection into ${formatIdentity(workload.identity)} fails: ${error.message}`));
      return manifest;
    }
  }, start);
}

function describeSecondPass(first: Manifest, second: Manifest): string {
  const [path] = [...leaves(first)].find(([field, value]) => !jsonEqual(at(second, ...field), value)) ?? [[]];
  return `a cluster projects twice, and the second pass differs from this one${path.length > 0 ? ` at ${formatPath(path)}` : ''}: `
    + 'it removes every variable that reads a bound Secret and is not that binding\'s own';
}

function typeKey({ apiVersion, kind }: { readonly apiVersion: string; readonly kind: string }): string {
  return `${apiVersion}\0${kind}`;
}

function about({ document, identity }: Subject, level: Remark['level'], text: string): Remark {
  return { level, text: `${document.file === undefined ? '' : `${document.file} `}${formatIdentity(identity)}: ${text}` };
}
