import { IConstruct } from 'constructs';
import { PulumiObject } from './pulumi-objects';
import { LAST_APPLIED } from '../manifest/cluster-fields';
import { FieldPath, formatPath } from '../manifest/field-path';
import { JsonMap, at, jsonEqual, mapAt, stringAt, withValueAt } from '../manifest/json';
import { SECRET, isKind } from '../manifest/kind';
import { Document, Manifest, isManifest, withAnnotation } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { Checks } from '../synth/checks';
import { validate } from '../validation/engine';
import { Finding, Severity } from '../validation/finding';
import { Notice } from '../validation/notice';
import { planChanges } from '../validation/plan';
import { PlanReport } from '../validation/plan-report';
import { Registry } from '../validation/registry';

/** An object as a stack remembers it. */
interface Stored {
  /** The object as the cluster returned it, at the last update or refresh. */
  readonly live: Manifest;
  /** The manifest that was sent. */
  readonly sent?: JsonMap;
}

export interface StackPlanSettings {
  /** The `type` and `outputs` of the stack's resources, by URN. */
  readonly stack: JsonMap;
  /** The logical names of the resources that are deleted if the objects lack them. */
  readonly deletable: readonly string[];
  /** The fields of an object whose values are not known yet. They count as unchanged. */
  unknownIn?(object: PulumiObject): readonly FieldPath[];
}

/** What an update of a stack does to its objects. The findings are only those that a synth does not give. */
export function planStack(scope: IConstruct, objects: readonly PulumiObject[], { stack, deletable, unknownIn }: StackPlanSettings): PlanReport {
  const { registry, settings: { cluster: statement } } = Checks.of(scope);
  const storedAs = lookUpIn(stack);
  const documents: Document[] = [];
  const previous: Document[] = [];
  const notices: Notice[] = [];
  const leftOver = new Set(deletable);

  for (const object of objects) {
    const { constructPath, cluster } = object.document;
    const names = object.resources.map(({ name, aliases }) => [name, ...aliases]).reverse().flat();
    names.forEach(name => leftOver.delete(name));
    const stored = names.map(storedAs).find(Boolean);
    let manifest = withEntriesAsData(object.resources[0].manifest);
    if (stored) {
      const { live, sent = live } = stored;
      for (const path of object.ignored.filter(each => at(manifest, ...each) !== undefined && !jsonEqual(at(manifest, ...each), at(sent, ...each)))) {
        const message = `${formatPath(path)} differs from its value in the stack, and is not sent because a controller writes it`;
        notices.push({ id: 'pulumi/edit-ignored', message: `${message}; the Cluster's bootImageOwner and the option ignoreReplicas decide that`, constructPath });
      }
      const keeping = (source: JsonMap): Manifest => [...object.ignored, ...unknownIn?.(object) ?? []]
        .reduce((kept, path) => withValueAt(kept, path, at(source, ...path)), manifest);
      // Pulumi sends nothing for an unchanged manifest, whatever the cluster has made of it.
      const isUnchanged = jsonEqual(keeping(sent), sent);
      manifest = keeping(live);
      previous.push({ manifest: isUnchanged ? manifest : exportOf(stored, registry), scope: '', cluster });
    }
    documents.push({ manifest, scope: '', cluster, constructPath });
  }
  for (const stored of [...leftOver].flatMap(name => storedAs(name) ?? [])) {
    previous.push({ manifest: exportOf(stored, registry), scope: '', cluster: documents[0]?.cluster });
  }

  const { changes, findings } = planChanges(registry, documents, { previous, cluster: statement, prune: true });
  const keyOf = ({ constructPath, rule, path }: Finding): string => JSON.stringify([constructPath, rule, path]);
  const atSynth = new Map(validate(registry, documents, { cluster: statement }).report.findings.map(finding => [keyOf(finding), finding.severity]));
  const news = findings.filter(finding => ![Severity.ERROR, finding.severity].includes(atSynth.get(keyOf(finding))!));
  // An object that left this scope may have moved to another one in the same stack, so its deletion is not certain.
  const soften = (finding: Finding): Finding => finding.constructPath === undefined ? { ...finding, severity: Severity.WARNING } : finding;
  return { changes, notices, findings: news.map(soften) };
}

/** Finds an object by its logical name. A name that occurs twice finds nothing, since the wrong object could cause a false error. */
function lookUpIn(stack: JsonMap): (name: string) => Stored | undefined {
  const urns = Object.keys(stack).filter(urn => stringAt(stack, urn, 'type')?.startsWith('kubernetes:'));
  const byName = groupBy(urns, urn => urn.split('::').slice(3).join('::'));
  return name => {
    const [urn, rival] = byName.get(name) ?? [];
    const outputs = rival === undefined && mapAt(stack, urn, 'outputs');
    if (!outputs) return undefined;
    // The provider keeps its own records under names that start with two underscores.
    const live = Object.fromEntries(Object.entries(outputs).filter(([field]) => !field.startsWith('__')));
    return isManifest(live) ? { live, sent: mapAt(outputs, '__inputs') } : undefined;
  };
}

/** The state was taken right after the apply, so its status often predates the controller's work. */
function exportOf({ live, sent }: Stored, registry: Registry): Manifest {
  const settled = registry.lookUp(live)?.family.onceReconciled?.(live) ?? live;
  return sent ? withAnnotation(settled, LAST_APPLIED, JSON.stringify(sent)) : settled;
}

/** The provider sends and stores a Secret's `stringData` as `data`. */
function withEntriesAsData(manifest: Manifest): Manifest {
  const { stringData, ...rest } = manifest;
  if (!stringData || !isKind(manifest, SECRET)) return manifest;
  const encoded = Object.entries(stringData).map(([key, value]) => [key, Buffer.from(String(value)).toString('base64')]);
  return { ...rest, data: { ...mapAt(manifest, 'data'), ...Object.fromEntries(encoded) } };
}
