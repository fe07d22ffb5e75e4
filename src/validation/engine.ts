// The rule engine. Every front calls it, which is why they all give the same findings.
import { Admitted, Admitter } from './admission';
import type { IRule } from './custom-rule';
import { withCustomRules } from './custom-rules';
import { Doubts } from './doubts';
import { Severity, ValidationReport } from './finding';
import { Inventories, inventoriesOf } from './inventory';
import { Notice, newerReleaseNotices } from './notice';
import { Pairing, pairUp, unpairedByScope } from './pairing';
import { withContents } from './pairing/contents';
import { Registry } from './registry';
import { Subject } from './rule';
import { unknownIgnoredRules } from './suppression';
import { Verdict, judge } from './verdicts';
import { ClusterStatement } from '../manifest/cluster';
import { Document, Origin } from '../manifest/manifest';
import { append } from '../manifest/maps';
import type { Omission } from '../manifest/omission';
import type { Part } from '../manifest/read';

export interface RunOptions {
  /** The manifests last applied, or an export from the cluster. */
  readonly previous?: readonly Document[];
  /** The charts of the app that the documents come from. A previous file that is named after one goes to its cluster. */
  readonly charts?: readonly Origin[];
  /** What holds for every cluster of the run. It beats what a document's own cluster states. */
  readonly cluster?: ClusterStatement;
  /** The user's own rules. */
  readonly rules?: readonly IRule[];
}

/** What a run found. */
export interface Outcome {
  readonly report: ValidationReport;
  /** The templates, and what wrappers hold that is not checked, or not whole. */
  readonly notChecked: readonly Omission[];
  /** The files that hold an object of a known kind. */
  readonly checkedFiles: readonly string[];
}

/** An outcome, with what it was made from. In its pairing, each wrapper is followed by the known objects that it holds. */
export interface Run extends Outcome, Pairing {
  readonly admitter: Admitter;
  readonly subjects: readonly Subject[];
  readonly inventoryOf: Inventories;
}

export function validate(registry: Registry, documents: readonly Document[], { rules, cluster, previous, charts }: RunOptions = {}): Run {
  return new Validator(withCustomRules(registry, rules), cluster).checkAll(documents, previous, charts);
}

/** One run, which gets its input whole or in parts. The outcome is the same. */
export class Validator {
  private readonly admitter: Admitter;
  private readonly policyDoubts = new Doubts();
  private readonly unadmitted: Document[] = [];
  /** The objects of each cluster whose last part is still to come. */
  private readonly waiting = new Map<string | undefined, Admitted[]>();
  private readonly verdicts: Verdict[] = [];
  private readonly notices: Notice[] = [];
  private readonly notChecked: Omission[] = [];
  private readonly checkedFiles = new Set<string>();
  private readonly skippedKinds = new Set<string>();
  private readonly ignoredRules = new Set<string>();
  private total = 0;
  private known = 0;

  constructor(private readonly registry: Registry, cluster?: ClusterStatement) {
    this.admitter = new Admitter(registry, cluster);
  }

  public checkAll(documents: readonly Document[], previous: readonly Document[] = [], charts: readonly Origin[] = []): Run {
    const { registry, admitter } = this;
    const outer = pairUp({ current: documents, previous }, charts, registry, document => admitter.identityOf(document));
    const { pairing, admitted } = this.admit(outer);
    const subjects = admitted.map(({ subject }) => subject);
    const inventoryOf = inventoriesOf(subjects, registry, unpairedByScope(outer));
    this.judge(admitted, inventoryOf);
    return { ...pairing, ...this.outcome(), admitter, subjects, inventoryOf };
  }

  /** For input without previous manifests. No rule looks beyond a stated cluster, so a cluster's objects are let go after its last part. */
  public checkPart({ documents, cluster, isLast }: Part): void {
    documents.forEach(document => this.unadmitted.push(document));
    if (!isLast) return;
    // Admission goes in input order, whatever the cluster, because the notices do.
    const outer = { current: this.unadmitted.splice(0), previous: [], pairs: new Map(), notices: [] };
    for (const entry of this.admit(outer).admitted) append(this.waiting, entry.subject.cluster.name, entry);
    const admitted = this.waiting.get(cluster) ?? [];
    this.waiting.delete(cluster);
    this.judge(admitted, inventoriesOf(admitted.map(({ subject }) => subject), this.registry));
  }

  public outcome(): Outcome {
    const { registry, admitter } = this;
    const verdicts = this.verdicts.sort((a, b) => a.position - b.position);
    const findings = verdicts.flatMap(verdict => verdict.findings);
    const templates = verdicts.flatMap(verdict => verdict.template ?? []);
    const checked = this.known - templates.length;
    const suppressed = verdicts.reduce((sum, verdict) => sum + verdict.suppressed, 0);
    const errors = findings.filter(finding => finding.severity === Severity.ERROR).length;
    const summary = { checked, skipped: this.total - checked, suppressed, errors, warnings: findings.length - errors };
    const notices = [
      ...newerReleaseNotices(admitter.clusters), ...registry.notices, ...admitter.doubts.notices, ...this.policyDoubts.notices,
      ...this.notices, ...unknownIgnoredRules([...this.ignoredRules], registry),
    ];
    const report = { findings, summary, skippedKinds: [...this.skippedKinds], notices };
    return { report, notChecked: [...templates, ...this.notChecked], checkedFiles: [...this.checkedFiles] };
  }

  private admit(outer: Pairing): { pairing: Pairing; admitted: Admitted[] } {
    const pairing = withContents(outer, this.registry);
    pairing.notices.forEach(notice => this.notices.push(notice));
    pairing.notChecked.forEach(omission => this.notChecked.push(omission));
    const admitted = pairing.current.map(document => {
      const entry = this.admitter.admit(document, this.total++, pairing.pairs.get(document)?.manifest);
      const { kind, identity } = entry.subject;
      if (kind) this.known++;
      else this.skippedKinds.add(`${identity.apiVersion} ${identity.kind}`);
      if (kind && document.file !== undefined) this.checkedFiles.add(document.file);
      document.ignoredRules?.forEach(id => this.ignoredRules.add(id));
      return entry;
    });
    return { pairing, admitted };
  }

  private judge(admitted: readonly Admitted[], inventoryOf: Inventories): void {
    for (const entry of admitted) this.admitter.applyPolicies(entry, inventoryOf, this.policyDoubts);
    for (const verdict of judge(this.registry, admitted, inventoryOf)) this.verdicts.push(verdict);
  }
}
