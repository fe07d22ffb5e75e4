// What goes wrong when the controller projects the bindings of the input into its workloads.
import { isExport } from '../../../manifest/cluster-fields';
import { JsonMap, stringAt } from '../../../manifest/json';
import { groupKindOf } from '../../../manifest/kind';
import { formatIdentity } from '../../../manifest/manifest';
import { groupBy } from '../../../manifest/maps';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { didYouMean, quote } from '../../../validation/wording';
import { SERVICE_BINDING } from '../kinds';
import { ContainerView, describeContainer } from '../pod-view';
import {
  DEFAULT_ROOT, ROOT_VARIABLE, VOLUME_PREFIX, cleanPath, isBound, isLiteralRoot, isServerUid, projectedSecrets, readsOverride,
  secretOfVariable, statedRoot,
} from '../projected-parts';
import { Resolver } from '../resolver';
import { BoundBy, Target, reachesController, targetsLedBy } from '../targets';
import { WORKLOADS, knownWorkload } from '../workload-kinds';

const PROJECTOR = 'servicebinding/runtime projector/binding.go';

const envDuplicate: Rule = {
  id: 'servicebinding/env-duplicate',
  severity: Severity.WARNING,
  summary: 'A binding adds no variable that it, a bound container or another binding already has.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const hint = 'rename or remove one of the two';
    const seen = new Set<string>();
    Resolver.of(inventory).bindingOf(subject).env.forEach(({ name }, index) => {
      if (name && seen.has(name)) report(['spec', 'env', index, 'name'], `an earlier item is named ${quote(name)} too, and one hides the other`, hint);
      seen.add(name);
    });

    forEachContainer(subject, inventory, (container, bindings, target) => {
      if (bindings.every(({ binding }) => binding.env.length === 0)) return;
      const owners = new Map<unknown, Subject | undefined>([[ROOT_VARIABLE, undefined]]);
      for (const { name } of ownVariables(container, target)) owners.set(name, undefined);
      for (const { subject: on, binding } of bindings) {
        binding.env.forEach(({ name }, index) => {
          const owner = owners.get(name);
          if (!owners.has(name)) {
            owners.set(name, on);
          } else if (owner !== on) {
            const origin = owner ? ` from ${formatIdentity(owner.identity)}` : '';
            report(['spec', 'env', index, 'name'], `${where(container, target)} already has ${quote(name)}${origin}, and one hides the other`, hint, { on });
          }
        });
      }
    });
  },
};

const immutableWorkload: Rule = {
  id: 'servicebinding/immutable-workload',
  severity: Severity.WARNING,
  summary: 'A binding\'s workload can be changed: it is no Pod, and no Job that exists already.',
  source: 'kubernetes/kubernetes pkg/apis/batch/validation/validation.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    if (!reachesController(subject)) return;
    const resolver = Resolver.of(inventory);
    const known = knownWorkload(groupKindOf(resolver.bindingOf(subject).workload));
    const path = ['spec', 'workload', 'kind'];
    if (known === WORKLOADS.pod) report(path, 'the controller cannot add a volume to a Pod', 'bake the binding, or bind the Pod\'s owner');
    // A binding that the cluster already holds may be older than the Job. The controller then bound the Job as it was created.
    if (known !== WORKLOADS.job || subject.unchanged || (isExport(subject.written) && !subject.stored)) return;
    for (const job of resolver.workloadsInScope(subject).filter(({ stored, unchanged, written }) => stored || unchanged || isExport(written))) {
      report(path, `${formatIdentity(job.identity)} exists already, and its pod template cannot change`, 'bake the binding into a Job with a new name');
    }
  },
};

const mountCollision: Rule = {
  id: 'servicebinding/mount-collision',
  severity: Severity.WARNING,
  summary: 'A binding\'s directory is free in each container that it is mounted in.',
  source: 'kubernetes/kubernetes pkg/apis/core/validation/validation.go',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    forEachContainer(subject, inventory, (container, bindings, target) => {
      if (bindings.length === 1 && container.mounts.value.length === 0) return;
      const root = statedRoot(container.env.value) ?? DEFAULT_ROOT;
      const projected = projectedUids(target);
      const owners = new Map<string, string>();
      for (const mount of container.mounts.value) {
        const name = stringAt(mount, 'name') ?? '';
        if (name.startsWith(VOLUME_PREFIX) && projected(name.slice(VOLUME_PREFIX.length))) continue;
        owners.set(cleanPath(stringAt(mount, 'mountPath') ?? ''), `the volume ${quote(name)}`);
      }
      for (const { subject: on, binding } of bindings) {
        const path = cleanPath(root, binding.directory);
        const owner = owners.get(path);
        if (owner) {
          const message = `${where(container, target)} already mounts ${owner} at ${quote(path)}, so the projected workload is refused`;
          report(['spec', 'name'], message, 'give the binding another name', { on });
        } else if (binding.directory) {
          owners.set(path, formatIdentity(on.identity));
        }
      }
    });
  },
};

