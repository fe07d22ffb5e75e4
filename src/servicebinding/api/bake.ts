import { BINDING_NAME_HINT, isBindingName } from './binding';
import { PodPaths } from './mapping';
import { ContainerView, PodView, PathMismatch, describeContainer, viewOf } from './pod-view';
import {
  DEFAULT_ROOT, Projection, ROOT_VARIABLE, annotationKey, bakedUid, cleanPath, envOf, isBound, isLiteralRoot, mountOf, podAnnotations,
  projectedSecrets, secretOfVariable, sortedByName, statedRoot, volumeName, volumeOf,
} from './projected-parts';
import { Resolver } from './resolver';
import { JsonMap, cloneJson, stringAt } from '../../manifest/json';
import { Manifest, formatIdentity, identify } from '../../manifest/manifest';
import { Inventory } from '../../validation/inventory';
import { Subject } from '../../validation/rule';
import { didYouMean, quote } from '../../validation/wording';

/** One binding to bake. */
export interface Recipe extends Projection {
  /** The uid under which a controller may have projected the binding already. */
  readonly serverUid?: string;
}

/** Why a binding does not fit a workload. */
export interface Misfit<R extends Recipe> {
  readonly recipe: R;
  /** What is wrong, and the fix. */
  readonly text: string;
  /** Whether the app would get its files all the same. */
  readonly harmless?: boolean;
}

type Complain<R> = (recipe: R, text: string, harmless?: boolean) => void;

/** What to bake for a binding, or undefined if the input does not show the name of its Secret. */
export function recipeFor(subject: Subject, inventory: Inventory): Recipe | undefined {
  const resolver = Resolver.of(inventory);
  const secret = resolver.secretOf(subject);
  return secret === undefined ? undefined : {
    binding: resolver.bindingOf(subject),
    uid: bakedUid(subject.identity),
    serverUid: stringAt(subject.written, 'metadata', 'uid'),
    secret,
    files: inventory.findSecret(subject, secret, subject.identity.namespace)?.files,
  };
}

/**
 * A copy of the workload with the bindings written in.
 *
 * Unlike the controller, it records no mapping, writes no empty value, and leaves the workload's own entries as they are.
 * The order of the recipes does not matter, and baking the result again changes nothing.
 */
export function bake<R extends Recipe>(workload: Manifest, recipes: readonly R[], paths: PodPaths): { manifest: Manifest; misfits: Misfit<R>[] } {
  const misfits: Misfit<R>[] = [];
  const complain: Complain<R> = (recipe, text, harmless) => misfits.push({ recipe, text: `${formatIdentity(identify(workload))}: ${text}`, harmless });
  const distinct = withoutNamesakes(recipes, complain).sort((a, b) => a.uid < b.uid ? -1 : 1);
  const manifest = cloneJson(workload);
  try {
    let view = viewOf(manifest, paths);
    if (removeEarlier(view, distinct)) view = viewOf(manifest, paths);
    for (const recipe of distinct) checkRecipe(view, recipe, complain);

    // Two paths may match one container.
    const containers = new Map(view.containers.map(container => [JSON.stringify(container.path), container]));
    for (const container of containers.values()) bakeContainer(container, distinct.filter(({ binding }) => isBound(binding, container)), complain);
    const annotations = Object.fromEntries(distinct.flatMap(recipe => Object.entries(podAnnotations(recipe))));
    view.annotations.write({ ...view.annotations.written, ...annotations });
    view.volumes.write([...view.volumes.written ?? [], ...distinct.map(volumeOf)]);
  } catch (error) {
    if (!(error instanceof PathMismatch)) throw error;
    for (const recipe of distinct) complain(recipe, `${error.message}; correct the workload, or the mapping of its kind`);
  }
  return { manifest, misfits };
}

/** Bindings of one name and namespace are one object to a cluster, where the last one wins. */
function withoutNamesakes<R extends Recipe>(recipes: readonly R[], complain: Complain<R>): R[] {
  const byUid = new Map(recipes.map(recipe => [recipe.uid, recipe]));
  for (const recipe of recipes) {
    const last = byUid.get(recipe.uid)!;
    if (last !== recipe && JSON.stringify(last.binding) !== JSON.stringify(recipe.binding)) {
      complain(recipe, 'a later binding has the same name and namespace, and would replace this one; rename one of them');
    }
  }
  return [...byUid.values()];
}

