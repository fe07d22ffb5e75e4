// What a GitOps repository holds besides manifests.
import { basename, dirname, resolve } from 'node:path';
import { FieldPath } from './field-path';
import { Json, isMap, listAt, stringAt } from './json';
import { groupOf } from './kind';
import { Manifest, isManifest } from './manifest';

/** Where a ConfigurationPolicy holds its objects as the text of a Go template. */
const RAW_TEMPLATES = 'object-templates-raw';

export function isKustomization(file: string, value: Json): boolean {
  if (isManifest(value)) return groupOf(value.apiVersion) === 'kustomize.config.k8s.io';
  return /^kustomization(?:\.ya?ml)?$/i.test(basename(file));
}

/** The absolute paths of the files that a kustomization applies as patches. They look like manifests, but are partial. */
export function patchFilesOf(file: string, kustomization: Json): string[] {
  return ['patches', 'patchesStrategicMerge', 'patchesJson6902']
    .flatMap(field => listAt(kustomization, field))
    .flatMap(patch => (typeof patch === 'string' ? patch : stringAt(patch, 'path')) ?? [])
    .map(path => resolve(dirname(file), path));
}

/** The wanted objects inside another, such as an OpenShift Template or a Policy. Unlike them, a reference has no `metadata` or `spec`. */
export function wrappedObjects(wrapper: Manifest, isWanted: (manifest: Manifest) => boolean): { path: FieldPath; manifest: Manifest }[] {
  const found: { path: FieldPath; manifest: Manifest }[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Json | undefined): void => {
    if (isManifest(value) && (isMap(value.metadata) || isMap(value.spec)) && isWanted(value)) {
      found.push({ path: [...path], manifest: value });
    } else if (typeof value === 'string' && path.at(-1) === RAW_TEMPLATES) {
      for (const manifest of typesInTemplate(value).filter(isWanted)) found.push({ path: [...path], manifest });
    } else if (typeof value === 'object' && value !== null) {
      for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
        path.push(step);
        visit(child);
        path.pop();
      }
    }
  };
  visit(wrapper);
  return found;
}

/** A template is no YAML yet, so only the lines that state a type are read. */
function typesInTemplate(text: string): Manifest[] {
  const types = text.matchAll(/\bapiVersion: ["']?([\w./-]{1,300})["']?\s+kind: ["']?(\w+)/g);
  return [...new Map(Array.from(types, ([, apiVersion, kind]) => [`${apiVersion} ${kind}`, { apiVersion, kind }])).values()];
}
