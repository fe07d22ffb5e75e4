// What the controller must be allowed to do.
import { Json, listAt } from '../../../manifest/json';
import { groupKindOf } from '../../../manifest/kind';
import { labelsOf } from '../../../manifest/manifest';
import { Severity } from '../../../validation/finding';
import { Inventory } from '../../../validation/inventory';
import { Rule, Subject } from '../../../validation/rule';
import { anyOf, quote } from '../../../validation/wording';
import { CLUSTER_ROLE, CONTROLLER_LABEL, WORKLOAD_VERBS } from '../access';
import { SERVICE_BINDING } from '../kinds';
import { Resolver } from '../resolver';
import { reachesController } from '../targets';
import { knownWorkload, mappingName } from '../workload-kinds';

/** What the labelled roles together say about one group and resource, either of which may be `*`. */
interface Grant {
  /** The first rule that names it. */
  readonly role: Subject;
  readonly index: number;
  readonly verbs: Set<Json>;
}

const rbacVerbs: Rule = {
  id: 'servicebinding/rbac-verbs',
  severity: Severity.WARNING,
  summary: 'The ClusterRoles that open a kind of workload to the controller allow get, list, watch, update and patch.',
  source: 'servicebinding/runtime config/rbac/aggregated_role.yaml',
  kinds: [SERVICE_BINDING],
  check(subject, report, inventory) {
    const grants = inventory.once(grantsByResource);
    if (grants.size === 0 || !reachesController(subject)) return;
    const resolver = Resolver.of(inventory);
    const kind = groupKindOf(resolver.bindingOf(subject).workload);
    if (knownWorkload(kind)?.shipped) return;

    const resource = { group: kind.group, plural: resolver.pluralOf(kind) };
    const covering = [resource.group, '*'].flatMap(group => [resource.plural, '*'].flatMap(plural => grants.get(grantKey(group, plural)) ?? []));
    const missing = WORKLOAD_VERBS.filter(verb => !covering.some(({ verbs }) => verbs.has(verb) || verbs.has('*')));
    if (covering.length === 0 || missing.length === 0) return;
    const message = `the controller may not ${anyOf(missing)} ${quote(mappingName(resource))}, so it cannot bind them`;
    report(['rules', covering[0].index, 'verbs'], message, `add ${missing.join(', ')}`, { on: covering[0].role });
  },
};

function grantsByResource(inventory: Inventory): Map<string, Grant> {
  const grants = new Map<string, Grant>();
  for (const role of inventory.ofKind(CLUSTER_ROLE).filter(({ object }) => labelsOf(object)[CONTROLLER_LABEL] === 'true')) {
    listAt(role.object, 'rules').forEach((rule, index) => {
      for (const key of listAt(rule, 'apiGroups').flatMap(group => listAt(rule, 'resources').map(plural => grantKey(group, plural)))) {
        const grant = grants.get(key) ?? { role, index, verbs: new Set() };
        for (const verb of listAt(rule, 'verbs')) grant.verbs.add(verb);
        grants.set(key, grant);
      }
    });
  }
  return grants;
}

function grantKey(group: Json, plural: Json): string {
  return JSON.stringify([group, plural]);
}

export const ACCESS_RULES = [rbacVerbs];
