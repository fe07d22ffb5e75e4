import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../manifest/input-error';
import { JsonMap, mapAt } from '../../manifest/json';
import { COMPLETE } from '../../validation/schema/openapi';
import { Kubectl } from '../kubectl';

const INDEX = '/openapi/v3';
const GROUP_VERSION = /^(?:api|apis\/[a-z0-9.-]+)\/[a-z0-9-]+$/;
const SAVED_FILE = /^apis?_[a-z0-9._-]+\.openapi\.json$/;
const TIMEOUT_MILLIS = 60_000;
const PARALLEL_REQUESTS = 6;

export interface SavedSchemas {
  readonly count: number;
  /** Why the document of a group and version could not be read. */
  readonly faults: readonly string[];
}

/** Saves the OpenAPI document of each API group and version that the cluster serves, and removes the files of those that it no longer serves. */
export async function saveSchemas(kubectl: Kubectl, folder: string): Promise<SavedSchemas> {
  const index = await kubectl.read(INDEX, TIMEOUT_MILLIS);
  if ('fault' in index) throw new InputError(index.fault);
  const served = Object.keys(mapAt(index.body, 'paths') ?? {}).filter(path => GROUP_VERSION.test(path)).sort();
  if (served.length === 0) throw new InputError(`the cluster lists no documents at ${INDEX}`);

  const documents = new Map<string, JsonMap>();
  const faults = new Map<string, string>();
  const queue = served.values();
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, async () => {
    for (const path of queue) {
      const answer = await kubectl.read(`${INDEX}/${path}`, TIMEOUT_MILLIS);
      if ('fault' in answer) faults.set(path, answer.fault);
      if ('body' in answer) documents.set(path, answer.body);
    }
  }));

  try {
    mkdirSync(folder, { recursive: true });
    for (const file of readdirSync(folder).filter(name => SAVED_FILE.test(name) && !served.map(fileOf).includes(name))) rmSync(join(folder, file));
    for (const [path, document] of documents) {
      const isComplete = ![...faults.keys()].some(other => groupOf(other) === groupOf(path));
      writeFileSync(join(folder, fileOf(path)), `${JSON.stringify({ [COMPLETE]: isComplete, ...withBarePaths(document) }, undefined, 1)}\n`);
    }
  } catch (error) {
    throw new InputError(`cannot save the schemas: ${(error as Error).message}`);
  }
  return { count: documents.size, faults: served.flatMap(path => faults.get(path) ?? []) };
}

function fileOf(path: string): string {
  return `${path.replaceAll('/', '_')}.openapi.json`;
}

function groupOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/'));
}

/** The operations are most of a document. That of a patch tells all that is needed: a kind's plural, scope and subresources. */
function withBarePaths(document: JsonMap): JsonMap {
  const paths = Object.keys(mapAt(document, 'paths') ?? {}).flatMap(path => {
    const { parameters, responses, ...patch } = mapAt(document, 'paths', path, 'patch') ?? {};
    return Object.keys(patch).length > 0 ? [[path, { patch }]] : [];
  });
  // A group of reviews has no patch. Without any path, its kinds would be taken for ones that can be stored.
  return { ...document, paths: paths.length > 0 ? Object.fromEntries(paths) : document.paths };
}