const rootNotLiteral: Rule = {
  id: 'servicebinding/root-not-literal',
  severity: Severity.WARNING,
  summary: `A bound container that sets ${ROOT_VARIABLE} sets it to a literal absolute path.`,
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    forEachContainer(subject, inventory, (container, bindings, target) => {
      if (isLiteralRoot(statedRoot(container.env.value) ?? DEFAULT_ROOT)) return;
      const message = `${ROOT_VARIABLE} of ${where(container, target)} is not a literal absolute path, so the files are not where the app looks`;
      for (const { subject: on } of bindings) report(['spec', 'workload'], message, `give it a value such as ${DEFAULT_ROOT}, or remove it`, { on });
    });
  },
};

const containerUnknown: Rule = {
  id: 'servicebinding/container-unknown',
  severity: Severity.WARNING,
  summary: 'Each container that a binding names is in its workload.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    for (const { workload, view, bindings } of targetsLedBy(subject, inventory)) {
      if (!view?.containers.length || view.containers.some(container => !container.name)) continue;
      const names = view.containers.map(container => container.name!.value);
      for (const { subject: on, binding } of bindings) {
        binding.containers.forEach((name, index) => {
          if (names.includes(name)) return;
          report(['spec', 'workload', 'containers', index], `${formatIdentity(workload.identity)} has no container ${quote(name)}`, didYouMean(name, names), { on });
        });
      }
    }
  },
};

const secretEnvStripped: Rule = {
  id: 'servicebinding/secret-env-stripped',
  severity: Severity.WARNING,
  summary: 'No container of a bound workload has a variable of its own that reads the bound Secret: the controller removes it.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    for (const target of targetsLedBy(subject, inventory)) {
      for (const container of target.view?.containers ?? []) {
        if (!container.env.value.some(secretOfVariable)) continue;
        const readers = groupBy(ownVariables(container, target).filter(secretOfVariable), secretOfVariable);
        for (const { subject: on } of target.bindings) {
          const secret = Resolver.of(inventory).secretOf(on);
          for (const { name } of readers.get(secret) ?? []) {
            const message = `${where(container, target)} reads the Secret ${quote(secret)} in ${quote(name)}, and the controller removes that variable`;
            report(['spec', 'service', 'name'], message, 'move the variable into the binding\'s env, or bake the binding', { on });
          }
        }
      }
    }
  },
};

const secretBoundTwice: Rule = {
  id: 'servicebinding/secret-bound-twice',
  severity: Severity.WARNING,
  summary: 'Two bindings that put one Secret on one workload have no env: each removes the other\'s.',
  source: PROJECTOR,
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const secretOf = (bound: BoundBy): string => Resolver.of(inventory).secretOf(bound.subject) ?? JSON.stringify(bound.binding.service);
    for (const { workload, bindings } of targetsLedBy(subject, inventory)) {
      if (bindings.length < 2) continue;
      for (const [first, ...others] of groupBy(bindings, secretOf).values()) {
        if ([first, ...others].every(({ binding }) => binding.env.length === 0)) continue;
        const message = `${formatIdentity(first.subject.identity)} puts the same Secret on ${formatIdentity(workload.identity)}, and each binding removes the other's variables`;
        for (const { subject: on } of others) report(['spec', 'service', 'name'], message, 'merge the two bindings, or bake them', { on });
      }
    }
  },
};

/** Visits each container that some binding reaches, with those bindings. */
function forEachContainer(
  subject: Subject, inventory: Inventory, visit: (container: ContainerView, bindings: BoundBy[], target: Target) => void,
): void {
  for (const target of targetsLedBy(subject, inventory)) {
    for (const container of target.view?.containers ?? []) {
      const bindings = target.bindings.filter(({ binding }) => isBound(binding, container));
      if (bindings.length > 0) visit(container, bindings, target);
    }
  }
}

/** A test for the uids under which these bindings may already be projected into an exported workload. The controller replaces such a projection. */
function projectedUids({ bindings }: Target): (uid: string) => boolean {
  const uids = new Set(bindings.map(({ subject }) => stringAt(subject.object, 'metadata', 'uid')));
  return uid => uids.has(uid) || (uids.has(undefined) && isServerUid(uid));
}

/** A container's variables, without those that the controller has already projected for these bindings. */
function ownVariables({ env }: ContainerView, target: Target): JsonMap[] {
  const projected = projectedUids(target);
  const earlier = [...projectedSecrets(target.view!.annotations.value)].filter(([uid]) => projected(uid));
  if (earlier.length === 0) return env.value;
  const secrets = new Set<string | undefined>(earlier.map(([, secret]) => secret));
  return env.value.filter(variable => !secrets.has(secretOfVariable(variable)) && !readsOverride(variable));
}

function where(container: ContainerView, { workload }: Target): string {
  return `${describeContainer(container)} of ${formatIdentity(workload.identity)}`;
}

export const WORKLOAD_RULES = [
  envDuplicate, immutableWorkload, mountCollision, rootNotLiteral, containerUnknown, secretEnvStripped, secretBoundTwice,
];
