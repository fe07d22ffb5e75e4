// Reads the files of the options `schemas` and `policies`.
import { outlinesOf } from './crd-outlines';
import { listFiles, readText } from '../manifest/files';
import { InputError } from '../manifest/input-error';
import { JsonMap, isMap } from '../manifest/json';
import { unwrapLists } from '../manifest/lists';
import { failureOf, formatOmission } from '../manifest/omission';
import { parseStream } from '../manifest/parse';
import type { Definition } from '../validation/schema/well-formed';

/** The CRDs and OpenAPI documents at some paths. Throws an `InputError` if a path has none, or a file that may hold one cannot be read. */
export function readSchemas(paths: readonly string[]): Definition[] {
  return paths.flatMap(path => {
    const found = textsAt(path, /CustomResourceDefinition|openapi|swagger/)
      .flatMap(({ file, text }) => fromJson(file, text) ?? outlinesOf(file, text, () => parse(file, text)) ?? parse(file, text))
      .filter(({ value }) => isSchema(value));
    if (found.length === 0) throw new InputError(`${path}: holds no CRD and no OpenAPI v3 document`);
    return found;
  });
}

/** Every object at some paths, as a parameter can be of any kind. Throws an `InputError` if none is a policy, or a file cannot be read. */
export function readPolicies(paths: readonly string[]): Definition[] {
  const found = paths.flatMap(path => textsAt(path, /apiVersion/)).flatMap(({ file, text }) => parse(file, text));
  if (paths.length > 0 && !found.some(({ value }) => value.kind === 'ValidatingAdmissionPolicy')) {
    throw new InputError(`${paths.join(', ')}: holds no ValidatingAdmissionPolicy`);
  }
  return found;
}

function isSchema(value: JsonMap): boolean {
  return value.kind === 'CustomResourceDefinition' || (value.kind === undefined && (value.openapi ?? value.swagger) !== undefined);
}

/** @param telltale what the text of a file in a folder must have for it to be parsed */
function textsAt(path: string, telltale: RegExp): { file: string; text: string }[] {
  const { files, walked } = reading(path, () => listFiles(path, [], () => false)!);
  return files.map(file => ({ file, text: reading(file, () => readText(file)) })).filter(({ text }) => !walked || telltale.test(text));
}

/** `JSON.parse` is several times as fast as the reader of manifests. That one gives the lines for an error. */
function fromJson(file: string, text: string): Definition[] | undefined {
  try {
    return unwrapLists(JSON.parse(text)).map(({ value }) => value).filter(isMap)
      .map((value, index) => ({ value, file, lineOf: path => parse(file, text)[index].lineOf(path) }));
  } catch {
    return undefined;
  }
}

function parse(file: string, text: string): Definition[] {
  return reading(file, () => parseStream(text)).flatMap(document => unwrapLists(document.value).flatMap(({ value, path }): Definition[] => (
    isMap(value) ? [{ value, file, lineOf: field => document.lineOf([...path, ...field]) }] : []
  )));
}

function reading<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new InputError(formatOmission(failureOf(file, error)));
  }
}
