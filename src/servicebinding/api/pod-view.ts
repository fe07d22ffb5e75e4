import { GO_TYPES } from './core-types';
import { MAX_VISITS, select } from './jsonpath';
import { Parsed, Step, parseContainerPath, parseFixedPath } from './jsonpath-parser';
import { DEFAULT_POD_PATHS, PodPaths } from './mapping';
import { knownWorkload } from './workload-kinds';
import { FieldPath, formatPath } from '../../manifest/field-path';
import { Json, JsonMap, at, isMap, setKey } from '../../manifest/json';
import { groupKindOf } from '../../manifest/kind';
import { Manifest } from '../../manifest/manifest';
import { LocatedContainer } from '../../manifest/workload';
import { decodeGo } from '../../validation/go-json/decode';
import { encodeGo } from '../../validation/go-json/encode';
import { EXPECTED, goTypeOf } from '../../validation/go-json/go-type';
import { quote } from '../../validation/wording';

/** A workload that does not fit the paths of its mapping. */
export class PathMismatch extends Error {
  /**
   * @param templateField the field of the mapping's template that led to the fault
   * @param workloadField where the fault is in the workload; undefined if the mapping is not valid in itself
   */
  constructor(message: string, public readonly templateField: FieldPath, public readonly workloadField?: FieldPath) {
    super(message);
  }
}

/** A field that a fixed path names. */
export class Slot<T extends Json> {
  /** As Go decodes it: a private copy, which is empty if the field is absent. */
  public value: T;

  constructor(private readonly owner: LocatedContainer, private readonly keys: readonly string[], private readonly templateField: FieldPath) {
    if (keys.length === 0) throw new PathMismatch('the path names no field', templateField, owner.path);
    let value: Json | undefined = owner.container;
    keys.forEach((key, depth) => {
      if (!isMap(value) && value !== undefined && value !== null) throw this.mismatch(keys.slice(0, depth), 'a map');
      value = at(value, key);
    });
    const type = GO_TYPES[templateField.at(-1) as keyof typeof GO_TYPES];
    const { value: decoded, mismatches: [wrong] } = decodeGo(value, type, { keepQuantities: true });
    if (wrong) throw this.mismatch([...keys, ...wrong.path], EXPECTED[goTypeOf(wrong.node)]);
    this.value = encodeGo(decoded, type) as T;
  }

  public get path(): FieldPath {
    return [...this.owner.path, ...this.keys];
  }

  /** The field as the workload has it. */
  public get written(): T | undefined {
    return (at(this.owner.container, ...this.keys) ?? undefined) as T | undefined;
  }

  /** Changes the workload, and creates the parents that it lacks. */
  public write(value: T = this.value): void {
    let parent = this.owner.container;
    this.keys.slice(0, -1).forEach((key, depth) => {
      const child = at(parent, key) ?? {};
      if (!isMap(child)) throw this.mismatch(this.keys.slice(0, depth + 1), 'a map');
      setKey(parent, key, child);
      parent = child;
    });
    setKey(parent, this.keys.at(-1)!, value);
  }

  private mismatch(below: FieldPath, expected: string): PathMismatch {
    const path = [...this.owner.path, ...below];
    return new PathMismatch(`${formatPath(path)} must be ${expected}, but is ${typeName(at(this.owner.container, ...below))}`, this.templateField, path);
  }
}

export interface ContainerView {
  readonly path: FieldPath;
  /** Undefined if the mapping has no name expression for it. */
  readonly name?: Slot<string>;
  readonly env: Slot<JsonMap[]>;
  readonly mounts: Slot<JsonMap[]>;
}

/** The parts of a workload that a binding changes. */
export interface PodView {
  readonly workloadAnnotations: Slot<JsonMap>;
  readonly annotations: Slot<JsonMap>;
  readonly containers: readonly ContainerView[];
  readonly volumes: Slot<JsonMap[]>;
  /** The first container path whose matches come in a random order. */
  readonly unorderedPath?: FieldPath;
}

