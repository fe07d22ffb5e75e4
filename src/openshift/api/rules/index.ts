import { API_SERVER_RULES } from './api-server';
import { at, booleanAt, isMap, numberAt, stringAt } from '../../../manifest/json';
import { Severity } from '../../../validation/finding';
import { Rule } from '../../../validation/rule';
import { quote } from '../../../validation/wording';
import { ETCD, OPERATORS, KUBE_API_SERVER, KUBE_CONTROLLER_MANAGER, KUBE_SCHEDULER } from '../kinds';
import { SERVICE_CA, SINGLETON_NAME } from '../operator';

// The installer and the operators write these objects too. So a warning reads `written`, which holds only the user's own fields.

const ADMISSION_PLUGIN = 'openshift/kubernetes openshift-kube-apiserver/admission/customresourcevalidation/kubecontrollermanager';
const TARGET_CONFIG = 'openshift/cluster-kube-controller-manager-operator pkg/operator/targetconfigcontroller/targetconfigcontroller.go';
const OVERRIDES = ['spec', 'unsupportedConfigOverrides'];

const kcmName: Rule = {
  id: 'openshift/kcm-name',
  severity: Severity.ERROR,
  summary: 'A KubeControllerManager is named "cluster".',
  source: ADMISSION_PLUGIN,
  kinds: [KUBE_CONTROLLER_MANAGER],
  operations: ['create'],
  check({ identity: { name } }, report) {
    if (name !== SINGLETON_NAME) report(['metadata', 'name'], `OpenShift refuses a KubeControllerManager named ${quote(name)}`, 'name it "cluster"');
  },
};

const singletonName: Rule = {
  id: 'openshift/singleton-name',
  severity: Severity.WARNING,
  summary: 'A KubeAPIServer, KubeScheduler or Etcd is named "cluster": its operator reads no other.',
  source: 'openshift/library-go pkg/operator/genericoperatorclient/dynamic_staticpod_operator_client.go',
  kinds: [KUBE_API_SERVER, KUBE_SCHEDULER, ETCD],
  operations: ['create'],
  check({ identity: { name } }, report) {
    if (name !== SINGLETON_NAME) report(['metadata', 'name'], `an object named ${quote(name)} is stored, and the operator never reads it`, 'name it "cluster"');
  },
};

const serviceCaOneWay: Rule = {
  id: 'openshift/service-ca-one-way',
  severity: Severity.ERROR,
  summary: 'Once useMoreSecureServiceCA is true, it stays true.',
  source: ADMISSION_PLUGIN,
  kinds: [KUBE_CONTROLLER_MANAGER],
  operations: ['update'],
  check({ stored, object, written }, report) {
    if (booleanAt(stored, ...SERVICE_CA) !== true || booleanAt(object, ...SERVICE_CA) === true) return;
    const cause = booleanAt(written, ...SERVICE_CA) === false ? 'it cannot go back to false' : 'removing it resets it to false';
    report(SERVICE_CA, `the flag is true and ${cause}, so OpenShift refuses the whole apply`, 'keep useMoreSecureServiceCA: true in the manifest');
  },
};

const serviceCaFalse: Rule = {
  id: 'openshift/service-ca-false',
  severity: Severity.WARNING,
  summary: 'A manifest does not set useMoreSecureServiceCA to false, unless the cluster is known to hold false.',
  source: ADMISSION_PLUGIN,
  kinds: [KUBE_CONTROLLER_MANAGER],
  operations: ['create'],
  check({ written, unchanged }, report) {
    if (unchanged || booleanAt(written, ...SERVICE_CA) !== false) return;
    report(SERVICE_CA, 'false is refused by a cluster that holds true, as every new install does', 'set it to true, or leave it out to keep the cluster\'s value');
  },
};

const overridesSet: Rule = {
  id: 'openshift/overrides-set',
  severity: Severity.WARNING,
  summary: 'unsupportedConfigOverrides is absent: any value, even an empty one, blocks minor upgrades of the cluster.',
  source: 'openshift/library-go pkg/operator/unsupportedconfigoverridescontroller/unsupportedconfigoverrides_controller.go',
  kinds: OPERATORS,
  check({ written }, report) {
    const overrides = at(written, ...OVERRIDES);
    if (!isMap(overrides)) return;
    const subject = Object.keys(overrides).length === 0 ? 'even an empty map sets' : 'these overrides set';
    report(OVERRIDES, `${subject} Upgradeable=False, which blocks minor upgrades`, 'remove the field, or suppress this rule with the reason that it is needed');
  },
};

