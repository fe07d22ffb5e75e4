import * as api from '..';
import { ConvertContext, Converter } from '../../convert/converter';
import { enumMember, optional, symbolic } from '../../convert/expression';
import { selectorFrom, stringsFrom } from '../../convert/values';
import { IWorkload } from '../../core/binding';
import * as references from '../../core/references';
import { at, jsonEqual, stringAt } from '../../manifest/json';
import { SECRET, versionOf } from '../../manifest/kind';
import { Manifest, identify } from '../../manifest/manifest';
import { sortedEntries } from '../../manifest/maps';
import { dataKeys } from '../../manifest/secret';
import { selectorTerms } from '../../manifest/selector';
import { Binding, isDirect, readBinding } from '../api/binding';
import { parseContainerPath } from '../api/jsonpath-parser';
import { SERVICE_BINDING, WORKLOAD_MAPPING } from '../api/kinds';
import { ANY_VERSION, PodPaths, containerAt, podPathsAt, readMapping } from '../api/mapping';
import { WORKLOADS, isShipped, mappedResource, mappingName } from '../api/workload-kinds';
import { defaultNamePath } from '../container-paths';

const servicebinding = symbolic('servicebinding', api);
const ObjectRef = symbolic('ObjectRef', references.ObjectRef);

const PRESETS = ['kedaScaledJob', 'tektonTask', 'sparkApplication', 'scheduledSparkApplication', 'kserveInferenceService', 'cronJob'] as const;
const KIND_CONSTANTS = ['DEPLOYMENT', 'STATEFUL_SET', 'DAEMON_SET', 'REPLICA_SET', 'JOB', 'CRON_JOB', 'POD'] as const;

const binding: Converter = {
  kind: SERVICE_BINDING,
  convert(manifest, context) {
    const read = readBinding(manifest);
    const { service, type, provider, env } = read;
    const { namespace } = identify(manifest);
    const secret = isDirect(service) ? context.manifest(SECRET, service.name, namespace) : undefined;

    return new servicebinding.ServiceBinding(context.scope, context.id, {
      // A reference to a claim's construct would stand for its Secret, which is not what the manifest names.
      service: isDirect(service) ? context.secretRef(service.name, namespace) : ObjectRef.fromAttributes(service),
      workload: workloadFrom(read, namespace, context),
      bindingName: optional(stringAt(manifest, 'spec', 'name') ?? ''),
      type: type || undefined,
      provider: provider || undefined,
      secretHasType: !type && isDirect(service) && !(secret && dataKeys(secret).includes('type')) || undefined,
      containers: stringsFrom(at(manifest, 'spec', 'workload', 'containers')),
      env: envFrom(env),
      apiVersion: apiVersionFrom(manifest),
    });
  },
};

const mapping: Converter = {
  kind: WORKLOAD_MAPPING,
  preferredId: manifest => identify(manifest).name.split('.')[0],
  convert(manifest, { scope, id }) {
    const { name } = identify(manifest);
    const templates = readMapping(manifest.spec);
    const anyVersion = templates.find(({ version }) => version === ANY_VERSION);
    const others = templates.filter(template => template !== anyVersion);
    const options = { createRole: isShipped(name) ? undefined : false, writeDefaultPaths: optional(false), apiVersion: apiVersionFrom(manifest) };

    const preset = PRESETS.find(key => mappingName(WORKLOADS[key]) === name && anyVersion && arePathsEqual(anyVersion, WORKLOADS[key].paths));
    if (preset && others.length === 0) return servicebinding.ClusterWorkloadResourceMapping[preset](scope, id, options);
    const { group, plural } = mappedResource(name);
    return new servicebinding.ClusterWorkloadResourceMapping(scope, id, {
      group,
      plural,
      shape: anyVersion && shapeFrom(anyVersion),
      versions: others.length > 0 ? Object.fromEntries(others.map(template => [template.version, shapeFrom(template)])) : undefined,
      ...options,
    });
  },
};

/** The prop is written in the order of the names. Any other list goes whole into `overrides`: patches by index would break at the next edit. */
function envFrom(env: Binding['env']): Record<string, string> | undefined {
  const variables = Object.fromEntries(env.map(({ name, key }) => [name, key]));
  const names = sortedEntries(variables).map(([name]) => name);
  return env.length > 0 && jsonEqual(names, env.map(({ name }) => name)) ? variables : undefined;
}

function apiVersionFrom(manifest: Manifest): api.ApiVersion | undefined {
  return optional(enumMember(servicebinding.ApiVersion, versionOf(manifest.apiVersion)));
}

function workloadFrom({ workload, selector }: Binding, namespace: string | undefined, context: ConvertContext): IWorkload {
  if (workload.name || !selector) return context.objectRef({ ...workload, namespace });
  const { apiVersion, kind: kindName } = workload;
  const constant = KIND_CONSTANTS.find(key => api.WorkloadKind[key].apiVersion === apiVersion && api.WorkloadKind[key].kind === kindName);
  const kind = constant ? servicebinding.WorkloadKind[constant] : servicebinding.WorkloadKind.of(apiVersion, kindName);
  if (selectorTerms(selector).length === 0) return servicebinding.Workload.all(kind);
  return servicebinding.Workload.fromSelector(kind, selectorFrom(selector)!);
}

function shapeFrom(paths: PodPaths): api.WorkloadShape {
  const root = paths.volumes.replace(/\.spec\.volumes$/, '');
  if (arePathsEqual(paths, podPathsAt(root))) return servicebinding.WorkloadShape.podTemplateAt(root);

  const assumed = containerAt('');
  return servicebinding.WorkloadShape.fromPaths({
    annotations: paths.annotations,
    containers: paths.containers.map(({ path, name, env, volumeMounts }) => ({
      path,
      name: name === defaultNamePath(parseContainerPath(path).path ?? []) ? undefined : name ?? '',
      env: env === assumed.env ? undefined : env,
      volumeMounts: volumeMounts === assumed.volumeMounts ? undefined : volumeMounts,
    })),
    volumes: paths.volumes,
  });
}

function arePathsEqual(a: PodPaths, b: PodPaths): boolean {
  const pathsOf = ({ annotations, containers, volumes }: PodPaths): string[][] =>
    [[annotations, volumes], ...containers.map(({ path, name = '', env, volumeMounts }) => [path, name, env, volumeMounts])];
  return jsonEqual(pathsOf(a), pathsOf(b));
}

export const CONVERTERS: readonly Converter[] = [binding, mapping];
