// Evaluates ValidatingAdmissionPolicies, as apiserver's pkg/admission/plugin/policy/validating does.
import { isClusterScoped } from './built-in';
import { Binding, Policy, bindingOf, policyOf } from './policy';
import { Request, allAnswers } from './request';
import { Known, Variables } from './variables';
import { GroupKind, groupOf, isKind } from '../../manifest/kind';
import { Manifest, identify, isManifest, labelsOf } from '../../manifest/manifest';
import { selectorMatches } from '../../manifest/selector';
import { oneLine } from '../cel/expression';
import { Failure } from '../cel/values';
import type { Doubt } from '../doubts';
import { BY_IDENTITY, Inventory, identityKey, identityKeyOf } from '../inventory';
import type { Notice } from '../notice';
import { Fault, RuleInfo, Subject } from '../rule';
import { decode } from '../schema';
import { NotChecked } from '../schema/matcher';
import { Definition } from '../schema/well-formed';

const GROUP = 'admissionregistration.k8s.io';
const NAMESPACE: GroupKind = { group: '', kind: 'Namespace' };

/** What one object is judged with. */
interface Case {
  readonly request: Request;
  readonly inventory: Inventory;
  readonly variables: () => Variables;
}

/** The policies that a user passes in, with their bindings, and the parameters and Namespaces that lie beside them. */
export class Policies {
  public readonly rules: readonly RuleInfo[];
  private readonly bound: readonly { readonly policy: Policy; readonly binding: Binding }[];
  private readonly others: readonly Manifest[];

  /** Throws an `InputError` for a malformed policy or binding. Of two with one name, the later counts, as it would in the cluster. */
  constructor(definitions: readonly Definition[], notices: Notice[]) {
    const byName = <T extends { name: string }>(kind: string, read: (definition: Definition) => T): Map<string, T> => new Map(
      definitions.filter(({ value }) => isManifest(value) && isKind(value, { group: GROUP, kind })).map(read).map(item => [item.name, item]),
    );
    const policies = byName('ValidatingAdmissionPolicy', policyOf);
    const bindings = [...byName('ValidatingAdmissionPolicyBinding', bindingOf).values()];
    this.rules = [...policies.values()].map(({ rule }) => rule);
    this.bound = bindings.flatMap(binding => policies.has(binding.policyName) ? [{ policy: policies.get(binding.policyName)!, binding }] : []);
    this.others = definitions.map(({ value }) => value).filter(isManifest);

    const unbound = (message: string): unknown => notices.push({ id: 'policy/unbound', message });
    for (const name of policies.keys()) {
      if (!bindings.some(({ policyName }) => policyName === name)) unbound(`the policy ${name} has no binding, so it checks nothing`);
    }
    for (const { name, policyName } of bindings) {
      if (!policies.has(policyName)) unbound(`the binding ${name} names the policy ${policyName}, which was not passed in`);
    }
  }

  public faultsOf(subject: Subject, inventory: Inventory, doubt: Doubt): Fault[] {
    const { apiVersion, kind, namespace } = subject.identity;
    // The server exempts these, so that a policy cannot prevent its own repair.
    if (groupOf(apiVersion) === GROUP && kind.includes('AdmissionPolicy')) return [];

    const findNamespace = (): Known | undefined => namespace === undefined ? undefined : this.named(subject, inventory, NAMESPACE, namespace);
    const request = new Request(subject, () => findNamespace()?.object);
    let variables: Variables | undefined;
    const run: Case = { request, inventory, variables: () => variables ??= new Variables(request, findNamespace()) };
    const faults = this.bound.flatMap(({ policy, binding }) => this.judge(policy, binding, run, doubt));
    // Several bindings or parameters can lead to one complaint.
    return [...new Map(faults.map(found => [JSON.stringify([found.rule.id, found.severity, found.message, found.hint]), found])).values()];
  }

