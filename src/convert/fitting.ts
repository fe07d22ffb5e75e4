import * as cdk8s from 'cdk8s';
import { Construct } from 'constructs';
import { Difference, differences } from './differences';
import { expressionOf, optional, settled, symbolic } from './expression';
import { Trial, dropOptionals } from './pruning';
import { JsonPatch, Statement, invocationOf } from './statement';
import { stringMapFrom, stringsFrom } from './values';
import { Json, JsonMap, at, isMap, jsonEqual, leaves, mapAt, setKey, stringAt } from '../manifest/json';
import { Manifest } from '../manifest/manifest';

const ApiObject = symbolic('ApiObject', cdk8s.ApiObject, 'cdk8s');

/** Adds metadata to a converter's construct, leaves out what makes no difference, and mends the rest. False if the input cannot be reached. */
export function fitConstruct(statement: Statement, wanted: Manifest, trial: Trial): boolean {
  const { args } = statement.creation;
  const last = args.length > 2 ? args.pop() : undefined;
  const given = settled(last) as object | undefined;
  const props: Record<string, unknown> = { metadata: optional(metadataFor(wanted)), ...given };
  args.push(props);

  dropOptionals(statement, wanted, trial);
  const rendered = trial.render(statement);
  if (!rendered) return false;

  // Overriding a list would repeat it whole and leave its typed prop dead, so what lies in a list is patched.
  const overridable = differences(rendered, wanted).filter(isOverridable);
  if (overridable.length > 0) {
    props.overrides = overridable.reduce<JsonMap>((overrides, { path, wanted: value }) => graft(overrides, path as string[], value ?? null), {});
    statement.mended = true;
  }
  const wasOmissible = given === undefined || expressionOf(last) !== undefined;
  if (wasOmissible && Object.values(props).every(value => settled(value) === undefined)) args.pop();
  return patch(statement, wanted, trial);
}

/** A plain ApiObject for a manifest, with patches for what cdk8s would drop or refuse. Undefined if even those do not reach it. */
export function plainObject(wanted: Manifest, scope: Construct, id: string, trial: Trial): Statement | undefined {
  const { apiVersion, kind, metadata: _, ...fields } = renderable(wanted) as Manifest;
  const { name, namespace, labels, annotations, finalizers, ownerReferences, ...untyped } = mapAt(renderable(wanted), 'metadata') ?? {};
  const metadata = {
    name: stringAt(name),
    namespace: optional(stringAt(namespace)),
    labels: optional(stringMapFrom(labels)),
    annotations: optional(stringMapFrom(annotations)),
    finalizers: optional(stringsFrom(finalizers)),
    ...untyped,
  };
  const statement = new Statement(new ApiObject(scope, id, { apiVersion, kind, metadata, ...fields }), false);
  dropOptionals(statement, wanted, trial);
  return patch(statement, wanted, trial) ? statement : undefined;
}

function metadataFor(manifest: Manifest): object {
  const entries = (field: string): object | undefined => {
    const map = stringMapFrom(at(manifest, 'metadata', field));
    return optional(map && Object.fromEntries(Object.entries(map).map(([key, value]) => [key, optional(value)])));
  };
  const name = stringAt(manifest, 'metadata', 'name');
  return {
    name: optional(name),
    generateName: name === undefined ? stringAt(manifest, 'metadata', 'generateName') : undefined,
    namespace: optional(stringAt(manifest, 'metadata', 'namespace') ?? ''),
    labels: entries('labels'),
    annotations: entries('annotations'),
    finalizers: optional(stringsFrom(at(manifest, 'metadata', 'finalizers'))),
  };
}

/** A merge patch cannot reach into a list, write a null, or replace a map whole. */
function isOverridable({ path, actual, wanted }: Difference): boolean {
  const holdsNull = [...leaves(wanted)].some(([below, leaf]) => leaf === null && below.every(step => typeof step === 'string'));
  return path.length > 0 && path.every(step => typeof step === 'string') && !holdsNull && !(isMap(actual) && isMap(wanted));
}

/** Sets a field in place. No difference lies within another, so this never changes a value that it has set. */
function graft(map: JsonMap, [key, ...rest]: readonly string[], value: Json): JsonMap {
  setKey(map, key, rest.length > 0 ? graft(mapAt(map, key) ?? {}, rest, value) : value);
  return map;
}

function patch(statement: Statement, wanted: Manifest, trial: Trial): boolean {
  const rendered = trial.render(statement);
  if (!rendered) return false;
  const patches = differences(rendered, wanted).map(({ path, actual, wanted: value }) => {
    const pointer = path.map(step => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
    if (value === undefined) return JsonPatch.remove(pointer);
    return actual === undefined && typeof path.at(-1) === 'string' ? JsonPatch.add(pointer, value) : JsonPatch.replace(pointer, value);
  });
  if (patches.length === 0) return true;

  statement.followUps.push(...patches.map(one => invocationOf(statement.variable<cdk8s.ApiObject>().addJsonPatch(one))));
  statement.mended = true;
  return jsonEqual(trial.render(statement), wanted);
}

/** A value without the keys that make a plain ApiObject throw, or that it drops. */
function renderable(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map(item => renderable(item) ?? null);
  if (!isMap(value)) return value;
  const kept = Object.entries(value).filter(([key, child]) => key !== 'constructor' && key !== '__proto__' && child !== null);
  return Object.fromEntries(kept.map(([key, child]) => [key, renderable(child)]));
}
