// What a ClusterWorkloadResourceMapping must satisfy: on its own, and against the workloads that are bound through it.
import { FieldPath } from '../../../manifest/field-path';
import { listAt, stringAt } from '../../../manifest/json';
import { groupKindOf, versionOf } from '../../../manifest/kind';
import { Manifest, formatIdentity } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { parseContainerPath, parseFixedPath } from '../jsonpath-parser';
import { SERVICE_BINDING, WORKLOAD_MAPPING } from '../kinds';
import { DEFAULT_POD_PATHS, templateIndex } from '../mapping';
import { Target, targetsLedBy } from '../targets';
import { knownWorkload } from '../workload-kinds';

const WEBHOOK = 'servicebinding/runtime apis/v1/clusterworkloadresourcemapping_webhook.go';
const PROJECTOR = 'servicebinding/runtime projector/metapodtemplate.go';

const versionUnique: Rule = {
  id: 'servicebinding/version-unique',
  severity: Severity.ERROR,
  summary: 'No two templates of a mapping are for the same version.',
  source: WEBHOOK,
  kinds: [WORKLOAD_MAPPING],
  check({ object }, report) {
    const seen = new Set<string | undefined>();
    listAt(object, 'spec', 'versions').forEach((template, index) => {
      const version = stringAt(template, 'version');
      if (version && seen.has(version)) report(['spec', 'versions', index, 'version'], `an earlier template is for ${quote(version)} too`, 'merge the two, or remove one');
      seen.add(version);
    });
  },
};

const fixedPath: Rule = {
  id: 'servicebinding/fixed-path',
  severity: Severity.ERROR,
  summary: 'The paths of annotations, volumes, and a container\'s name, env and mounts hold only field names.',
  source: WEBHOOK,
  kinds: [WORKLOAD_MAPPING],
  check({ object }, report) {
    for (const [path, text] of fixedPaths(object)) {
      const { problem } = parseFixedPath(text);
      if (problem) report(path, `${quote(text)} is not a fixed path: ${problem}`, 'write only fields, each after a dot, as in .spec.volumes');
    }
  },
};

const containerPath: Rule = {
  id: 'servicebinding/container-path',
  severity: Severity.ERROR,
  summary: 'The path of a container is one expression in the JSONPath of Kubernetes.',
  source: WEBHOOK,
  kinds: [WORKLOAD_MAPPING],
  check({ object }, report) {
    for (const [path, text] of containerFields(object, 'path')) {
      const { problem } = parseContainerPath(text);
      if (problem) report(path, `${quote(text)} is not a JSONPath: ${problem}`, 'write it as for kubectl, without the braces, as in .spec.containers[*]');
    }
  },
};

const mappingName: Rule = {
  id: 'servicebinding/mapping-name',
  severity: Severity.WARNING,
  summary: 'A mapping is named <plural>.<group>, the only name that the controller looks up.',
  source: 'servicebinding/runtime resolver/cluster.go',
  kinds: [WORKLOAD_MAPPING],
  check({ identity: { name } }, report) {
    if (name === '' || name.includes('.')) return;
    report(['metadata', 'name'], `${quote(name)} has no group, so the controller never looks it up`, 'name it <plural>.<group>; a kind of the core group cannot be mapped, so bake its bindings');
  },
};

const pathUseless: Rule = {
  id: 'servicebinding/path-useless',
  severity: Severity.WARNING,
  summary: 'Each path of a mapping can lead to a field.',
  source: PROJECTOR,
  kinds: [WORKLOAD_MAPPING],
  check({ object }, report) {
    for (const [path, text] of containerFields(object, 'path')) {
      const steps = parseContainerPath(text).path;
      if (steps?.length === 0) {
        report(path, `${quote(text)} takes the whole workload for a container`, 'say where the containers are, as in .spec.containers[*]');
      } else if (steps?.[0].type === 'literal' || steps?.some(step => step.type === 'word')) {
        report(path, `${quote(text)} has a word without a dot before it, and so matches no container`, 'start each field with a dot');
      }
    }
    for (const [path, text] of fixedPaths(object)) {
      const fields = parseFixedPath(text).path;
      if (fields?.length === 0 || fields?.includes('')) {
        report(path, `${quote(text)} has ${fields.length === 0 ? 'no field' : 'a field without a name'}`, 'write a name after each dot, as in .spec.volumes');
      }
    }
  },
};

