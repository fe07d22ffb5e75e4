import { HealthCheck } from '../../health/check';
import { HealthRegistry } from '../../health/registry';
import { HealthStatus, ObjectHealth } from '../../health/status';
import { InputError } from '../../manifest/input-error';
import { GroupKind, groupKindOf } from '../../manifest/kind';
import { Document, identify } from '../../manifest/manifest';
import { isDnsLabel } from '../../manifest/syntax';
import { quote } from '../../validation/wording';

/** What one request lists. */
export interface Collection extends GroupKind {
  /** None for a cluster-scoped kind, and for the context's namespace. */
  readonly namespace?: string;
}

/** An object of the input. */
export interface Target {
  /** What is reported until the cluster says more. */
  readonly initial: ObjectHealth;
  readonly collection: Collection;
  /** Without one, the object is not waited for. */
  readonly check?: HealthCheck;
}

/** Only a kind that has a check and a well-formed namespace ever reach kubectl. Names are matched here, and never sent. */
export function targetOf(registry: HealthRegistry, { manifest, file, lineOf }: Document, defaultNamespace: string | undefined): Target {
  const kind = groupKindOf(manifest);
  const check = registry.checkFor(kind);
  if (!check) return { initial: registry.healthOf(manifest), collection: kind };

  const refuse = (field: string, problem: string): never => {
    throw new InputError(`${file}:${lineOf?.(['metadata', field])}: cannot wait for this ${kind.kind}: ${problem}`);
  };
  const { apiVersion, name, namespace: stated } = identify(manifest);
  const namespace = registry.isNamespaced(kind) ? stated ?? defaultNamespace : undefined;
  if (name === '') refuse('name', 'it needs a metadata.name that is a string');
  if (namespace !== undefined && !isDnsLabel(namespace)) refuse('namespace', `${quote(namespace)} is no namespace name`);

  const object = { apiVersion, kind: kind.kind, ...namespace && { namespace }, name };
  return { initial: { object, health: HealthStatus.UNKNOWN, message: 'the cluster has not answered' }, collection: { ...kind, namespace }, check };
}
