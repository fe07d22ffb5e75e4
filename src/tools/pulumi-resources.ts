import { ApiObject, Chart } from 'cdk8s';
import { IConstruct } from 'constructs';
import { enableChecks } from '../synth/hook';
import { Rendering } from '../synth/rendering';
import { Manifest, formatIdentity, identify } from '../manifest/manifest';
import { append } from '../manifest/maps';

/** One Kubernetes object, in the terms of a Pulumi resource. */
export interface PulumiResource {
  /** The type token, such as `kubernetes:machine.openshift.io/v1beta1:MachineSet` or `kubernetes:core/v1:Secret`. */
  readonly type: string;

  /**
   * The logical name, such as `MachineSet.machine.openshift.io/openshift-machine-api/workers`.
   *
   * It comes from the object's kind, namespace and name, because Pulumi deletes a resource whose logical name changes.
   * An object that has only a `generateName` goes by its construct's path.
   */
  readonly name: string;

  /** The whole manifest, which is the resource's inputs. */
  readonly manifest: { [field: string]: any }; // eslint-disable-line @typescript-eslint/no-explicit-any

  /** The logical names of the resources that it depends on. All of them come earlier in the list. */
  readonly dependsOn: string[];
}

export function pulumiResourcesOf(scope: IConstruct): PulumiResource[] {
  const inScope = new Set(scope.node.findAll());
  const charts = enableChecks(scope).renderChecked();
  const { graph } = Rendering.of(scope);
  const owners = new Map<string, ApiObject | Chart>();
  const names = new Map<ApiObject, string[]>();

  return charts.flatMap(({ chart, manifests, authors }) => manifests.flatMap((manifest, index) => {
    const author = authors[index];
    const owner = author ?? chart;
    if (!inScope.has(owner)) return [];

    const name = logicalNameOf(manifest, owner);
    const rival = owners.get(name);
    if (rival) throw new Error(`${rival.node.path} and ${owner.node.path} are both ${name}; if they go to different clusters, pass one chart at a time`);
    owners.set(name, owner);

    const prerequisites = new Set(author ? graph.prerequisitesOf(author).flat() : []);
    const dependsOn = [...prerequisites].flatMap(object => names.get(object) ?? []);
    if (author) append(names, author, name);
    const { apiVersion, kind } = manifest;
    return { type: `kubernetes:${apiVersion.includes('/') ? '' : 'core/'}${apiVersion}:${kind}`, name, manifest, dependsOn };
  }));
}

function logicalNameOf(manifest: Manifest, owner: IConstruct): string {
  const identity = identify(manifest);
  const kind = [identity.kind, ...identity.apiVersion.split('/').slice(0, -1)].join('.');
  return formatIdentity({ ...identity, kind, name: identity.name || owner.node.path });
}
