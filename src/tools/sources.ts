import { parse } from 'node:path';
import { ClusterContext, ClusterStatement } from '../manifest/cluster';
import { formatPath } from '../manifest/field-path';
import { InputError } from '../manifest/input-error';
import { Json } from '../manifest/json';
import { unwrapLists } from '../manifest/lists';
import { Document, isManifest } from '../manifest/manifest';
import { printable } from '../manifest/printable';
import type { Input, Layout, ReadOptions } from '../manifest/read';
import type { Additions, Registry } from '../validation/registry';

/** The manifests of a library call, with `List`s opened. They are taken to go to one cluster. */
export function documentsFrom(manifests: readonly unknown[]): Document[] {
  return manifests.flatMap((manifest, index) => unwrapLists(manifest as Json, [index])).map(({ value, path }) => {
    if (!isManifest(value)) throw new InputError(`item ${formatPath(path)} is no Kubernetes manifest: it needs an apiVersion and a kind`);
    return { manifest: value, scope: '' };
  });
}

/** Reads files and folders as the command line does, and throws if any cannot be read. */
export function inputFrom({ kinds }: Registry, paths: readonly string[], options: Omit<ReadOptions, 'kinds'>): Input {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most apps read no file
  const { formatOmission, readPaths }: typeof import('../manifest/read') = require('../manifest/read');
  const input = readPaths(paths, { ...options, kinds });
  if (input.failures.length > 0) throw new InputError(input.failures.map(failure => printable(formatOmission(failure))).join('\n'));
  return input;
}

/** The previous manifests that options name, or undefined if they name none. */
export function previousFrom(
  registry: Registry,
  { previous, previousPaths }: { readonly previous?: readonly unknown[]; readonly previousPaths?: readonly string[] },
  options: Omit<ReadOptions, 'kinds'>,
): Document[] | undefined {
  if (!previous && !previousPaths) return undefined;
  const read = previousPaths?.length ? inputFrom(registry, previousPaths, { ...options, allowEmpty: 'list' }).documents : [];
  return [...documentsFrom(previous ?? []), ...read];
}

/** The options that add to the registry. */
export interface AdditionOptions {
  readonly schemas?: readonly string[];
  readonly policies?: readonly string[];
  readonly requireSchemas?: boolean;
}

/** Reads the schemas and policies that options name. It has no key for what they leave out. */
export function additionsFrom({ schemas, policies, requireSchemas }: AdditionOptions): Additions {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most apps read no file
  const reader = (): typeof import('./definitions') => require('./definitions');
  return {
    ...schemas && { schemas: reader().readSchemas(schemas) },
    ...policies && { policies: reader().readPolicies(policies) },
    ...requireSchemas !== undefined && { requireSchemas },
  };
}

/** What options state about every cluster of a run. It has no key for what they leave out. */
export function statementFrom(options: ClusterStatement & { readonly clusterFile?: string }): ClusterStatement {
  const { platform, openshift, gardener, bootImageOwner, clusterFile } = options;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most apps read no file
  const facts = clusterFile === undefined ? undefined : (require('../validation/facts-file') as typeof import('../validation/facts-file')).readFacts(clusterFile);
  return Object.fromEntries(Object.entries({ platform, openshift, gardener, bootImageOwner, facts }).filter(([, value]) => value !== undefined));
}

/** Where the files go. With a facts file, all go to the one cluster that it describes, whatever the config file says. */
export function layoutOf(clusterFile: string | undefined, config?: Layout): Layout | undefined {
  if (clusterFile === undefined) return config;
  const cluster = new ClusterContext({ name: parse(clusterFile).name });
  return {
    excludes: file => config?.excludes(file) ?? false,
    clusterOf: () => cluster,
    ignoredRulesIn: file => config?.ignoredRulesIn?.(file) ?? [],
  };
}
