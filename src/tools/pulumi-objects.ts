import { IConstruct } from 'constructs';
import { AppManifests } from './app-manifests';
import { PATCH, logicalNameOf, scopedIdentityOf, typeOf, typesOf } from './pulumi-names';
import { prerequisitesOf } from './pulumi-order';
import { PulumiOptions, PulumiResource, PulumiResourcesOptions } from './pulumi-resources';
import { FieldOwner, FieldOwners, pathsOfField } from '../manifest/controller-fields';
import { FieldPath, formatPath } from '../manifest/field-path';
import { at } from '../manifest/json';
import { Kind, SECRET, groupKindOf, isKind } from '../manifest/kind';
import { Manifest, ObjectIdentity, identify, withAnnotation } from '../manifest/manifest';
import { sparedBy } from '../manifest/prune-guard';
import { dataKeys } from '../manifest/secret';
import { Checks } from '../synth/checks';
import { ConstructDocument, documentsOf } from '../synth/documents';
import { RenderedChart } from '../synth/rendering';

export const SECRET_ENTRIES = ['data', 'stringData'];

const FORCE = 'pulumi.com/patchForce';
const FIELD_MANAGER = 'pulumi.com/patchFieldManager';
const ENTRY_NAMES = 'cdk8s-platform/entries';

export interface Registration extends PulumiResource {
  readonly manifest: Manifest;
}

/** One Kubernetes object, and how Pulumi deploys it. */
export interface PulumiObject {
  readonly document: ConstructDocument;
  /** The first creates and deletes the object, and the last holds its latest fields. Only a Secret has two. */
  readonly resources: readonly Registration[];
  /** The fields that are left to controllers. */
  readonly ignored: readonly FieldPath[];
}

interface Identified extends ConstructDocument {
  readonly kind?: Kind;
  readonly identity: ObjectIdentity;
}

/** The rendered objects at or below a scope, each after those that it depends on. */
export function pulumiObjectsOf(scope: IConstruct, charts: readonly RenderedChart[], options: PulumiResourcesOptions): PulumiObject[] {
  const { formatVersion = 1, namePrefix = '' } = options;
  if (formatVersion !== 1 && formatVersion !== 2) throw new Error(`there is no formatVersion ${formatVersion}; use 1 or 2`);
  const { registry } = Checks.of(scope);
  const app = AppManifests.of(scope);
  const inScope = new Set(scope.node.findAll());
  const documents = documentsOf(charts).filter(({ unwritten, author, construct }) => !unwritten && inScope.has(author ?? construct)).map(document => {
    const kind = registry.lookUp(document.manifest)?.kind;
    return { ...document, kind, identity: scopedIdentityOf(document.manifest, kind) };
  });

  const objects = new Map<Identified, PulumiObject>();
  const owners = new Map<string, IConstruct>();
  for (const [document, prerequisites] of prerequisitesOf(documents, app)) {
    const { manifest, identity, kind } = document;
    const owner = document.author ?? document.construct;
    // Format 1 keeps the namespace that a chart writes on a cluster-scoped object.
    const names = [identify(manifest), identity].map(each => namePrefix + logicalNameOf({ ...each, name: each.name || owner.node.path }));
    const name = names[formatVersion - 1];
    const rival = owners.get(name);
    if (rival) throw new Error(`${rival.node.path} and ${owner.node.path} are both ${name}; if they go to different clusters, pass one chart at a time`);
    owners.set(name, owner);

    const ignored = ignoredPaths(document, app, options);
    const hasOtherWriters = app.health.checkFor(groupKindOf(manifest))?.controllerFields !== undefined;
    const belongsToCluster = kind?.installedNames?.includes(identity.name) ?? false;
    const current = formatVersion === 2;
    const type = typeOf(manifest) + (current && belongsToCluster ? PATCH : '');
    const resource: Registration = {
      type,
      name,
      // Without force, an update fails once another writer has changed a field that the manifest states.
      manifest: current && (belongsToCluster || hasOtherWriters) ? withDefault(manifest, FORCE, 'true') : manifest,
      dependsOn: prerequisites.flatMap(other => objects.get(other)!.resources.map(each => each.name)),
      aliases: names.filter(other => other !== name),
      typeAliases: (kind ? typesOf(kind) : []).flatMap(other => belongsToCluster ? [other, other + PATCH] : other).filter(other => other !== type),
      ignoreChanges: ignored.map(formatPath),
      retainOnDelete: belongsToCluster || sparedBy(manifest).length > 0,
      secretFields: isKind(manifest, SECRET) ? SECRET_ENTRIES.filter(field => field in manifest) : [],
    };
    const patchName = namePrefix + logicalNameOf({ ...identity, kind: identity.kind + PATCH });
    objects.set(document, { document, ignored, resources: current && isEditableSecret(document) ? editedInPlace(resource, patchName) : [resource] });
  }
  return [...objects.values()];
}

/** The fields of an object that are left to controllers. The options beat the cluster's settings, which beat what the app shows. */
function ignoredPaths({ manifest, author, cluster }: Identified, app: AppManifests, { ignoreReplicas }: PulumiOptions): FieldPath[] {
  const check = app.health.checkFor(groupKindOf(manifest));
  const stated: FieldOwners = ignoreReplicas === undefined ? {} : { replicas: ignoreReplicas ? FieldOwner.CLUSTER : FieldOwner.GIT };
  const shown = check?.ownersOf?.(manifest, (kind, path) =>
    author !== undefined && app.withField(kind, path, identify(manifest).name, author).length > 0);
  return (check?.controllerFields ?? []).flatMap(field => {
    if ((stated[field.topic] ?? cluster?.owners[field.topic] ?? shown?.[field.topic]) === FieldOwner.GIT) return [];
    // An apply removes a field that the manifest no longer states. So a field that every object of the kind has is ignored even then.
    return !field.when && field.path.every(step => typeof step === 'string') ? [field.path] : pathsOfField(field, manifest);
  });
}

function isEditableSecret({ manifest, identity }: Identified): boolean {
  return isKind(manifest, SECRET) && identity.name !== '' && at(manifest, 'immutable') !== true && dataKeys(manifest).length > 0;
}

/**
 * The provider deletes a Secret whose entries change, and then creates it again. A patch is updated in place, but never deletes its object.
 * So one resource creates and deletes the Secret, and a patch keeps the entries up to date.
 *
 * The patch can remove an entry only if its field manager is the entry's only one. The two resources therefore share a manager, to which
 * an update of the first hands over all that it created. Listing the entries' names in an annotation causes that update in time.
 */
function editedInPlace(secret: Registration, patchName: string): Registration[] {
  const shared = withDefault(withDefault(secret.manifest, FORCE, 'true'), FIELD_MANAGER, 'cdk8s-platform');
  const manifest = withAnnotation(shared, ENTRY_NAMES, dataKeys(shared).sort().join(','));
  return [
    { ...secret, manifest, ignoreChanges: SECRET_ENTRIES },
    { ...secret, manifest, type: secret.type + PATCH, name: patchName, dependsOn: [secret.name], retainOnDelete: true },
  ];
}

function withDefault(manifest: Manifest, annotation: string, value: string): Manifest {
  return at(manifest, 'metadata', 'annotations', annotation) === undefined ? withAnnotation(manifest, annotation, value) : manifest;
}