function checkRecipe<R extends Recipe>({ containers }: PodView, recipe: R, complain: Complain<R>): void {
  const { directory } = recipe.binding;
  if (!isBindingName(directory)) complain(recipe, `${quote(directory)} cannot name a binding's directory; ${BINDING_NAME_HINT}`);
  if (containers.length === 0) {
    complain(recipe, 'no container was found; give it one, or add a ClusterWorkloadResourceMapping that says where they are');
  } else if (containers.every(container => container.name)) {
    const names = containers.map(container => container.name!.value);
    const unknown = recipe.binding.containers.filter(name => !names.includes(name));
    const harmless = unknown.length < recipe.binding.containers.length;
    for (const name of unknown) complain(recipe, `there is no container ${quote(name)}; ${didYouMean(name, names)}`, harmless);
  }
}

function bakeContainer<R extends Recipe>(container: ContainerView, recipes: readonly R[], complain: Complain<R>): void {
  if (recipes.length === 0) return;
  const { env, mounts } = container;
  const where = describeContainer(container);
  const stated = statedRoot(env.value);
  const root = stated ?? DEFAULT_ROOT;
  const paths = new Set(mounts.value.map(mount => cleanPath(stringAt(mount, 'mountPath') ?? '')));
  const variables = new Set([ROOT_VARIABLE, ...env.value.map(variable => variable.name)]);

  for (const recipe of recipes) {
    const path = cleanPath(root, recipe.binding.directory);
    if (!isLiteralRoot(root)) complain(recipe, `${ROOT_VARIABLE} of ${where} is not a literal absolute path; set one, or remove the variable`);
    if (paths.has(path)) complain(recipe, `${where} already has a mount at ${quote(path)}; give the binding another name`);
    paths.add(path);
    for (const { name } of recipe.binding.env) {
      if (variables.has(name)) complain(recipe, `${where} already has the variable ${quote(name)}; rename or remove one of the two`, true);
      variables.add(name);
    }
  }
  env.write([...env.written ?? [], ...stated === undefined ? [{ name: ROOT_VARIABLE, value: root }] : [], ...sortedByName(recipes.flatMap(envOf))]);
  mounts.write([...mounts.written ?? [], ...recipes.map(recipe => mountOf(recipe, root))]);
}

/** Takes out what an earlier bake, or a controller, wrote for these bindings. Returns whether there was any. */
function removeEarlier({ workloadAnnotations, annotations, containers, volumes }: PodView, recipes: readonly Recipe[]): boolean {
  const secrets = projectedSecrets(annotations.value);
  const earlier = recipes.flatMap(recipe => [recipe.uid, recipe.serverUid ?? '']
    .flatMap(uid => secrets.has(uid) ? [{ binding: recipe.binding, uid, secret: secrets.get(uid)! }] : []));
  if (earlier.length === 0) return false;

  const sourceOf = (variable: JsonMap): string => JSON.stringify([variable.name, secretOfVariable(variable), stringAt(variable, 'valueFrom', 'fieldRef', 'fieldPath')]);
  const variables = new Set(earlier.flatMap(envOf).map(sourceOf));
  const names = new Set<unknown>(earlier.map(({ uid }) => volumeName(uid)));
  for (const slot of [volumes, ...containers.map(container => container.mounts)]) {
    if (slot.written) slot.write(slot.written.filter(item => !names.has(stringAt(item, 'name'))));
  }
  for (const { env } of containers) {
    if (env.written) env.write(env.written.filter(variable => !variable || !variables.has(sourceOf(variable))));
  }
  for (const { uid } of earlier) {
    for (const entry of ['secret', 'type', 'provider'] as const) delete annotations.written?.[annotationKey(entry, uid)];
    delete workloadAnnotations.written?.[annotationKey('mapping', uid)];
  }
  return true;
}
