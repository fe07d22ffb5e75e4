import { Admitted, Admitter } from './admission';
import { DOCUMENT_RULES, documentFaults, foldPlaceholders } from './document-rules';
import { FamilyRules } from './family';
import { Finding, Severity, ValidationReport } from './finding';
import { Inventory } from './inventory';
import { pairWithPrevious, unpairedByScope } from './pairing';
import { Fault, Operation, Report, Rule, RuleInfo, Subject } from './rule';
import { SCHEMA_RULES } from './schema';
import { SUPPRESSION_RULES, readSuppressions } from './suppression';
import { didYouMean, quote } from './wording';
import { formatPath, isWithin } from '../manifest/field-path';
import { InputError } from '../manifest/input-error';
import { kindKey } from '../manifest/kind';
import { Document } from '../manifest/manifest';
import { append } from '../manifest/maps';

export interface RunOptions {
  /** The manifests last applied, or an export from the cluster. */
  readonly previous?: readonly Document[];
  readonly platform?: string;
}

/** A report, with what it was made from. */
export interface Run {
  readonly report: ValidationReport;
  readonly inventory: Inventory;
  /** The previous version of each document that has one. */
  readonly pairs: ReadonlyMap<Document, Document>;
}

const CREATE_AND_UPDATE: readonly Operation[] = ['create', 'update'];

/** Runs the rules of some families over documents. Every front goes through here, which is why they agree. */
export class Engine {
  /** Every rule that a finding or a suppression can name. */
  public readonly catalogue: readonly RuleInfo[];
  private readonly ruleIds: readonly string[];
  private readonly rulesByRequest = new Map<string, Rule[]>();
  private readonly kindsByGroup = new Map<string, string[]>();

  constructor(public readonly families: readonly FamilyRules[]) {
    const rules = families.flatMap(family => family.rules);
    this.catalogue = [...SCHEMA_RULES, ...DOCUMENT_RULES, ...SUPPRESSION_RULES, ...rules];
    this.ruleIds = this.catalogue.map(rule => rule.id);
    for (const { group, kind } of families.flatMap(family => family.kinds)) append(this.kindsByGroup, group, kind);
    for (const rule of rules) {
      for (const operation of rule.operations ?? CREATE_AND_UPDATE) {
        for (const kind of rule.kinds) append(this.rulesByRequest, `${operation} ${kindKey(kind)}`, rule);
      }
    }
  }

  public validate(documents: readonly Document[], options: RunOptions = {}): Run {
    const platform = this.knownPlatform(options.platform);
    const admitter = new Admitter(this.families, platform);
    const applied = documents.filter(document => !document.unwritten);
    const pairs = pairWithPrevious(applied, options.previous ?? [], document => admitter.identityOf(document));
    const admitted = documents.map((document, position) => admitter.admit(document, position, pairs.get(document)?.manifest));
    const unpaired = unpairedByScope(applied, options.previous ?? [], pairs);
    const inventory = new Inventory(admitted.map(({ subject }) => subject), this.families, platform, unpaired);
    return { report: this.judge(admitted, inventory), inventory, pairs };
  }

  /** Runs the rules of each subject's operation, and turns all faults into findings. */
  public judge(admitted: readonly Admitted[], inventory: Inventory): ValidationReport {
    const ruleFaults = this.runRules(admitted, inventory);
    const findings: Finding[] = [];
    let suppressed = 0;

    for (const { subject, faults: schemaFaults } of admitted) {
      // A rule that trips over a field which the schema refused only says the same thing again.
      const refused = schemaFaults.filter(({ severity }) => severity === Severity.ERROR);
      const news = (ruleFaults.get(subject) ?? []).filter(({ path }) => !refused.some(schemaFault => isWithin(path, schemaFault.path)));
      const suppressions = readSuppressions(subject.written, this.ruleIds);
      const faults = subject.operation === 'delete'
        ? news
        : [
          ...foldPlaceholders(subject, schemaFaults.concat(news)),
          ...documentFaults(subject, inventory, this.kindsByGroup),
          ...suppressions.faults,
        ];

      for (const found of faults) {
        if (suppressions.ruleIds.includes(found.rule.id)) {
          suppressed++;
        } else {
          findings.push(toFinding(subject, found));
        }
      }
    }

    const checked = admitted.filter(({ subject }) => subject.kind).length;
    const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
    return { findings, summary: { checked, skipped: admitted.length - checked, suppressed, errors, warnings: findings.length - errors } };
  }

  private runRules(admitted: readonly Admitted[], inventory: Inventory): Map<Subject, Fault[]> {
    const faults = new Map<Subject, Fault[]>();
    const seen = new Set<string>();
    let subject: Subject;
    let rule: Rule;
    const report: Report = (path, message, hint, { severity = rule.severity, on = subject } = {}) => {
      // Several objects can lead to the same fault in a third.
      const key = JSON.stringify([on.position, rule.id, path, message]);
      if (!seen.has(key)) append(faults, on, { rule, severity, path, message, hint });
      seen.add(key);
    };

    for (const entry of admitted) {
      subject = entry.subject;
      if (!entry.served || !subject.kind) continue;
      for (rule of this.rulesByRequest.get(`${subject.operation} ${kindKey(subject.kind)}`) ?? []) rule.check(subject, report, inventory);
    }
    return faults;
  }

  private knownPlatform(name: string | undefined): string | undefined {
    const platforms = this.families.flatMap(family => family.platforms ?? []);
    if (name === undefined || platforms.includes(name.toLowerCase())) return name?.toLowerCase();
    throw new InputError(`unknown platform ${quote(name)}; ${didYouMean(name, platforms)}`);
  }
}

function toFinding({ document, identity, unchanged }: Subject, { rule, severity, path, message, hint, line }: Fault): Finding {
  const { constructPath, file, lineOf } = document;
  return {
    rule: rule.id,
    severity: unchanged ? Severity.WARNING : severity,
    path: formatPath(path),
    message,
    hint,
    ...(file !== undefined && { file, line: line ?? lineOf?.(path) }),
    ...(constructPath !== undefined && { constructPath }),
    object: identity,
  };
}
