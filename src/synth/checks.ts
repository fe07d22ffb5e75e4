import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { ConstructDocument, documentsOf, originOf } from './documents';
import { noticesOf } from './notices';
import { perApp } from './per-app';
import { RenderedChart } from './rendering';
import { createRegistry, validate } from '../catalog';
import { identify } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { printable } from '../manifest/printable';
import type { RunOptions } from '../validation/engine';
import { Finding, Severity, formatFinding } from '../validation/finding';
import { Notice } from '../validation/notice';
import type { Registry } from '../validation/registry';

export interface SynthSettings extends RunOptions {
  readonly strict?: boolean;
  /** Set if the user has added schemas or policies. */
  readonly registry?: Registry;
  /** Whether the charts without a stated cluster all go to one. */
  readonly singleScope?: boolean;
}

/** What an L2 knows about its object that the manifest does not show. */
export interface ObjectPolicy {
  /** The name that the object got because the user gave none. */
  readonly defaultName?: string;
  readonly fatalWarnings?: readonly string[];
}

/** A reason to fail the synth. */
export interface Problem {
  readonly construct: IConstruct;
  readonly text: string;
  readonly finding?: Finding;
}

/** What a synth makes of an app's findings. */
export interface Verdict {
  readonly problems: Problem[];
  /** The findings that fail nothing. */
  readonly warnings: Problem[];
  /** One line for each distinct notice. */
  readonly notices: string[];
}

type Front<T> = (registry: Registry, documents: readonly ConstructDocument[], options: RunOptions) => T;

/** Judges the rendered charts of one app. */
export class Checks {
  public static of(construct: IConstruct): Checks {
    return perApp(construct, 'checks', root => new Checks(root));
  }

  /** Replace the settings whole, so that the hook can tell that they changed. */
  public settings: SynthSettings = {};
  public readonly policies = new Map<ApiObject, ObjectPolicy>();
  private readonly printed = new Set<string>();
  private loaded?: Registry;

  private constructor(private readonly root: IConstruct) {}

  /** The kinds and rules that the app is checked against. They are loaded on first use. */
  public get registry(): Registry {
    return this.settings.registry ?? (this.loaded ??= createRegistry());
  }

  /** Runs the engine on the app's charts, and adds the notices of its constructs to the result. */
  public run<T extends { readonly notices: Notice[] }>(charts: readonly RenderedChart[], settings: SynthSettings, engine: Front<T>): T {
    const origins = settings.previous && charts.map(({ chart }) => originOf(chart, settings.singleScope));
    const result = engine(settings.registry ?? this.registry, documentsOf(charts, settings.singleScope), { ...settings, charts: origins });
    return { ...result, notices: [...result.notices, ...noticesOf(this.root)] };
  }

  public verdict(charts: readonly RenderedChart[]): Verdict {
    const { documents, findings, notices } = this.run(charts, this.settings, (registry, all, options) => (
      { ...validate(registry, all, options).report, documents: all }
    ));
    const problems = this.nameClashes(documents);
    const clashing = new Set(problems.map(problem => problem.construct));
    const warnings: Problem[] = [];

    const byPath = new Map(findings.length > 0 ? documents.map(document => [document.constructPath, document]) : []);
    for (const finding of findings) {
      const { construct, author } = byPath.get(finding.constructPath!)!;
      if (clashing.has(construct) && finding.path === 'metadata.name') continue;
      const text = printable(formatFinding(finding));
      const isFatal = author && this.policies.get(author)?.fatalWarnings?.includes(finding.rule);
      (this.settings.strict || finding.severity === Severity.ERROR || isFatal ? problems : warnings).push({ construct, text, finding });
    }
    return { problems, warnings, notices: noticeLines(notices) };
  }

  /** Returns what fails the synth of these charts, and prints each remark that it has not printed before. */
  public judge(charts: readonly RenderedChart[]): Problem[] {
    const { problems, warnings, notices } = this.verdict(charts);
    for (const remark of [...notices, ...warnings.map(({ construct, text }) => `warning: [${printable(construct.node.path)}] ${text}`)]) {
      if (!this.printed.has(remark)) process.stderr.write(`${remark}\n`);
      this.printed.add(remark);
    }
    return problems;
  }

  /** Default names come from ids, which are unique only among siblings. */
  private nameClashes(documents: readonly ConstructDocument[]): Problem[] {
    const problems: Problem[] = [];
    const owners = new Map<string, ConstructDocument>();
    for (const document of documents) {
      const { kind, namespace, name } = identify(document.manifest);
      if (!document.author || this.policies.get(document.author)?.defaultName !== name) continue;
      const key = `${document.scope}\0${document.author.apiGroup}\0${kind}\0${namespace}\0${name}`;
      const owner = owners.get(key);
      if (owner) {
        const text = `this ${kind} and ${owner.constructPath} both default to the name "${name}"; set metadata.name on one of them, or remove one`;
        problems.push({ construct: document.construct, text: printable(text) });
      } else {
        owners.set(key, document);
      }
    }
    return problems;
  }
}

/** The error of a failed synth, worded as by cdk8s. */
export function validationError(problems: readonly Problem[]): Error {
  const lines = problems.map(({ construct, text }) => `[${printable(construct.node.path)}] ${text}`);
  return new Error(`Validation failed with the following errors:\n  ${lines.join('\n  ')}`);
}

/** Constructs that have the same notice share one line. */
function noticeLines(notices: readonly Notice[]): string[] {
  return [...groupBy(notices, notice => notice.message).values()].map(([{ id, message, constructPath }, ...rest]) => {
    const place = constructPath === undefined ? '' : `[${constructPath}${rest.length > 0 ? ` and ${rest.length} more` : ''}] `;
    return printable(`notice: ${place}${message} [${id}]`);
  });
}
