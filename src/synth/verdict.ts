import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { RenderedChart } from './rendered-chart';
import { loadEngine } from '../catalog';
import { Document, Manifest, identify, isManifest } from '../manifest/manifest';
import { printable } from '../manifest/printable';
import { Finding, Severity, ValidationReport, formatFinding } from '../validation/finding';

export interface SynthSettings {
  readonly strict?: boolean;
  readonly platform?: string;
  readonly previous?: readonly Document[];
  /** Judge conflicts across all charts, and not within each. */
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

export interface ConstructDocument extends Document {
  readonly construct: IConstruct;
  readonly constructPath: string;
  readonly author?: ApiObject;
}

export function validateCharts(charts: readonly RenderedChart[], settings: SynthSettings): ValidationReport {
  return loadEngine().validate(documentsOf(charts, settings), settings).report;
}

/** Splits the findings of an app into those that fail its synth and those that are only printed. */
export function judgeCharts(
  charts: readonly RenderedChart[],
  settings: SynthSettings,
  policies: ReadonlyMap<ApiObject, ObjectPolicy>,
): { problems: Problem[]; warnings: string[] } {
  const documents = documentsOf(charts, settings);
  const { findings } = loadEngine().validate(documents, settings).report;
  const problems = nameClashes(documents, policies);
  const clashing = new Set(problems.map(problem => problem.construct));
  const warnings: string[] = [];

  const byPath = new Map(findings.length > 0 ? documents.map(document => [document.constructPath, document]) : []);
  for (const finding of findings) {
    const { construct, author } = byPath.get(finding.constructPath!)!;
    if (clashing.has(construct) && finding.path === 'metadata.name') continue;
    const text = printable(formatFinding(finding));
    if (isFatal(finding, settings, author && policies.get(author))) {
      problems.push({ construct, text, finding });
    } else {
      warnings.push(`[${printable(construct.node.path)}] ${text}`);
    }
  }
  return { problems, warnings };
}

function isFatal({ severity, rule }: Finding, { strict = false }: SynthSettings, policy: ObjectPolicy | undefined): boolean {
  return strict || severity === Severity.ERROR || (policy?.fatalWarnings?.includes(rule) ?? false);
}

export function documentsOf(charts: readonly RenderedChart[], { singleScope }: SynthSettings): ConstructDocument[] {
  return charts.flatMap(({ chart, manifests, authors, unwritten = [] }) => {
    const scope = singleScope ? '' : chart.node.path;
    const documentOf = (manifest: Manifest, author: ApiObject | undefined): ConstructDocument => {
      // An L2's object is a detail: users know the construct around it.
      const construct = author?.node.id === 'Resource' && author.node.scope !== chart ? author.node.scope! : author ?? chart;
      return { manifest, scope, construct, constructPath: construct.node.path, author };
    };
    return [
      ...manifests.flatMap((manifest, index) => isManifest(manifest) ? [documentOf(manifest, authors[index])] : []),
      ...unwritten.map(({ manifest, author }) => ({ ...documentOf(manifest, author), unwritten: true })),
    ];
  });
}

/** Default names come from ids, which are unique only among siblings. */
function nameClashes(documents: readonly ConstructDocument[], policies: ReadonlyMap<ApiObject, ObjectPolicy>): Problem[] {
  const problems: Problem[] = [];
  const owners = new Map<string, ConstructDocument>();
  for (const document of documents) {
    const { kind, namespace, name } = identify(document.manifest);
    if (!document.author || policies.get(document.author)?.defaultName !== name) continue;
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
