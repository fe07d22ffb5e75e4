import { DOCUMENT_RULES, placeholders } from './document-rules';
import type { Effect } from './effect';
import type { FamilyRules } from './family';
import type { Operation, Rule, RuleInfo } from './rule';
import { SCHEMA_RULES } from './schema';
import { SUPPRESSION_RULES } from './suppression';
import { Kind, isKind, kindKey } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** A kind, and the family that serves it. */
export interface RegisteredKind {
  readonly kind: Kind;
  readonly family: FamilyRules;
}

const CREATE_AND_UPDATE: readonly Operation[] = ['create', 'update'];

/** The kinds, rules and effects that a run knows. A front makes one, and passes it to the engine. */
export class Registry {
  public readonly kinds: readonly Kind[];
  /** Every rule that a finding or a suppression can name. */
  public readonly rules: readonly RuleInfo[];
  /** The rules for objects of every kind, known or not. */
  public readonly documentRules: readonly Rule[] = [...DOCUMENT_RULES, ...SUPPRESSION_RULES];
  public readonly effects: readonly Effect[];
  /** The names that a cluster's `platform` may take. */
  public readonly platforms: readonly string[];
  private readonly kindsByName = new Map<string, RegisteredKind[]>();
  private readonly rulesByRequest = new Map<string, Rule[]>();

  constructor(public readonly families: readonly FamilyRules[]) {
    const familyRules = families.flatMap(family => family.rules);
    this.kinds = families.flatMap(family => family.kinds);
    this.rules = [...SCHEMA_RULES, placeholders, ...this.documentRules, ...familyRules];
    this.effects = families.flatMap(family => family.effects);
    this.platforms = families.flatMap(family => family.platforms ?? []);
    for (const family of families) {
      for (const kind of family.kinds) append(this.kindsByName, kind.kind, { kind, family });
    }
    for (const rule of familyRules) {
      for (const operation of rule.operations ?? CREATE_AND_UPDATE) {
        for (const kind of rule.kinds) append(this.rulesByRequest, `${operation} ${kindKey(kind)}`, rule);
      }
    }
  }

  /** Undefined for a kind that no family serves. */
  public lookUp(object: Pick<Manifest, 'apiVersion' | 'kind'>): RegisteredKind | undefined {
    return this.kindsByName.get(object.kind)?.find(({ kind }) => isKind(object, kind));
  }

  public rulesFor(operation: Operation, kind: Kind): readonly Rule[] {
    return this.rulesByRequest.get(`${operation} ${kindKey(kind)}`) ?? [];
  }
}
