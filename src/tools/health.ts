import { createHealthRegistry } from '../catalog';
import { Condition, ConditionStatus, conditionsAt } from '../health/condition';
import { ConditionProblem, checkCondition } from '../health/dialect';
import { ObjectHealth } from '../health/status';
import { isMap } from '../manifest/json';
import { groupKindOf } from '../manifest/kind';
import { Manifest, isManifest } from '../manifest/manifest';
import { anyOf, quote } from '../validation/wording';

/* eslint-disable @typescript-eslint/no-explicit-any -- jsii has no other type for plain JSON */

/** The rules that a list of conditions follows. */
export enum ConditionDialect {
  /** `metav1.Condition`: ServiceBinding, ControlPlaneMachineSet, and a Machine's `providerStatus`. */
  KUBERNETES = 'kubernetes',

  /** ControllerInstallation and Extension. */
  GARDENER = 'gardener',

  /** KubeControllerManager, KubeAPIServer, KubeScheduler and Etcd. */
  OPENSHIFT_OPERATOR = 'openshift-operator',

  /** Machine, MachineSet and MachineHealthCheck. */
  MACHINE_API = 'machine-api',

  /** The main `status.conditions` of an AppCat claim. */
  CROSSPLANE = 'crossplane',

  /** The component lists of an AppCat claim, such as `status.pgclusterConditions`. */
  APPCAT_COMPONENT = 'appcat-component',
}

/** The health of objects that were read from a cluster. */
export class Health {
  /**
   * The health of one object, as `cdk8s-platform health` reports it.
   *
   * @param manifest the whole object with its status, as plain data
   */
  public static of(manifest: any): ObjectHealth {
    return createHealthRegistry().healthOf(asManifest(manifest));
  }

  /** Whether this library has a check for the object's kind. Without one, its health is always `UNKNOWN`. */
  public static hasCheck(manifest: any): boolean {
    return createHealthRegistry().checkFor(groupKindOf(asManifest(manifest))) !== undefined;
  }

  private constructor() {}
}

/** A list of conditions, from an object of any kind and in any dialect. */
export class Conditions {
  /**
   * An object's `status.conditions`.
   *
   * @param manifest the whole object with its status, as plain data
   */
  public static of(manifest: any): Conditions {
    return new Conditions(conditionsAt(asManifest(manifest), ['status', 'conditions']));
  }

  /** An object's `status.providerStatus.conditions`, where a Machine's cloud provider reports. */
  public static ofProviderStatus(manifest: any): Conditions {
    return new Conditions(conditionsAt(asManifest(manifest), ['status', 'providerStatus', 'conditions']));
  }

  /**
   * One of an AppCat claim's component lists.
   *
   * @param component such as `pgcluster`, for `status.pgclusterConditions`
   */
  public static ofComponent(manifest: any, component: string): Conditions {
    return new Conditions(conditionsAt(asManifest(manifest), ['status', `${component}Conditions`]));
  }

  /**
   * What a dialect forbids in a condition: missing and unknown fields, patterns, lengths, and a severity without the status False.
   *
   * @param condition one entry, as plain data with the field names of the YAML
   * @returns nothing for a sound condition
   */
  public static check(condition: any, dialect: ConditionDialect): ConditionProblem[] {
    if (!isMap(condition)) throw new Error('a condition is a map with fields such as type and status; pass one entry at a time');
    const rules = createHealthRegistry().dialects.get(dialect);
    if (!rules) throw new Error(`${quote(dialect)} is no condition dialect; use ${anyOf(Object.values(ConditionDialect))}`);
    return checkCondition(condition, rules);
  }

  /** Every entry, in the object's order. It is empty if the object has no such list. */
  public readonly entries: Condition[];

  private constructor(entries: Condition[]) {
    this.entries = entries;
  }

  /** The first entry of a type, if there is one. Case matters. */
  public find(conditionType: string): Condition | undefined {
    return this.entries.find(entry => entry.type === conditionType);
  }

  /** Whether an entry of this type has the status True. */
  public isTrue(conditionType: string): boolean {
    return this.has(conditionType, ConditionStatus.TRUE);
  }

  /** Whether an entry of this type has the status False. An absent or Unknown one is neither true nor false. */
  public isFalse(conditionType: string): boolean {
    return this.has(conditionType, ConditionStatus.FALSE);
  }

  private has(type: string, status: string): boolean {
    return this.entries.some(entry => entry.type === type && entry.status === status);
  }
}

function asManifest(value: unknown): Manifest {
  if (isManifest(value) && value.kind.endsWith('List') && Array.isArray(value.items)) throw new Error(`this is a ${value.kind}; pass each of its items`);
  if (!isManifest(value) || 'node' in value && typeof value.toJson === 'function') {
    throw new Error('this is no Kubernetes manifest; pass the whole object as the cluster returns it, with its apiVersion and kind');
  }
  return value;
}