const versionUncovered: Rule = {
  id: 'servicebinding/version-uncovered',
  severity: Severity.WARNING,
  summary: 'A mapping has a template for the version of each workload that is bound through it.',
  source: 'servicebinding/runtime projector/mapping.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    for (const target of targetsLedBy(subject, inventory)) {
      if (!target.source || target.view?.containers.length !== 0 || templateOf(target)) continue;
      const version = quote(versionOf(target.workload.identity.apiVersion));
      const message = `no template is for the version ${version}, and ${formatIdentity(target.workload.identity)} has no container at spec.template`;
      report(['spec', 'versions'], message, `add a template for ${version} or "*"`, { on: target.source });
    }
  },
};

const noContainer: Rule = {
  id: 'servicebinding/no-container',
  severity: Severity.WARNING,
  summary: 'A mapping finds a container in each workload that is bound through it.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    for (const target of targetsLedBy(subject, inventory)) {
      const template = target.view?.containers.length === 0 && templateOf(target);
      if (!template) continue;
      const message = `no container path matches in ${formatIdentity(target.workload.identity)}, so the binding is ready and nothing mounts it`;
      report(fieldOf(target, template, ['containers', 0, 'path']), message, 'give the path of its containers', { on: target.source });
    }
  },
};

const projectionFails: Rule = {
  id: 'servicebinding/projection-fails',
  severity: Severity.WARNING,
  summary: 'Each bound workload has the types that its mapping expects, and its containers match in a fixed order.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    for (const target of targetsLedBy(subject, inventory)) {
      const { workload, source, view, mismatch } = target;
      const template = (mismatch || view?.unorderedPath) && templateOf(target);
      if (template && view?.unorderedPath) {
        const message = `matches under several keys of ${formatIdentity(workload.identity)}, which the controller walks in random order, so it mixes the containers up`;
        report(fieldOf(target, template, view.unorderedPath), message, 'list each container\'s path, without ".*" or ".."', { on: source });
      }
      if (!mismatch?.workloadField) continue;
      if (template) {
        const message = `the projection into ${formatIdentity(workload.identity)} fails, which blocks writes to it: ${mismatch.message}`;
        report(fieldOf(target, template, mismatch.templateField), message, 'correct the path or the workload; a list of containers needs [*]', { on: source });
      } else if (source || hasNoOtherMapping(target)) {
        report(mismatch.workloadField, `the projection of its bindings fails, which blocks writes to it: ${mismatch.message}`, 'correct this field', { on: workload });
      }
    }
  },
};

/** Whether the cluster is unlikely to hold a mapping that the input lacks. */
function hasNoOtherMapping({ workload }: Target): boolean {
  const known = knownWorkload(groupKindOf(workload.identity));
  return known !== undefined && (known.shipped || known.paths === DEFAULT_POD_PATHS);
}

/** The path of the template in force, if a mapping of the input has one. */
function templateOf({ source, mapping, workload }: Target): FieldPath | undefined {
  const index = templateIndex(mapping, versionOf(workload.identity.apiVersion));
  return source && index >= 0 ? ['spec', 'versions', index] : undefined;
}

/** The path of a template's field. If the template lists no containers, the path of a container's field ends at `containers`. */
function fieldOf({ source }: Target, template: FieldPath, field: FieldPath): FieldPath {
  const isDefaulted = field[0] === 'containers' && listAt(source?.object, ...template, 'containers').length === 0;
  return [...template, ...isDefaulted ? ['containers'] : field];
}

function fixedPaths(mapping: Manifest): [FieldPath, string][] {
  const own = listAt(mapping, 'spec', 'versions').flatMap((_, index) => stated(mapping, ['spec', 'versions', index], ['annotations', 'volumes']));
  return [...own, ...containerFields(mapping, 'name', 'env', 'volumeMounts')].filter(([, text]) => text !== '');
}

function containerFields(mapping: Manifest, ...fields: string[]): [FieldPath, string][] {
  return listAt(mapping, 'spec', 'versions').flatMap((template, index) => listAt(template, 'containers')
    .flatMap((_, position) => stated(mapping, ['spec', 'versions', index, 'containers', position], fields)));
}

function stated(mapping: Manifest, parent: FieldPath, fields: readonly string[]): [FieldPath, string][] {
  return fields.flatMap(field => {
    const text = stringAt(mapping, ...parent, field);
    return text === undefined ? [] : [[[...parent, field], text]];
  });
}

export const MAPPING_RULES = [versionUnique, fixedPath, containerPath, mappingName, pathUseless, versionUncovered, noContainer, projectionFails];