  private judge(policy: Policy, binding: Binding, run: Case, doubt: Doubt): Fault[] {
    const { severity } = binding;
    const matches = allAnswers([run.request.matches(policy.match), run.request.matches(binding.match)]);
    if (!severity || matches === false) return [];
    const title = `the policy ${policy.name}`;
    const params = matches === true ? this.paramsOf(policy, binding, run) : matches;
    const faults: Fault[] = [];
    const add = (message: string, source: string): unknown => faults.push({ rule: policy.rule, severity, path: [], message, hint: `meet \`${oneLine(source)}\`` });
    const addError = (error: Error, source: string): void => {
      if (error instanceof NotChecked) doubt([], `\`${oneLine(source)}\` of ${title}`, error.message);
      if (error instanceof Failure && !policy.ignoresFailures) add(`the policy cannot be evaluated: ${error.message}`, source);
    };

    if (params instanceof NotChecked) doubt([], title, params.message);
    for (const param of params instanceof NotChecked ? [] : params) {
      const { work } = run.variables();
      const variables = run.variables().of(policy.variables, param);
      const conditions = policy.conditions.map(condition => ({ result: condition.test(variables, work), source: condition.source }));
      if (conditions.some(({ result }) => result === false)) continue;
      const open = conditions.find(({ result }) => result instanceof NotChecked) ?? conditions.find(({ result }) => result !== true);
      if (open) addError(open.result as Error, open.source);

      for (const { expression, message, messageExpression } of open ? [] : policy.checks) {
        const result = expression.test(variables, work);
        if (result instanceof Error) addError(result, expression.source);
        if (result === false) add(messageExpression?.message(variables, work) ?? (message?.trim() || `breaks ${title}`), expression.source);
      }
    }
    return faults;
  }

  /** A parameter that is not in the input may be in the cluster, so its absence decides nothing. */
  private paramsOf({ paramKind }: Policy, { paramRef }: Binding, { request, inventory }: Case): readonly (Known | undefined)[] | NotChecked {
    if (!paramKind || !paramRef) return [undefined];
    const { subject } = request;
    const namespace = paramRef.namespace ?? subject.identity.namespace;
    const isInReach = (candidate: Manifest): boolean => (identify(candidate).namespace ?? namespace) === namespace || isClusterScoped(candidate);
    const found = paramRef.name !== undefined
      ? [this.named(subject, inventory, paramKind, paramRef.name, namespace) ?? this.named(subject, inventory, paramKind, paramRef.name) ?? []].flat()
      : [
        ...this.others.filter(other => isKind(other, paramKind)).map(other => knownOf(other, subject, inventory)),
        ...inventory.ofKind(paramKind).filter(other => inventory.referent(subject, BY_IDENTITY, identityKeyOf(other)) === other).map(knownSubject),
      ].filter(({ object }) => isInReach(object) && selectorMatches(paramRef.selector, labelsOf(object)));
    const newest = new Map(found.map(known => [identify(known.object).name, known]));
    return found.length > 0 ? [...newest.values()] : new NotChecked(`its parameter, a ${paramKind.kind}, is not in the input`);
  }

  /** An object of the input, or else one that lies beside the policies. */
  private named(from: Subject, inventory: Inventory, kind: GroupKind, name: string, namespace?: string): Known | undefined {
    const inInput = inventory.find(from, kind, name, namespace);
    if (inInput) return knownSubject(inInput);
    const key = identityKey(kind, name, namespace);
    const beside = this.others.filter(other => identityKeyOf({ identity: identify(other) }) === key).at(-1);
    return beside && knownOf(beside, from, inventory);
  }
}

function knownSubject({ object, schema, kind }: Subject): Known {
  return { object, isDefaulted: schema?.isCustom ?? false, isNamespaced: kind?.namespaced };
}

function knownOf(manifest: Manifest, { cluster }: Subject, { registry }: Inventory): Known {
  const schema = registry.schemaOf(manifest, cluster);
  const kind = registry.lookUp(manifest)?.kind;
  return { object: schema ? decode(kind!, schema, manifest, []) : manifest, isDefaulted: schema?.isCustom ?? false, isNamespaced: kind?.namespaced };
}