/** @throws PathMismatch where the controller's projection would fail */
export function viewOf(workload: Manifest, paths: PodPaths): PodView {
  const compiled = compile(paths);
  const root = { path: [], container: workload };
  const containers: ContainerView[] = [];
  let unorderedPath: FieldPath | undefined;

  compiled.containers.forEach(({ path: steps, name, env, volumeMounts }, index) => {
    const field = (key: string): FieldPath => ['containers', index, key];
    const selection = select(steps, workload);
    if (!selection) throw new PathMismatch(`the path visits more than ${MAX_VISITS} values`, field('path'), []);
    if (selection.unordered) unorderedPath ??= field('path');
    for (const { path, value } of selection.matches) {
      if (!isMap(value)) throw new PathMismatch(`${formatPath(path) || 'the match'} must be a container, but is ${typeName(value)}`, field('path'), path);
      const owner = { path, container: value };
      containers.push({
        path,
        name: name && new Slot(owner, name, field('name')),
        env: new Slot(owner, env, field('env')),
        mounts: new Slot(owner, volumeMounts, field('volumeMounts')),
      });
    }
  });
  return {
    workloadAnnotations: new Slot(root, ['metadata', 'annotations'], ['annotations']),
    annotations: new Slot(root, compiled.annotations, ['annotations']),
    containers,
    volumes: new Slot(root, compiled.volumes, ['volumes']),
    unorderedPath,
  };
}

export function describeContainer({ name, path }: ContainerView): string {
  return name?.value ? `container ${quote(name.value)}` : `the container at ${formatPath(path) || 'the top'}`;
}

/** The containers of a known kind of workload that has no pod template at `spec.template`. */
export function containersOf(object: Manifest): LocatedContainer[] | undefined {
  const workload = knownWorkload(groupKindOf(object));
  if (!workload || workload.paths === DEFAULT_POD_PATHS) return undefined;
  return compile(workload.paths).containers
    .flatMap(({ path }) => select(path, object)?.matches ?? [])
    .flatMap(({ path, value }) => isMap(value) ? [{ path, container: value }] : []);
}

type Keys = readonly string[];

interface CompiledPaths {
  readonly annotations: Keys;
  readonly containers: readonly { readonly path: readonly Step[]; readonly name?: Keys; readonly env: Keys; readonly volumeMounts: Keys }[];
  readonly volumes: Keys;
}

const COMPILED = new WeakMap<PodPaths, CompiledPaths>();

function compile(paths: PodPaths): CompiledPaths {
  const parsed = <T>(parse: (text: string) => Parsed<T>, text: string, ...field: FieldPath): T => {
    const { path, problem } = parse(text);
    if (problem !== undefined) throw new PathMismatch(`the mapping's path ${quote(text)} is not valid: ${problem}`, field);
    return path;
  };
  const compiled = COMPILED.get(paths) ?? {
    annotations: parsed(parseFixedPath, paths.annotations, 'annotations'),
    containers: paths.containers.map(({ path, name, env, volumeMounts }, index) => ({
      path: parsed(parseContainerPath, path, 'containers', index, 'path'),
      name: name === undefined ? undefined : parsed(parseFixedPath, name, 'containers', index, 'name'),
      env: parsed(parseFixedPath, env, 'containers', index, 'env'),
      volumeMounts: parsed(parseFixedPath, volumeMounts, 'containers', index, 'volumeMounts'),
    })),
    volumes: parsed(parseFixedPath, paths.volumes, 'volumes'),
  };
  COMPILED.set(paths, compiled);
  return compiled;
}

/** Never the value itself, which may be a credential. */
function typeName(value: Json | undefined): string {
  if (value === undefined || value === null) return 'null';
  return Array.isArray(value) ? 'a list' : isMap(value) ? 'a map' : `a ${typeof value}`;
}
