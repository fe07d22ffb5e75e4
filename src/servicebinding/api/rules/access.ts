// What the controller must be allowed to do.
import { Json, listAt } from '../../../manifest/json';
import { groupKindOf } from '../../../manifest/kind';
import { labelsOf } from '../../../manifest/manifest';
import { append } from '../../../manifest/maps';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { anyOf, quote } from '../../../validation/wording';
import { CLUSTER_ROLE, CONTROLLER_LABEL, WORKLOAD_VERBS } from '../access';
import { SERVICE_BINDING } from '../kinds';
import { Resolver, mayShareCluster } from '../resolver';
import { reachesController } from '../targets';
import { knownWorkload, mappingName } from '../workload-kinds';

/** One rule of a labelled role. It is kept under each group and resource that it names, either of which may be `*`. */
interface Grant {
  readonly role: Subject;
  readonly index: number;
  readonly verbs: readonly Json[];
}

const rbacVerbs: Rule = {
  id: 'servicebinding/rbac-verbs',
  severity: Severity.WARNING,
  summary: 'The ClusterRoles that open a kind of workload to the controller allow get, list, watch, update and patch.',
  source: 'servicebinding/runtime config/rbac/aggregated_role.yaml',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    if (!reachesController(subject)) return;
    const grants = inventory.once(grantsByResource);
    const resolver = Resolver.of(inventory);
    const kind = groupKindOf(resolver.bindingOf(subject).workload);
    if (knownWorkload(kind)?.shipped) return;

    const resource = { group: kind.group, plural: resolver.pluralOf(kind) };
    const covering = [resource.group, '*'].flatMap(group => [resource.plural, '*'].flatMap(plural => grants.get(grantKey(group, plural)) ?? []))
      .filter(({ role }) => mayShareCluster(subject, role));
    const missing = WORKLOAD_VERBS.filter(verb => !covering.some(({ verbs }) => verbs.includes(verb) || verbs.includes('*')));
    if (covering.length === 0 || missing.length === 0) return;
    const message = `the controller may not ${anyOf(missing)} ${quote(mappingName(resource))}, so it cannot bind them`;
    report(['rules', covering[0].index, 'verbs'], message, `add ${missing.join(', ')}`, { on: covering[0].role });
  },
};

function grantsByResource(inventory: Inventory): Map<string, Grant[]> {
  const grants = new Map<string, Grant[]>();
  for (const role of inventory.ofKind(CLUSTER_ROLE).filter(({ object }) => labelsOf(object)[CONTROLLER_LABEL] === 'true')) {
    listAt(role.object, 'rules').forEach((rule, index) => {
      for (const key of listAt(rule, 'apiGroups').flatMap(group => listAt(rule, 'resources').map(plural => grantKey(group, plural)))) {
        append(grants, key, { role, index, verbs: listAt(rule, 'verbs') });
      }
    });
  }
  return grants;
}

function grantKey(group: Json, plural: Json): string {
  return JSON.stringify([group, plural]);
}

export const ACCESS_RULES = [rbacVerbs];
