import { ApiObject, ApiObjectMetadata, JsonPatch } from 'cdk8s';
import { Construct } from 'constructs';
import { LazyProp } from './lazy-props';
import { formatPath } from '../manifest/field-path';
import { Json, JsonMap, isMap, mergePatch } from '../manifest/json';
import { Manifest } from '../manifest/manifest';
import { fieldsOf, operationOf } from '../synth/cdk8s-internals';
import { Renderer, isLazy } from '../synth/render';

export interface ResourceObjectProps {
  readonly apiVersion: string;
  readonly kind: string;
  /** An empty namespace stands for none. */
  readonly metadata: ApiObjectMetadata;
  readonly defaultLabels?: Record<string, string>;
  readonly defaultAnnotations?: Record<string, string>;
  readonly body: () => object | undefined;
  readonly overrides?: object;
  readonly lazyProps: readonly LazyProp[];
}

/** The ApiObject inside every L2. Its stages: the body from the L1's converter, then the overrides, then the patches. */
export class ResourceObject extends ApiObject {
  private readonly jsonPatches: JsonPatch[] = [];

  constructor(scope: Construct, id: string, private readonly source: ResourceObjectProps) {
    const { apiVersion, kind, metadata, defaultLabels, defaultAnnotations } = source;
    const now = <T>(map: T): T | undefined => isLazy(map) ? undefined : map;
    super(scope, id, {
      apiVersion,
      kind,
      metadata: {
        ...metadata,
        labels: { ...defaultLabels, ...now(metadata.labels) },
        annotations: { ...defaultAnnotations, ...now(metadata.annotations) },
      },
    });
  }

  public addJsonPatch(...patches: JsonPatch[]): void {
    this.jsonPatches.push(...patches);
  }

  public toJson(): Manifest {
    try {
      return this.render(new Renderer(this));
    } catch (error) {
      throw new Error(`${this.node.scope!.node.path}: ${(error as Error).message}`, { cause: error });
    }
  }

  private render(renderer: Renderer): Manifest {
    const { apiVersion, kind, body, overrides, lazyProps } = this.source;
    const fields = renderer.render(body() ?? {}) as JsonMap;
    let manifest: JsonMap = { apiVersion, kind, metadata: this.renderMetadata(renderer), ...fields };
    if (overrides) {
      const sorted = renderer.render(mergePatch(manifest, renderer.render(overrides) as JsonMap)) as JsonMap;
      manifest = { apiVersion, kind, metadata: undefined, ...sorted };
    }
    for (const patch of this.jsonPatches) manifest = applyPatch(manifest, patch, renderer);

    const lost = lazyProps.find(({ lazy }) => !renderer.produced.has(lazy));
    if (lost) throw new Error(`the prop ${formatPath(lost.path)} is a Lazy, but its value is needed to build the manifest; give the value itself`);
    return manifest as Manifest;
  }

  private renderMetadata(renderer: Renderer): Json | undefined {
    const { name, namespace } = this.metadata;
    const { labels, annotations, finalizers, ownerReferences, others } = fieldsOf(this.metadata);
    const filled = (field: 'labels' | 'annotations', entries: object): object | undefined => {
      const given = this.source.metadata[field];
      const map = isLazy(given) ? { ...entries, ...renderer.render(given, 'metadata', field) as JsonMap } : entries;
      return Object.values(map).some(value => value !== undefined) ? map : undefined;
    };
    return renderer.render({
      ...others,
      name,
      namespace: namespace || undefined,
      annotations: filled('annotations', annotations),
      finalizers: finalizers.length > 0 ? finalizers : undefined,
      ownerReferences: ownerReferences.length > 0 ? ownerReferences : undefined,
      labels: filled('labels', labels),
    }, 'metadata');
  }
}

function applyPatch(manifest: JsonMap, patch: JsonPatch, renderer: Renderer): JsonMap {
  const { op, path, value } = operationOf(patch);
  const takesValue = op === 'add' || op === 'replace' || op === 'test';
  const resolved = takesValue ? JsonPatch[op](path, renderer.render(value, ...path.split('/').slice(1))) : patch;
  let patched: unknown;
  try {
    patched = JsonPatch.apply(manifest, resolved);
  } catch (error) {
    const cause = error instanceof TypeError ? 'a field on the way is absent; patch its parent, or use the "overrides" prop' : (error as Error).message;
    throw new Error(`the patch "${op} ${path}" does not apply: ${cause}`);
  }
  if (!isMap(patched)) throw new Error(`the patch "${op} ${path}" leaves no manifest`);
  return patched;
}
