import { Construct, IConstruct } from 'constructs';
import { FieldPath } from '../manifest/field-path';
import { Json, at, isMap, jsonEqual } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { Checks, Verdict } from '../synth/checks';
import { enableChecks } from '../synth/hook';
import { PulumiObject, pulumiObjectsOf } from '../tools/pulumi-objects';
import { PulumiOptions } from '../tools/pulumi-resources';

/** A chart, rendered and judged. */
export interface Build {
  readonly scope: IConstruct;
  readonly objects: readonly PulumiObject[];
  readonly verdict: Verdict;
}

/** Where some inputs end up in each object of a build. */
export interface Trace {
  /** The build with other values for those inputs, unless the chart function refused them. */
  readonly contrast?: Build;
  /** The fields that depend on the inputs. Undefined if the contrast lacks the object, so that any field may. */
  pathsIn(object: PulumiObject): FieldPath[] | undefined;
}

export const NO_TRACE: Trace = { pathsIn: () => [] };

const IDENTITY = ['apiVersion', 'kind', 'name', 'namespace'];

export function buildOf(scope: IConstruct, options: PulumiOptions): Build {
  if (!Construct.isConstruct(scope)) throw new Error('chart must be a construct, or a function that returns one');
  const { charts, invalid } = enableChecks(scope).renderValidated();
  const verdict = Checks.of(scope).verdict(charts);
  const objects = pulumiObjectsOf(scope, charts, { ...options, formatVersion: 2 });
  return { scope, objects, verdict: { ...verdict, problems: [...invalid, ...verdict.problems] } };
}

/** Compares a build with one from other values. This finds a value even where the chart function has encoded it, or cut it up. */
export function trace(build: Build, buildContrast: () => Build): Trace {
  let contrast: Build;
  try {
    contrast = buildContrast();
  } catch {
    return { pathsIn: () => undefined };
  }
  const [own, others] = [build, contrast].map(({ objects }) => groupBy(objects, ({ document }) => document.constructPath));
  const paths = new Map([...own].flatMap(([constructPath, objects]) => objects.map((object, index) => {
    const twin = others.get(constructPath)?.[index];
    return [object, twin && differences(object.resources[0].manifest, twin.resources[0].manifest, [])];
  })));
  return { contrast, pathsIn: object => paths.get(object) };
}

/** Whether a field tells which object a manifest is. Pulumi needs those to be known, and stores them in plain text. */
export function isIdentity(path: FieldPath): boolean {
  return IDENTITY.includes(String(path[0] === 'metadata' ? path[1] ?? 'name' : path[0]));
}

/** Every field of a manifest, other than those of its identity. */
export function bodyOf(manifest: Manifest): FieldPath[] {
  const metadata = Object.keys(manifest.metadata ?? {}).map(field => ['metadata', field]);
  return [...Object.keys(manifest).map(field => [field]), ...metadata].filter(path => !isIdentity(path) && at(manifest, ...path) !== undefined);
}

/** The provider can keep only a whole list secret, so lists are not entered. Neither is a map whose keys differ, since a key may be the value. */
function differences(value: Json | undefined, other: Json | undefined, path: FieldPath): FieldPath[] {
  if (value === undefined || jsonEqual(value, other)) return [];
  if (!isMap(value) || !isMap(other)) return [path];
  const isTop = path.length === 0 || (path.length === 1 && path[0] === 'metadata');
  // The provider takes any map with this `kind` for a Secret, and then forgets the secrets in its other fields.
  if (!isTop && (value.kind === 'Secret' || !jsonEqual(Object.keys(value).sort(), Object.keys(other).sort()))) return [path];
  return Object.keys(value).flatMap(key => differences(value[key], at(other, key), [...path, key]));
}
