import { NAME_LABEL, isBuiltIn, isClusterScoped } from './built-in';
import type { Match, ResourceRule } from './policy';
import { JsonMap } from '../../manifest/json';
import { groupOf, guessPlural, versionOf } from '../../manifest/kind';
import { Manifest, labelsOf } from '../../manifest/manifest';
import { selectorMatches, selectorTerms, unmetTerms } from '../../manifest/selector';
import { Subject } from '../rule';
import { NotChecked } from '../schema/matcher';

/** Yes, no, or why the input cannot tell. */
export type Answer = boolean | NotChecked;

/** One object's admission request, as far as the input tells. The matching follows apiserver's pkg/admission/plugin/policy/matching. */
export class Request {
  public readonly group: string;
  public readonly version: string;
  public readonly resource: string;
  public readonly operation: string;
  /** Undefined if that is unknown. */
  public readonly isNamespaced?: boolean;
  public readonly isNamespace: boolean;

  /** @param namespaceObject finds the Namespace of the object */
  constructor(public readonly subject: Subject, public readonly namespaceObject: () => Manifest | undefined) {
    const { identity, kind, operation } = subject;
    this.group = groupOf(identity.apiVersion);
    this.version = versionOf(identity.apiVersion);
    this.resource = kind?.plural || (identity.kind === 'Endpoints' ? 'endpoints' : guessPlural(identity.kind));
    this.operation = operation.toUpperCase();
    this.isNamespaced = kind?.namespaced ?? (isBuiltIn(identity) ? !isClusterScoped(identity) : identity.namespace ? true : undefined);
    this.isNamespace = this.group === '' && identity.kind === 'Namespace';
  }

  public matches(match: Match): Answer {
    const { object, stored } = this.subject;
    const excluded = anyAnswer(match.exclusions.map(rule => this.meets(rule, match.isExact, true)));
    return allAnswers([
      match.rules.length === 0 || anyAnswer(match.rules.map(rule => this.meets(rule, match.isExact, false))),
      typeof excluded === 'boolean' ? !excluded : excluded,
      [object, stored].some(version => version && selectorMatches(match.objectSelector, labelsOf(version))),
      this.isInNamespaces(match.namespaceSelector),
    ]);
  }

  private meets(rule: ResourceRule, isExact: boolean, isExclusion: boolean): Answer {
    const lists = (values: readonly string[], value: string): boolean => values.includes('*') || values.includes(value);
    const resources = rule.resources.map(resource => resource.replace(/\/\*$/, ''));
    if (!lists(rule.operations, this.operation) || !lists(rule.apiGroups, this.group) || !lists(resources, this.resource)) return false;
    if (rule.resourceNames.length > 0 && !rule.resourceNames.includes(this.subject.identity.name)) return false;

    const isInScope = rule.scope === '*' || (this.isNamespaced === undefined ? UNKNOWN_SCOPE : this.isNamespaced === (rule.scope === 'Namespaced'));
    if (lists(rule.apiVersions, this.version)) return isInScope;
    if (isExact) return false;
    const isServed = this.subject.kind?.versions.some(version => rule.apiVersions.includes(version));
    return allAnswers([isInScope, (isExclusion && isServed) || new NotChecked('the policy names another version of the kind, to which only the cluster can convert')]);
  }

  private isInNamespaces(selector: JsonMap | undefined): Answer {
    const { identity: { name, namespace }, object } = this.subject;
    if (selectorTerms(selector).length === 0) return true;
    if (this.isNamespace) return selectorMatches(selector, { ...labelsOf(object), [NAME_LABEL]: name });
    if (this.isNamespaced === false) return true;
    if (namespace === undefined) return this.isNamespaced ? new NotChecked('the object states no namespace') : UNKNOWN_SCOPE;

    const found = this.namespaceObject();
    const unmet = unmetTerms(selector, { ...found && labelsOf(found), [NAME_LABEL]: namespace });
    if (found || selectorTerms(selector).every(({ key }) => key === NAME_LABEL)) return unmet.length === 0;
    return !unmet.some(({ key }) => key === NAME_LABEL) && new NotChecked('it selects namespaces by label, and the Namespace is not in the input');
  }
}

const UNKNOWN_SCOPE = new NotChecked('the scope of a kind without a schema is unknown');

export function allAnswers(answers: readonly Answer[]): Answer {
  return !answers.includes(false) && (answers.find(answer => answer !== true) ?? true);
}

function anyAnswer(answers: readonly Answer[]): Answer {
  return answers.includes(true) || (answers.find(answer => answer !== false) ?? false);
}
