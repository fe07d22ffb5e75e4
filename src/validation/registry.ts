import { DOCUMENT_RULES, placeholders } from './document-rules';
import type { Effect } from './effect';
import type { FamilyRules } from './family';
import type { Notice } from './notice';
import type { Policies } from './policy';
import type { Operation, Rule, RuleInfo, Subject } from './rule';
import { SCHEMA_RULES } from './schema';
import type { GivenKind } from './schema/given';
import { ownSchema } from './schema/load';
import type { Schema } from './schema/shape';
import type { Definition } from './schema/well-formed';
import { SUPPRESSION_RULES } from './suppression';
import type { ClusterContext } from '../manifest/cluster';
import { Kind, isKind, versionOf } from '../manifest/kind';
import { Manifest } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** A kind, the family that serves it, and the schema that the user gave for it, if any. */
export interface RegisteredKind {
  readonly kind: Kind;
  readonly family: FamilyRules;
  readonly given?: GivenKind;
}

/** What a user adds to the families. */
export interface Additions {
  /** CRDs and OpenAPI documents. */
  readonly schemas?: readonly Definition[];
  /** ValidatingAdmissionPolicies, their bindings, and the objects that those refer to. */
  readonly policies?: readonly Definition[];
  /** Whether an object of a kind without a schema is an error. */
  readonly requireSchemas?: boolean;
}

/** The family of the kinds that only the user's schemas know. */
const NO_FAMILY: FamilyRules = { name: '', kinds: [], rules: () => [], effects: () => [] };

const CREATE_AND_UPDATE: readonly Operation[] = ['create', 'update'];

/** The kinds, rules and effects that a run knows. A front makes one, and passes it to the engine. */
export class Registry {
  /** The families' kinds, and the custom resources that the user gave schemas for. */
  public readonly kinds: readonly Kind[];
  /** The rules for objects of every kind, known or not. */
  public readonly documentRules: readonly Rule[] = [...DOCUMENT_RULES, ...SUPPRESSION_RULES];
  /** The names that a cluster's `platform` may take. */
  public readonly platforms: readonly string[];
  public readonly policies?: Policies;
  /** Advice about the additions. */
  public readonly notices: Notice[] = [];
  private readonly kindsByName = new Map<string, RegisteredKind[]>();
  private readonly rulesByKind = new Map<Kind, Record<string, Rule[]>>();
  private allRules?: readonly RuleInfo[];

  /** Throws an `InputError` if one of the additions is malformed. */
  constructor(public readonly families: readonly FamilyRules[], public readonly additions: Additions = {}) {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- it loads the CEL library
    if (additions.policies?.length) this.policies = new (require('./policy').Policies as typeof Policies)(additions.policies, this.notices);
    this.platforms = families.flatMap(family => family.platforms ?? []);
    for (const family of families) {
      for (const kind of family.kinds) append(this.kindsByName, kind.kind, { kind, family });
    }
    this.kinds = [...families.flatMap(family => family.kinds), ...this.addKinds(additions.schemas ?? [])];
  }

  /** Every rule that a finding or a suppression can name. Reading this loads the rules of all families. */
  public get rules(): readonly RuleInfo[] {
    return this.allRules ??= [
      ...SCHEMA_RULES, placeholders, ...this.documentRules, ...this.families.flatMap(family => family.rules()), ...this.policies?.rules ?? [],
    ];
  }

  public get effects(): readonly Effect[] {
    return this.families.flatMap(family => family.effects());
  }

  /** A registry in which each of these additions takes the place of this one's. */
  public with(additions: Additions): Registry {
    return Object.keys(additions).length === 0 ? this : new Registry(this.families, { ...this.additions, ...additions });
  }

  /** Undefined for a kind that has no schema. Where only some versions were given, that includes the other versions. */
  public lookUp(object: Pick<Manifest, 'apiVersion' | 'kind'>): RegisteredKind | undefined {
    const entry = this.kindsByName.get(object.kind)?.find(({ kind }) => isKind(object, kind));
    return entry?.family !== NO_FAMILY || entry.given!.isComplete || entry.kind.versions.includes(versionOf(object.apiVersion)) ? entry : undefined;
  }

  /** The schema that judges an object. Undefined if its kind has none, or its version is not served. */
  public schemaOf(object: Pick<Manifest, 'apiVersion' | 'kind'>, cluster: ClusterContext): Schema | undefined {
    const { kind, given } = this.lookUp(object) ?? {};
    const version = versionOf(object.apiVersion);
    if (given?.isComplete || given?.schemas.has(version)) return given.schemas.get(version)?.();
    return kind?.versions.includes(version) ? ownSchema(kind, version, cluster) : undefined;
  }

  /** Whether a kind is known only from a schema of the user's. Its group may then have other kinds, whose schemas were not passed in. */
  public isGiven(kind: Kind): boolean {
    return this.familyOf(kind) === NO_FAMILY;
  }

  /** The rules for an object of a known kind. */
  public rulesFor(subject: Subject, kind: Kind): readonly Rule[] {
    const { operation } = subject;
    const family = this.familyOf(kind);
    const variant = family.variantOf?.(subject);
    if (!this.rulesByKind.has(kind)) this.rulesByKind.set(kind, {});
    return this.rulesByKind.get(kind)![`${operation} ${variant}`] ??= family.rules(variant).filter(({ kinds, operations = CREATE_AND_UPDATE }) => (
      operations.includes(operation) && kinds.some(other => other.kind === kind.kind && other.group === kind.group)
    ));
  }

  private familyOf({ group, kind }: Kind): FamilyRules {
    return this.kindsByName.get(kind)!.find(entry => entry.kind.group === group)!.family;
  }

  /** A family's kind takes the user's CRD for its schema, and keeps its rules. Returns the custom resources that are new. */
  private addKinds(definitions: readonly Definition[]): Kind[] {
    if (definitions.length === 0) return [];
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs have no schemas of their own
    const { givenKindsOf }: typeof import('./schema/given') = require('./schema/given');
    return givenKindsOf(definitions, this.notices).flatMap(given => {
      const namesakes = this.kindsByName.get(given.kind.kind) ?? [];
      const index = namesakes.findIndex(({ kind }) => kind.group === given.kind.group);
      if (index < 0) append(this.kindsByName, given.kind.kind, { kind: given.kind, family: NO_FAMILY, given });
      // The document of a Go type says less than our own schema.
      if (index >= 0 && given.isCustom) namesakes[index] = { ...namesakes[index], given };
      return index < 0 && given.isCustom ? [given.kind] : [];
    });
  }
}
