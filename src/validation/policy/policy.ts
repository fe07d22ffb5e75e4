// ValidatingAdmissionPolicies and their bindings, read into plain data.
import { FieldPath } from '../../manifest/field-path';
import { JsonMap } from '../../manifest/json';
import { GroupKind, groupKindOf } from '../../manifest/kind';
import { Expression } from '../cel/expression';
import { Severity } from '../finding';
import { RuleInfo } from '../rule';
import { Definition, DefinitionReader, LIST, MAP, NAME, TEXT, TEXTS, oneOf } from '../schema/well-formed';

export interface ResourceRule {
  readonly apiGroups: readonly string[];
  readonly apiVersions: readonly string[];
  readonly resources: readonly string[];
  readonly operations: readonly string[];
  readonly resourceNames: readonly string[];
  readonly scope: 'Cluster' | 'Namespaced' | '*';
}

/** A policy's `matchConstraints`, or a binding's `matchResources`. */
export interface Match {
  readonly rules: readonly ResourceRule[];
  readonly exclusions: readonly ResourceRule[];
  readonly isExact: boolean;
  readonly namespaceSelector?: JsonMap;
  readonly objectSelector?: JsonMap;
}

export interface Check {
  readonly expression: Expression;
  readonly message?: string;
  readonly messageExpression?: Expression;
}

export interface Policy {
  readonly name: string;
  readonly rule: RuleInfo;
  readonly match: Match;
  readonly paramKind?: GroupKind;
  readonly ignoresFailures: boolean;
  readonly conditions: readonly Expression[];
  readonly variables: ReadonlyMap<string, Expression>;
  readonly checks: readonly Check[];
}

export interface Binding {
  readonly name: string;
  readonly policyName: string;
  readonly match: Match;
  /** Undefined for a binding that only audits. */
  readonly severity?: Severity;
  readonly paramRef?: { readonly name?: string; readonly namespace?: string; readonly selector?: JsonMap };
}

/** Throws an `InputError` if the policy is malformed. */
export function policyOf(definition: Definition): Policy {
  const policy = new DefinitionReader(definition, 'policy');
  const name = policy.required(NAME, 'metadata', 'name');
  const expressionAt = (path: FieldPath): Expression => new Expression(policy.required(NAME, ...path, 'expression'));
  policy.required(LIST, 'spec', 'matchConstraints', 'resourceRules');
  if (!policy.optional(LIST, 'spec', 'auditAnnotations')) policy.required(LIST, 'spec', 'validations');
  return {
    name,
    rule: { id: `policy/${name}`, severity: Severity.ERROR, summary: `An object meets the ValidatingAdmissionPolicy ${name}.`, source: definition.file },
    match: matchOf(policy, 'spec', 'matchConstraints'),
    paramKind: policy.optional(MAP, 'spec', 'paramKind') && groupKindOf({
      apiVersion: policy.required(NAME, 'spec', 'paramKind', 'apiVersion'),
      kind: policy.required(NAME, 'spec', 'paramKind', 'kind'),
    }),
    ignoresFailures: policy.optional(oneOf('Fail', 'Ignore'), 'spec', 'failurePolicy') === 'Ignore',
    conditions: policy.itemsOf('spec', 'matchConditions').map(expressionAt),
    variables: new Map(policy.itemsOf('spec', 'variables').map(path => [policy.required(NAME, ...path, 'name'), expressionAt(path)])),
    checks: policy.itemsOf('spec', 'validations').map(path => {
      const computed = policy.optional(TEXT, ...path, 'messageExpression');
      return { expression: expressionAt(path), message: policy.optional(TEXT, ...path, 'message'), messageExpression: computed ? new Expression(computed) : undefined };
    }),
  };
}

/** Throws an `InputError` if the binding is malformed. */
export function bindingOf(definition: Definition): Binding {
  const binding = new DefinitionReader(definition, 'policy binding');
  const actions = binding.required(LIST, 'spec', 'validationActions')
    .map((_, index) => binding.required(oneOf('Deny', 'Warn', 'Audit'), 'spec', 'validationActions', index));
  const reference = ['spec', 'paramRef'];
  const selector = binding.optional(MAP, ...reference, 'selector');
  return {
    name: binding.required(NAME, 'metadata', 'name'),
    policyName: binding.required(NAME, 'spec', 'policyName'),
    match: matchOf(binding, 'spec', 'matchResources'),
    severity: actions.includes('Deny') ? Severity.ERROR : actions.includes('Warn') ? Severity.WARNING : undefined,
    paramRef: binding.optional(MAP, ...reference) && {
      name: selector ? undefined : binding.required(NAME, ...reference, 'name'),
      namespace: binding.optional(TEXT, ...reference, 'namespace') || undefined,
      selector,
    },
  };
}

function matchOf(reader: DefinitionReader, ...path: FieldPath): Match {
  const rulesIn = (field: string): ResourceRule[] => reader.itemsOf(...path, field).map(rule => ({
    apiGroups: reader.required(TEXTS, ...rule, 'apiGroups'),
    apiVersions: reader.required(TEXTS, ...rule, 'apiVersions'),
    resources: reader.required(TEXTS, ...rule, 'resources'),
    operations: reader.required(LIST, ...rule, 'operations')
      .map((_, index) => reader.required(oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*'), ...rule, 'operations', index)),
    resourceNames: reader.optional(TEXTS, ...rule, 'resourceNames') ?? [],
    scope: reader.optional(oneOf('Cluster', 'Namespaced', '*'), ...rule, 'scope') ?? '*',
  }));
  return {
    rules: rulesIn('resourceRules'),
    exclusions: rulesIn('excludeResourceRules'),
    isExact: reader.optional(oneOf('Exact', 'Equivalent'), ...path, 'matchPolicy') === 'Exact',
    namespaceSelector: reader.optional(MAP, ...path, 'namespaceSelector'),
    objectSelector: reader.optional(MAP, ...path, 'objectSelector'),
  };
}
