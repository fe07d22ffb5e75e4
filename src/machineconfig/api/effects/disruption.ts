// What a node does to apply a changed MachineConfig (the operator's pkg/daemon/update.go and pkg/apihelpers/apihelpers.go).
import { ClusterContext, OPENSHIFT } from '../../../manifest/cluster';
import { FieldPath } from '../../../manifest/field-path';
import { Json, JsonMap, at, jsonEqual, listAt, mapAt, stringAt } from '../../../manifest/json';
import { FILES, UNITS, USERS, filled, withoutEmpty } from '../ignition/sections';

/** From the mildest to the worst. */
const LEVELS = ['none', 'restart', 'drain', 'reboot'] as const;
export type Level = typeof LEVELS[number];

/** What the nodes do, and the changes that make them do it. */
export interface Disruption {
  readonly level: Level;
  readonly causes: readonly string[];
}

/** The files and folders that need no reboot, each with the first release that knows it, unless all do. */
const DEFAULT_POLICY: readonly (readonly [path: string, level: Level, since?: string])[] = [
  ['/var/lib/kubelet/config.json', 'none'],
  ['/etc/nmstate/openshift', 'none'],
  ['/etc/machine-config-daemon/no-reboot/containers-gpg.pub', 'none'],
  ['/etc/containers/policy.json', 'none'],
  ['/etc/containers/registries.d', 'none'],
  ['/etc/crio/policies', 'none', '4.18'],
  ['/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt', 'restart'],
  ['/etc/kubernetes/credential-providers', 'restart', '4.22'],
  ['/etc/systemd/system/kubelet.service.d/40-kubelet-crio-image-credential-provider.conf', 'restart', '4.22'],
  // A change that only adds mirrors needs no drain. Telling that takes the node's whole file, so the worse case stands.
  ['/etc/containers/registries.conf', 'drain'],
];
const ACTIONS = new Map<Json | undefined, Level>([['None', 'none'], ['Reload', 'none'], ['DaemonReload', 'none'], ['Restart', 'restart'], ['Drain', 'drain']]);
const REBOOT_FIELDS = ['kernelArguments', 'kernelType', 'extensions', 'osImageURL'];

/**
 * Undefined if the nodes see no difference.
 *
 * @param policy the cluster's own `nodeDisruptionPolicy`, which outranks the default one
 */
export function disruptionOf(before: Json | undefined, after: Json | undefined, cluster: ClusterContext, policy?: Json): Disruption | undefined {
  const setting = (config: Json | undefined, field: string): Json | undefined =>
    at(config, 'spec', field) === 'default' ? undefined : filled(at(config, 'spec', field));
  const changed = (list: FieldPath, key: string, tidy?: (item: JsonMap) => JsonMap): string[] =>
    changedItems(listAt(before, ...list), listAt(after, ...list), key, tidy);
  const unitPolicy = (name: string): Json | undefined => listAt(policy, 'units').find(entry => at(entry, 'name') === name);

  const steps: (readonly [cause: string, level: Level])[] = [
    ...REBOOT_FIELDS.filter(field => !jsonEqual(setting(before, field), setting(after, field))).map(field => [field, 'reboot'] as const),
    ...changed(FILES, 'path', file => asRendered(file, cluster)).map(path => [path, levelOfFile(path, cluster, policy)] as const),
    ...changed(UNITS, 'name').map(name => [name, levelOf(unitPolicy(name)) ?? 'reboot'] as const),
    ...changed(USERS, 'name').map(() => ['the SSH keys or the password', levelOf(at(policy, 'sshkey')) ?? 'none'] as const),
  ];
  const level = worstOf(steps.map(([, one]) => one));
  return level && { level, causes: [...new Set(steps.filter(([, one]) => one === level).map(([cause]) => cause))] };
}

function changedItems(before: Json[], after: Json[], key: string, tidy = (item: JsonMap): JsonMap => item): string[] {
  const [was, is] = [before, after].map(items => new Map(items.map(item => [stringAt(item, key) ?? '', withoutEmpty(tidy(mapAt(item) ?? {}))])));
  return [...new Set([...was.keys(), ...is.keys()])].filter(name => !jsonEqual(was.get(name), is.get(name)));
}

/** The operator drops Ignition 2's `filesystem`, and fills in `overwrite`. From OpenShift 4.20 it drops an empty `compression` too. */
function asRendered(file: JsonMap, cluster: ClusterContext): JsonMap {
  const isUnset = at(file, 'contents', 'compression') === '' && !cluster.mayLack(OPENSHIFT, '4.20');
  const contents = { ...mapAt(file, 'contents'), ...isUnset && { compression: undefined } };
  return { ...file, contents, filesystem: undefined, overwrite: file.overwrite ?? true };
}

/** The entry with the longest path decides. */
function levelOfFile(path: string, cluster: ClusterContext, policy: Json | undefined): Level {
  const entries = [
    ...listAt(policy, 'files').map(entry => [stringAt(entry, 'path')?.replace(/\/$/, '') ?? '\0', levelOf(entry) ?? 'reboot'] as const),
    ...DEFAULT_POLICY.filter(([, , since]) => since === undefined || !cluster.mayLack(OPENSHIFT, since)),
  ];
  return entries.filter(([covered]) => `${path}/`.startsWith(`${covered}/`)).sort(([a], [b]) => b.length - a.length)[0]?.[1] ?? 'reboot';
}

function levelOf(entry: Json | undefined): Level | undefined {
  return worstOf(listAt(entry, 'actions').map(action => ACTIONS.get(at(action, 'type')) ?? 'reboot'));
}

function worstOf(levels: readonly Level[]): Level | undefined {
  return [...LEVELS].reverse().find(level => levels.includes(level));
}
