// The controller's edits of one workload. It sorts the workload's lists after each edit. Here they are sorted once, with the same result.
import { OVERRIDES } from './binding';
import { ContainerView, PodView, Slot } from './pod-view';
import {
  DEFAULT_ROOT, Projection, ROOT_VARIABLE, VOLUME_PREFIX, annotationField, annotationKey, envOf, isBound, mountOf, overrideOfVariable, podAnnotations,
  projectedSecrets, secretOfVariable, sortedByName, statedRoot, volumeName, volumeOf,
} from './projected-parts';
import { Json, JsonMap, stringAt } from '../../manifest/json';
import { append } from '../../manifest/maps';

/** Adds bindings to a workload and removes them. The cost of an edit does not grow with the number of bindings. */
export class Projector {
  private readonly volumes: Items;
  private readonly containers: ContainerState[];
  /** For each bound Secret, how many bindings had been added when it was first bound. */
  private readonly boundSince: Map<string | undefined, number>;
  private added = 0;

  constructor(private readonly view: PodView) {
    this.volumes = new Items(view.volumes.value, byName);
    this.boundSince = new Map([...projectedSecrets(view.annotations.value).values()].map(secret => [secret, 0]));
    this.containers = view.containers.map(container => ({
      container,
      mounts: new Items(container.mounts.value, byName),
      env: new Items(container.env.value, variable => [secretKey(secretOfVariable(variable)), overrideOfVariable(variable)]),
      root: statedRoot(container.env.value),
      additions: [],
    }));
  }

  public remove(uid: string): void {
    const { annotations, workloadAnnotations } = this.view;
    const secret = stringAt(annotations.value, annotationKey('secret', uid)) ?? '';
    this.volumes.remove(volumeName(uid));
    for (const { env, mounts } of this.containers) {
      mounts.remove(volumeName(uid));
      for (const key of [secretKey(secret), ...OVERRIDES.map(entry => annotationField(entry, uid))]) env.remove(key);
    }
    for (const entry of ['secret', 'type', 'provider'] as const) delete annotations.value[annotationKey(entry, uid)];
    delete workloadAnnotations.value[annotationKey('mapping', uid)];
  }

  public add(projection: Projection, recordedMapping: string): void {
    this.view.workloadAnnotations.value[annotationKey('mapping', projection.uid)] = recordedMapping;
    Object.assign(this.view.annotations.value, podAnnotations(projection));
    this.volumes.add(volumeOf(projection));
    if (!this.boundSince.has(projection.secret)) this.boundSince.set(projection.secret, this.added);
    for (const state of this.containers.filter(({ container }) => isBound(projection.binding, container))) {
      if (state.root === undefined) state.env.add({ name: ROOT_VARIABLE, value: state.root = DEFAULT_ROOT });
      state.mounts.add(mountOf(projection, state.root));
      for (const variable of envOf(projection)) state.env.add(variable);
      state.additions.push(this.added);
    }
    this.added++;
  }

  public writeBack(): void {
    const sorted = ({ all }: Items, isSorted: boolean): JsonMap[] => isSorted
      ? [...all.filter(item => !hasProjectedName(item)), ...sortedByName(all.filter(hasProjectedName))]
      : all;
    this.view.volumes.value = sorted(this.volumes, this.added > 0);
    for (const state of this.containers) {
      state.container.mounts.value = sorted(state.mounts, state.additions.length > 0);
      state.container.env.value = this.variablesOf(state);
    }
    for (const slot of slotsOf(this.view)) slot.write();
  }

  /** Each addition moves the variables that read a bound Secret to the end, and sorts them. Of two namesakes, the one that moved later comes first. */
  private variablesOf({ container, env: { all }, additions }: ContainerState): JsonMap[] {
    const own = new Set(container.env.value);
    const movedAt = new Map(all.map(variable => {
      const since = overrideOfVariable(variable) === undefined ? this.boundSince.get(secretOfVariable(variable)) : 0;
      return [variable, since === undefined ? undefined : own.has(variable) ? additions.find(addition => addition >= since) : -1];
    }));
    const moved = all.filter(variable => movedAt.get(variable) !== undefined).sort((a, b) => movedAt.get(b)! - movedAt.get(a)!);
    return [...all.filter(variable => movedAt.get(variable) === undefined), ...sortedByName(moved)];
  }
}

/** The fields of a view in the order in which upstream writes them. Where both annotation paths name one map, the second write erases the first. */
export function slotsOf({ workloadAnnotations, annotations, containers, volumes }: PodView): Slot<Json>[] {
  return [workloadAnnotations, annotations, ...containers.flatMap(({ name, env, mounts }) => [...name ? [name] : [], env, mounts]), volumes];
}

interface ContainerState {
  readonly container: ContainerView;
  readonly mounts: Items;
  readonly env: Items;
  root?: string;
  /** Which of the added bindings went into it, by their number. */
  readonly additions: number[];
}

/** A list whose items can be removed by key. */
class Items {
  private readonly items = new Set<JsonMap>();
  private readonly byKey = new Map<string | undefined, JsonMap[]>();

  constructor(items: readonly JsonMap[], private readonly keysOf: (item: JsonMap) => (string | undefined)[]) {
    for (const item of items) this.add(item);
  }

  public get all(): JsonMap[] {
    return [...this.items];
  }

  public add(item: JsonMap): void {
    this.items.add(item);
    for (const key of this.keysOf(item)) append(this.byKey, key, item);
  }

  public remove(key: string | undefined): void {
    for (const item of this.byKey.get(key) ?? []) this.items.delete(item);
    this.byKey.delete(key);
  }
}

function byName(item: JsonMap): (string | undefined)[] {
  return [stringAt(item, 'name')];
}

function secretKey(secret: string | undefined): string | undefined {
  return secret === undefined ? undefined : `secret ${secret}`;
}

function hasProjectedName(item: JsonMap): boolean {
  return stringAt(item, 'name')?.startsWith(VOLUME_PREFIX) ?? false;
}