const overrideArgsShape: Rule = {
  id: 'openshift/override-args-shape',
  severity: Severity.WARNING,
  summary: 'extendedArguments maps each flag to a list of strings: the operator builds flags from no other shape.',
  source: TARGET_CONFIG,
  kinds: [KUBE_CONTROLLER_MANAGER],
  check({ written }, report) {
    const path = [...OVERRIDES, 'extendedArguments'];
    const flags = at(written, ...path) ?? {};
    const hint = 'write each flag as a list of strings, such as node-monitor-period: ["10s"]';
    if (!isMap(flags)) return report(path, `must be a map of flags, got ${quote(flags)}`, hint);
    for (const [flag, values] of Object.entries(flags)) {
      // kubectl drops a null before the operator can see it.
      if (values === null || (Array.isArray(values) && values.every(value => typeof value === 'string'))) continue;
      report([...path, flag], `must be a list of strings, got ${quote(values)}`, hint);
    }
  },
};

const observedConfigSet: Rule = {
  id: 'openshift/observed-config-set',
  severity: Severity.WARNING,
  summary: 'A manifest leaves observedConfig to the operator.',
  source: 'openshift/library-go pkg/operator/configobserver/config_observer_controller.go',
  kinds: OPERATORS,
  check({ written }, report) {
    const path = ['spec', 'observedConfig'];
    if (at(written, ...path) === undefined) return;
    report(path, 'the operator computes this field, so every apply overwrites its value and is overwritten in turn', 'remove the field');
  },
};

const revisionLimitNegative: Rule = {
  id: 'openshift/revision-limit-negative',
  severity: Severity.WARNING,
  summary: 'A revision limit is -1 or more: a lower one crashes the operator\'s pruner.',
  source: 'openshift/library-go pkg/operator/staticpod/controller/prune/prune_controller.go',
  kinds: OPERATORS,
  check({ written }, report) {
    for (const field of ['failedRevisionLimit', 'succeededRevisionLimit']) {
      const limit = numberAt(written, 'spec', field) ?? 0;
      if (limit < -1) report(['spec', field], `${limit} is stored, and then crashes the operator's pruner`, 'use a positive count, or -1 to keep all revisions');
    }
  },
};

const etcdNotManaged: Rule = {
  id: 'openshift/etcd-not-managed',
  severity: Severity.WARNING,
  summary: 'Etcd is neither Unmanaged nor Removed: in those states no new revision rolls out.',
  source: 'openshift/library-go pkg/operator/management/management_state.go',
  kinds: [ETCD],
  check({ written }, report) {
    const path = ['spec', 'managementState'];
    const state = stringAt(written, ...path);
    if (state === 'Unmanaged' || state === 'Removed') report(path, `${quote(state)} stops the operator from rolling out etcd revisions`, 'use "Managed"');
  },
};

const apiServerForced: Rule = {
  id: 'openshift/api-server-forced',
  severity: Severity.WARNING,
  summary: 'A KubeAPIServer is not in the state Force: its operator does not know that state, and rolls out no new configuration.',
  source: 'openshift/cluster-kube-apiserver-operator pkg/operator/targetconfigcontroller/targetconfigcontroller.go',
  kinds: [KUBE_API_SERVER],
  check({ written }, report) {
    const path = ['spec', 'managementState'];
    if (stringAt(written, ...path) === 'Force') report(path, '"Force" stops the operator from rolling out any configuration, even an upgrade\'s', 'use "Managed"');
  },
};

export const RULES: readonly Rule[] = [
  kcmName, singletonName, serviceCaOneWay, serviceCaFalse, overridesSet, overrideArgsShape, observedConfigSet, revisionLimitNegative, etcdNotManaged,
  apiServerForced,
  ...API_SERVER_RULES,
];
